//! Turning a selection into what the resident engine is given.

use crate::Executable;
use alloc::{format, string::String, vec::Vec};
use bytemuck::Zeroable;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{Mode, Rules, Signature};
use ps2cheat_blob::{Choice, Game, Serial};
use ps2cheat_engine::{Hook, LOW_MEMORY, Plan, PlanError, Selected, Switch};
use thiserror::Error;

/// The combination that turns all cheats off and on, unless the player picks another.
pub const DEFAULT_MASTER_SWITCH: Buttons = Buttons::L3.union(Buttons::R3).union(Buttons::SELECT);

/// One list of the game, and what is switched on in it.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    /// The list.
    pub game: &'a Game,
    /// Its chosen cheats. Its enable code is added to any.
    pub choices: &'a [Choice],
}

/// How the engine behaves during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Controls {
    /// When it runs.
    pub mode: Mode,
    /// The combination for all cheats; empty for none.
    pub master_switch: Buttons,
    /// The combination for each [`Switch`]; empty for none.
    pub switches: [Buttons; Switch::COUNT],
}

impl Default for Controls {
    fn default() -> Self {
        let switches = [Buttons::empty(); Switch::COUNT];
        Self { mode: Mode::Automatic, master_switch: DEFAULT_MASTER_SWITCH, switches }
    }
}

/// What the launched program is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The game itself.
    Direct,
    /// A loader such as OPL, which will start the game.
    Loader,
}

/// Something the player should know before the game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Caution {
    #[error(
        "This list's master code is not in the disc's program, so it may be for another revision \
         or region. Its cheats will stay off until a program that has it starts."
    )]
    ForeignList,
    #[error(
        "This list has no serial and no master code, so the game cannot be recognised when the \
         loader starts it. Its cheats will stay off. Boot the disc instead."
    )]
    Unrecognisable,
    #[error("This list has no master code that can be hooked, so cheats will run at vsync.")]
    NothingToHook,
    #[error(
        "Some of these cheats keep a routine in low memory. If the loader is using it they stay \
         off, and the picture jumps three times a few seconds into the game."
    )]
    LowMemory,
}

/// Everything needed to start a program with the engine installed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// The program.
    pub executable: Executable,
    /// The cheats.
    pub plan: Plan,
    /// When to apply them.
    pub rules: Rules,
    /// What to tell the player first.
    pub cautions: Vec<Caution>,
}

/// Every chosen cheat with its title, expanded, in the order that they run.
fn selected<'a>(lists: &[Picked<'a>], route: Route) -> (Vec<&'a str>, Vec<Selected>) {
    let expand = |list: &Picked<'a>| {
        let (game, mut choices) = (list.game, list.choices.to_vec());
        choices.extend(game.implied_entry(choices.iter().map(|c| c.entry)).map(Choice::new));
        game.expand(&choices).into_iter().map(move |cheat| {
            let selected = Selected { beside_loader: route == Route::Loader, ..cheat.selected };
            (game.entries[cheat.entry].title.as_str(), selected)
        })
    };
    lists.iter().flat_map(expand).unzip()
}

/// Plans a selection, or says why it is refused.
pub fn plan(lists: &[Picked], route: Route) -> Result<Plan, String> {
    let (titles, cheats) = selected(lists, route);
    ps2cheat_engine::plan(&cheats).map_err(|error| match error {
        PlanError::Unusable { cheat, .. } => {
            format!("\"{}\" cannot be used: {error}.", titles[cheat])
        }
        _ => format!("The selection does not fit: {error}."),
    })
}

impl Launch {
    /// Decides how the engine will recognise the game, which `executable` is or will start.
    pub fn new(
        lists: &[Picked],
        controls: Controls,
        route: Route,
        executable: Executable,
    ) -> Result<Self, String> {
        let plan = plan(lists, route)?;
        let (_, cheats) = selected(lists, route);
        let mut signatures = signatures(lists, &cheats);
        let is_in_program = |s: &Signature| executable.word_at(s.address) == Some(s.word);
        signatures.sort_by_key(|signature| !is_in_program(signature));

        // Where there are master codes they alone decide, unless the program is seen to have one.
        let serial = || lists.iter().find_map(|list| list.game.identity.serial);
        let name = match route {
            Route::Direct if signatures.first().is_none_or(is_in_program) => {
                Some(file_name(&executable.path).into())
            }
            Route::Loader if signatures.is_empty() => serial().as_ref().map(Serial::file_name),
            _ => None,
        };
        let cautions = [
            (Caution::ForeignList, route == Route::Direct && name.is_none()),
            (Caution::Unrecognisable, name.is_none() && signatures.is_empty()),
            (
                Caution::NothingToHook,
                controls.mode == Mode::Hook && signatures.iter().all(|s| s.hookable == 0),
            ),
            (Caution::LowMemory, plan.needs(LOW_MEMORY)),
        ];
        let applies = |(caution, applies)| (applies && !cheats.is_empty()).then_some(caution);

        let mut rules = Rules {
            mode: controls.mode as u32,
            beside_loader: (route == Route::Loader).into(),
            switches: controls.switches,
            master_switch: controls.master_switch,
            ..Rules::zeroed()
        };
        if !cheats.is_empty() {
            let [room @ .., _] = &mut rules.boot_name;
            let name = name.unwrap_or_default().to_ascii_uppercase();
            room.iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
            rules.signatures.iter_mut().zip(signatures).for_each(|(slot, found)| *slot = found);
        }
        Ok(Self {
            executable,
            plan,
            rules,
            cautions: cautions.into_iter().filter_map(applies).collect(),
        })
    }
}

/// The lists' type 9 master codes. One can be hooked if it is a call that no cheat names.
fn signatures(lists: &[Picked], cheats: &[Selected]) -> Vec<Signature> {
    const JAL: u32 = 3;
    let mut signatures = Vec::new();
    for hook in lists.iter().flat_map(|list| &list.game.identity.hooks) {
        let &Hook::Checked { address, word } = hook else { continue };
        let mut words = cheats.iter().flat_map(|c| &c.lines).flat_map(|l| [l.first, l.second]);
        let hookable = word >> 26 == JAL && !words.any(|named| named & 0x0FFF_FFFC == address);
        let signature = Signature { address, word, hookable: hookable.into() };
        if !signatures.contains(&signature) {
            signatures.push(signature);
        }
    }
    signatures
}

/// `SLUS_200.62` for `cdrom0:\SLUS_200.62;1`.
pub fn file_name(path: &str) -> &str {
    let name = path.rsplit(['\\', '/', ':']).next().unwrap_or(path);
    name.split(';').next().unwrap_or(name)
}
