//! One game's selection, with the rules by which the resident engine applies it.

use crate::catalogue::MenuOffer;
use crate::menus::{MenuWish, obstacle};
use crate::programs::Ties;
use crate::selection::ChosenCheats;
use crate::{Executable, Loader, Picked, Refusal};
use alloc::collections::BTreeSet;
use alloc::{string::String, vec::Vec};
use bytemuck::{Zeroable, cast_slice};
use core::ops::Range;
use ps2cheat_abi::map::LOADERS;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_abi::resident::{GameHeader, Mode, Rules, Signature};
use ps2cheat_engine::{Line, Plan, Selected, Switch, compact_plan};
use ps2cheat_list::Serial;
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
            // A digital pad has these, and circle is in no loader's combination for a reset.
            master_switch: Buttons::L1 | Buttons::SELECT | Buttons::CIRCLE,
            switches: [Buttons::empty(); Switch::COUNT],
        }
    }
}

/// How a game comes to be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route<'a> {
    /// The menu starts its boot program.
    Direct(&'a Executable),
    /// A loader such as OPL will. Its serial may be known, even if no list has it.
    Loader(Option<Serial>),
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
    #[error("This list has no master code that can be hooked, so cheats will run as in Automatic.")]
    NothingToHook,
}

/// The titles of the cheats that need low memory, where a loader lives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crowding<'a> {
    /// Those that stay off, since the loader always takes it.
    pub off: Vec<&'a str>,
    /// Those that stay off only if its drivers reach that far.
    pub at_risk: Vec<&'a str>,
}

/// A game that the engine is ready for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Armed {
    /// The cheats.
    pub plan: Plan,
    /// When to apply them.
    pub rules: Rules,
    /// The master codes of all the game's lists.
    pub signatures: Vec<Signature>,
    /// What to tell the player first.
    pub cautions: Vec<Caution>,
    /// Under a loader, the titles of the cheats that write to low memory, with the span that each needs.
    low_cheats: Vec<(String, Range<u32>)>,
    /// What the plan was made of, until it has been made compact.
    cheats: Option<Vec<Selected>>,
    pub(crate) wish: Option<MenuWish>,
}

impl Armed {
    /// Plans a game's selection. Each list's cheats run only in that list's program.
    pub fn new(lists: &[Picked], controls: Controls, route: Route) -> Result<Self, Refusal> {
        Self::with_menu(lists, controls, route, None)
    }

    /// The same, with an in-game menu if there is an `offer` of those lists.
    pub fn with_menu(
        lists: &[Picked],
        controls: Controls,
        route: Route,
        offer: Option<MenuOffer>,
    ) -> Result<Self, Refusal> {
        let is_beside_loader = matches!(route, Route::Loader(_));
        let ties_of_all = Ties::new(lists, route, offer.is_some());
        let has_too_many_programs = ties_of_all.is_err();
        let ties = ties_of_all.or_else(|_| Ties::new(lists, route, false))?;
        let mut chosen = ChosenCheats::of(lists)?;
        for (cheat, listing) in chosen.cheats.iter_mut().zip(&chosen.listings) {
            cheat.beside_loader = is_beside_loader;
            cheat.program = ties.gate(listing.list);
        }
        let plan = chosen.plan()?;

        let mut signatures = Vec::new();
        let mut cautions = Vec::new();
        if !chosen.cheats.is_empty() || offer.is_some() {
            let mut lines: Vec<_> = chosen.cheats.iter().map(|cheat| &cheat.lines[..]).collect();
            if offer.is_some() {
                let offered = lists.iter().flat_map(|list| list.cheats());
                lines.extend(offered.map(|(_, cheat)| &cheat.lines[..]));
            }
            signatures = signatures_of(lists, &ties, &lines);
            for list in 0..lists.len() {
                if !lists[list].choices.is_empty()
                    && ties.is_for_another_program(list)
                    && route.speaks_against(list, lists)
                {
                    cautions.push(Caution::ForeignList { list });
                }
            }
            if !ties.is_recognisable() {
                cautions.push(Caution::Unrecognisable);
            }
            if controls.mode == Mode::Hook && signatures.iter().all(|found| found.hookable == 0) {
                cautions.push(Caution::NothingToHook);
            }
        }
        let mut rules = rules_of(controls, is_beside_loader, &ties);
        rules.menu_buttons = offer.as_ref().map(|offer| offer.buttons).unwrap_or_default();
        let wish = offer.map(|offer| MenuWish {
            obstacle: obstacle(controls, offer.buttons, has_too_many_programs),
            offer,
            gates: (0..lists.len()).map(|list| ties.gate(list)).collect(),
            lines: chosen.cheats.iter().map(|cheat| cheat.lines.len()).sum(),
        });
        let low_cheats = if is_beside_loader { chosen.low_cheats() } else { Vec::new() };
        Ok(Self {
            plan,
            rules,
            signatures,
            cautions,
            low_cheats,
            cheats: Some(chosen.cheats),
            wish,
        })
    }

    /// Its cheats that compete with the loader for memory.
    pub fn crowding(&self) -> Crowding<'_> {
        let mut crowding = Crowding::default();
        for (title, span) in &self.low_cheats {
            if span.start >= self.rules.loader_end {
                crowding.at_risk.push(title);
            } else if span.end > LOADERS {
                crowding.off.push(title);
            }
        }
        crowding
    }

    /// Notes which loader starts it, if one does.
    pub(crate) fn set_loader(&mut self, loader: Loader) {
        if self.rules.loader_end != 0 {
            self.rules.loader_end = loader.memory().end;
        }
    }

    /// Gives up speed for room, if that makes the plan smaller.
    pub(crate) fn compact(&mut self) {
        if let Some(cheats) = self.cheats.take()
            && let Ok(plan) = compact_plan(&cheats)
            && plan.usage().words < self.plan.usage().words
        {
            self.plan = plan;
        }
    }

    /// The operations, the journal and the signatures, as the engine holds them.
    pub(crate) fn parts(&self) -> [&[u32]; 3] {
        [self.plan.operations(), self.plan.journal().as_flattened(), cast_slice(&self.signatures)]
    }

    /// What stands before those, but for their checksum.
    pub(crate) fn header(&self) -> GameHeader {
        GameHeader {
            rules: self.rules,
            operation_words: self.plan.operations().len() as u32,
            journal_records: self.plan.journal().len() as u32,
            signature_count: self.signatures.len() as u32,
            checksum: 0,
        }
    }
}

fn rules_of(controls: Controls, is_beside_loader: bool, ties: &Ties) -> Rules {
    let mut rules = Rules {
        mode: controls.mode as u32,
        loader_end: if is_beside_loader { Loader::Unknown.memory().end } else { 0 },
        boot_programs: ties.of_boot().0,
        required_program: ties.required().0,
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
fn signatures_of(lists: &[Picked], ties: &Ties, cheats: &[&[Line]]) -> Vec<Signature> {
    const JAL: u32 = 3;
    let lines = || cheats.iter().copied().flatten();
    let is_named = |address: u32| {
        lines().flat_map(|line| [line.first, line.second]).any(|word| word & 0x0FFF_FFFC == address)
    };
    let mut seen = BTreeSet::new();
    let mut signatures = Vec::new();
    for list in lists {
        for [address, word] in ps2cheat_disc::signatures(&list.identity.hooks) {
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
