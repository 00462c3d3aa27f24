//! The open game: its lists, and what is switched on in them.

mod by_lines;
mod conflicts;
pub mod joining;
mod list;
pub mod outline;
pub mod print;
pub mod profiles;
mod recall;

pub use list::List;

use crate::save::{Profile, SavedChoice, TypedCode};
use alloc::{format, string::String, vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_engine::{Switch, Usage};
use ps2cheat_handover::{Controls, Picked, Refusal};
use ps2cheat_list::{Choice, Entry};

/// More lists than this start closed, so that all their headings are in sight.
const FEW_LISTS: usize = 3;

/// An entry of one of the lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId {
    pub list: usize,
    pub entry: usize,
}

pub struct Session {
    /// Its choices are those that no list has a cheat for at present.
    pub profile: Profile,
    /// The last is that of the typed codes.
    pub lists: Vec<List>,
    switches: [Buttons; Switch::COUNT],
    /// What the selection asks of the engine, or why the engine refuses it.
    pub usage: Result<Usage, String>,
    /// Each cheat that another overwrites or is overwritten by, with that other, in order.
    conflicts: Vec<(EntryId, EntryId)>,
}

/// A refusal as a sentence.
pub fn explain(refusal: Refusal) -> String {
    match refusal {
        Refusal::Unusable { .. } => format!("{refusal}."),
        Refusal::ArgumentsTooLong => format!("It cannot start: {refusal}."),
        _ => format!("The selection does not fit: {refusal}."),
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new(Profile::default(), vec![])
    }
}

impl Session {
    /// Switches on in `lists` what `profile` remembers.
    pub fn new(mut profile: Profile, mut lists: Vec<List>) -> Self {
        if lists.iter().filter(|list| !list.entries.is_empty()).count() > FEW_LISTS {
            for list in lists.iter_mut() {
                list.is_closed = true;
            }
        }
        lists.push(List::typed(&profile.typed));
        let found = recall::take_found(&mut profile.choices, &lists);
        let mut session = Self {
            profile,
            lists,
            switches: Default::default(),
            usage: Ok(Usage::default()),
            conflicts: vec![],
        };
        for recall::Recalled { cheat, picks, switch } in found {
            let switch = session.switch_for(switch);
            session.lists[cheat.list].add(Choice { entry: cheat.entry, picks, switch });
        }
        session.review();
        session
    }

    /// All that is to be remembered.
    pub fn snapshot(&self) -> Profile {
        let mut choices: Vec<SavedChoice> = Vec::new();
        for list in self.lists.iter().filter(|list| !list.choices.is_empty()) {
            let prints = print::prints(list);
            choices.extend(list.choices.iter().map(|choice| SavedChoice {
                print: print::saved_print(list, &prints, choice),
                picks: print::saved_picks(list, choice),
                switch: self.buttons(choice),
            }));
        }
        choices.extend_from_slice(&self.profile.choices);
        Profile { choices, ..self.profile.clone() }
    }

    pub fn is_open(&self) -> bool {
        !self.profile.title.is_empty()
    }

    pub fn entry(&self, place: EntryId) -> &Entry {
        &self.lists[place.list].entries[place.entry]
    }

    pub fn count_on(&self) -> usize {
        self.lists.iter().map(|list| list.choices.len()).sum()
    }

    pub fn picked(&self) -> Vec<Picked<'_>> {
        self.lists.iter().map(|list| Picked { list: &list.list, choices: &list.choices }).collect()
    }

    pub fn controls(&self) -> Controls {
        let switches = core::array::from_fn(|index| match self.is_in_use(index) {
            true => self.switches[index],
            false => Buttons::empty(),
        });
        Controls { mode: self.profile.mode, master_switch: self.profile.master_switch, switches }
    }

    /// Changes what is on in a list.
    pub fn change(&mut self, list: usize, change: impl FnOnce(&mut List)) {
        change(&mut self.lists[list]);
        self.review();
    }

    /// Changes what is on in every list.
    pub fn change_all(&mut self, mut change: impl FnMut(&mut List)) {
        for list in &mut self.lists {
            change(list);
        }
        self.review();
    }

    fn review(&mut self) {
        let plan = ps2cheat_handover::plan(&self.picked());
        self.usage = plan.map(|plan| plan.usage()).map_err(explain);
        self.conflicts = conflicts::find(&self.lists);
    }

    /// A cheat that writes another value to an address that the one at `place` writes to.
    pub fn rival(&self, place: EntryId) -> Option<EntryId> {
        let found = self.conflicts.binary_search_by_key(&place, |&(cheat, _)| cheat);
        Some(self.conflicts[found.ok()?].1)
    }

    /// The combination that switches a cheat in the game; empty for none.
    pub fn buttons(&self, choice: &Choice) -> Buttons {
        choice.switch.map_or(Buttons::empty(), |switch| self.switches[switch.index()])
    }

    fn is_in_use(&self, switch: usize) -> bool {
        let mut choices = self.lists.iter().flat_map(|list| &list.choices);
        choices.any(|choice| choice.switch == Switch::new(switch))
    }

    /// The switch that `buttons` work, if it exists or one is free.
    fn switch_for(&mut self, buttons: Buttons) -> Option<Switch> {
        if buttons.is_empty() {
            return None;
        }
        let known = self.switches.iter().position(|&known| known == buttons);
        let index = known.or_else(|| (0..Switch::COUNT).find(|&index| !self.is_in_use(index)))?;
        self.switches[index] = buttons;
        Switch::new(index)
    }

    /// Has `buttons` switch a list's choice number `choice`. False if every switch is taken.
    pub fn assign(&mut self, list: usize, choice: usize, buttons: Buttons) -> bool {
        let before = self.lists[list].choices[choice].switch.take();
        let switch = self.switch_for(buttons);
        let worked = switch.is_some() || buttons.is_empty();
        self.change(list, |list| {
            list.choices[choice].switch = if worked { switch } else { before }
        });
        worked
    }

    /// Replaces typed code number `index`, or adds one after the last, or with `None` deletes it.
    pub fn set_typed(&mut self, index: usize, code: Option<TypedCode>) {
        let is_new = index == self.profile.typed.len();
        let deletes = code.is_none();
        self.profile.typed.splice(index..index + usize::from(!is_new), code);
        let fresh = List::typed(&self.profile.typed);
        self.change(self.lists.len() - 1, |list| {
            let choices = core::mem::take(&mut list.choices).into_iter();
            *list = fresh;
            for choice in choices.filter(|choice| !deletes || choice.entry != index) {
                let entry = choice.entry - usize::from(deletes && choice.entry > index);
                list.add(Choice { entry, ..choice });
            }
        });
    }
}
