//! A selection, with the rules by which the resident engine applies it.

use crate::programs::{Boot, Ties};
use crate::selection::ChosenCheats;
use crate::{Executable, Picked, Refusal};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use bytemuck::Zeroable;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{Mode, Rules, Sighting, Signature};
use ps2cheat_engine::op::CAPACITY;
use ps2cheat_engine::{LOW_MEMORY, Plan, PlanError, Selected, Switch};
use thiserror::Error;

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
        Self {
            mode: Mode::Automatic,
            master_switch: Buttons::L3 | Buttons::R3 | Buttons::SELECT,
            switches: [Buttons::empty(); Switch::COUNT],
        }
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
    ForeignList { list: usize },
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
    /// The master codes of all the game's lists.
    pub signatures: Vec<Signature>,
    /// What to tell the player first.
    pub cautions: Vec<Caution>,
}

impl Launch {
    /// Plans a selection for the game that `executable` is, or will start. Each list's cheats run only
    /// in that list's program.
    pub fn new(
        lists: &[Picked],
        controls: Controls,
        route: Route,
        executable: Executable,
    ) -> Result<Self, Refusal> {
        let boot = match route {
            Route::Direct => Boot::Loaded(&executable),
            Route::Loader => Boot::ByLoader,
        };
        let ties = Ties::new(lists, boot)?;
        let mut chosen = ChosenCheats::of(lists)?;
        for (cheat, listing) in chosen.cheats.iter_mut().zip(&chosen.listings) {
            cheat.beside_loader = route == Route::Loader;
            cheat.program = ties.gate(listing.list);
        }
        let plan = chosen.plan()?;

        let mut signatures = Vec::new();
        let mut cautions = Vec::new();
        if !chosen.cheats.is_empty() {
            signatures = signatures_of(lists, &ties, &chosen.cheats);
            check_room(&plan, &signatures)?;
            if route == Route::Direct {
                let foreign = (0..lists.len()).filter(|&list| ties.is_for_another_program(list));
                cautions.extend(foreign.map(|list| Caution::ForeignList { list }));
            }
            if !ties.is_recognisable() {
                cautions.push(Caution::Unrecognisable);
            }
            if controls.mode == Mode::Hook && signatures.iter().all(|found| found.hookable == 0) {
                cautions.push(Caution::NothingToHook);
            }
            if plan.needs(LOW_MEMORY) {
                cautions.push(Caution::LowMemory);
            }
        }
        let rules = rules_of(controls, route, &ties);
        Ok(Self { executable, plan, rules, signatures, cautions })
    }
}

fn rules_of(controls: Controls, route: Route, ties: &Ties) -> Rules {
    let mut rules = Rules {
        mode: controls.mode as u32,
        beside_loader: (route == Route::Loader).into(),
        boot_programs: ties.of_boot().0,
        switches: controls.switches,
        master_switch: controls.master_switch,
        ..Rules::zeroed()
    };
    let name = ties.boot_name.as_deref().unwrap_or_default();
    // The last byte stays zero, and ends the name.
    let [room @ .., _] = &mut rules.boot_name;
    for (slot, byte) in room.iter_mut().zip(name.bytes()) {
        *slot = byte.to_ascii_uppercase();
    }
    rules
}

/// The lists' type 9 master codes, each once. That of a list with nothing on identifies no program,
/// but may still be hooked. One can be hooked if it is a call that no cheat names.
fn signatures_of(lists: &[Picked], ties: &Ties, cheats: &[Selected]) -> Vec<Signature> {
    const JAL: u32 = 3;
    let lines = || cheats.iter().flat_map(|cheat| &cheat.lines);
    let is_named = |address: u32| {
        lines().flat_map(|line| [line.first, line.second]).any(|word| word & 0x0FFF_FFFC == address)
    };
    let mut seen = BTreeSet::new();
    let mut signatures = Vec::new();
    for list in lists {
        for [address, word] in ps2cheat_disc::signatures(&list.game.identity.hooks) {
            if seen.insert([address, word]) {
                signatures.push(Signature {
                    address,
                    word,
                    programs: ties.of_signature([address, word]).0,
                    hookable: (word >> 26 == JAL && !is_named(address)).into(),
                });
            }
        }
    }
    signatures
}

/// The signatures share the plan's memory.
fn check_room(plan: &Plan, signatures: &[Signature]) -> Result<(), Refusal> {
    let mut usage = plan.usage();
    usage.words += signatures.len() * (size_of::<Signature>() + size_of::<Sighting>()) / 4;
    if usage.words > CAPACITY {
        return Err(Refusal::DoesNotFit(PlanError::TooLarge(usage)));
    }
    Ok(())
}
