//! From what the player chose to what the engine plans.

use crate::{Cheat, CheatList, Pick};
use alloc::vec::Vec;
use ps2cheat_engine::{Line, Selected, Switch};

/// A cheat that is switched on. A repeatable cheat may be chosen several times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its index in [`CheatList::entries`].
    pub entry: usize,
    /// A pick for each of [`Cheat::parameters`]. One that is left out takes its default.
    pub picks: Vec<Pick>,
    /// Its own in-game switch.
    pub switch: Option<Switch>,
}

impl Choice {
    /// Entry `entry` with default values and no switch.
    pub fn new(entry: usize) -> Self {
        Self { entry, picks: Vec::new(), switch: None }
    }
}

/// A chosen cheat with its values filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expanded {
    /// Its index in [`CheatList::entries`].
    pub entry: usize,
    /// What the engine takes.
    pub selected: Selected,
}

impl CheatList {
    /// The lines of `cheat` with `picks` filled in, as in [`Choice::picks`].
    pub fn fill(&self, cheat: &Cheat, picks: &[Pick]) -> Vec<Line> {
        let mut lines = cheat.lines.clone();
        for (position, index) in cheat.parameters().into_iter().enumerate() {
            let parameter = &self.parameters[index];
            let pick = picks.get(position).copied().unwrap_or(parameter.default_pick());
            for reference in cheat.references.iter().filter(|r| r.parameter == index) {
                reference.fill(&mut lines, parameter.value_in(reference.column, pick));
            }
        }
        lines
    }

    /// The entry that goes on with any other cheat of this list, if there is one.
    pub fn enable_code(&self) -> Option<usize> {
        let mut cheats = self.cheats();
        cheats.find(|(_, cheat)| cheat.enables && cheat.fault.is_none()).map(|(index, _)| index)
    }

    /// The enable code, if the `chosen` entries bring it with them and lack it.
    pub fn implied_entry(&self, mut chosen: impl ExactSizeIterator<Item = usize>) -> Option<usize> {
        self.enable_code().filter(|&code| chosen.len() > 0 && chosen.all(|entry| entry != code))
    }

    /// Expands exactly `choices`, in list order, but with a chosen enable code first so that its
    /// type B and C codes hold back the rest. Any number of values run in the order of their map.
    pub fn expand(&self, choices: &[Choice]) -> Vec<Expanded> {
        let mut chosen: Vec<_> = choices
            .iter()
            .filter_map(|choice| Some((choice, self.entries.get(choice.entry)?.cheat()?)))
            .collect();
        chosen.sort_by_key(|(choice, cheat)| {
            let value = self.any_number_of(choice.entry).and(choice.picks.first());
            (!cheat.enables, choice.entry, value)
        });
        let after = (0..chosen.len()).rev();
        let expand = |((choice, cheat), after): ((&Choice, &Cheat), usize)| Expanded {
            entry: choice.entry,
            selected: Selected {
                lines: self.fill(cheat, &choice.picks),
                covers: if cheat.enables { after } else { 0 },
                switch: choice.switch,
                ..Selected::default()
            },
        };
        chosen.into_iter().zip(after).map(expand).collect()
    }
}
