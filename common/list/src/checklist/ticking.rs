//! Switching cheats on and off.

use super::Checklist;
use crate::{Cheat, Choice, Origin, Parameter, Pick, Steps, Towards, Values};
use alloc::{vec, vec::Vec};
use core::ops::Range;

impl Checklist {
    /// Switches a cheat on with those that it needs, and off those that cannot be on with them.
    pub fn add(&mut self, choice: Choice) {
        let mut has_displaced = false;
        for needed in Vec::from_iter(self.list.needed_by(choice.entry)) {
            if self.chosen(needed).is_empty() {
                has_displaced |= self.remove_rivals(needed);
                self.insert(self.default_choice(needed));
            }
        }
        has_displaced |= self.remove_rivals(choice.entry);
        self.insert(choice);
        if has_displaced {
            self.remove_unmet();
        }
    }

    /// Switches off the choices at `places` in [`Self::choices`], and the cheats that needed them.
    pub fn remove(&mut self, places: Range<usize>) {
        self.choices.drain(places);
        self.remove_unmet();
    }

    /// Gives the choice at `place` other values. It keeps its switch.
    pub fn repick(&mut self, place: usize, picks: &[Pick]) {
        let choice = self.choices.remove(place);
        self.insert(Choice { picks: picks.into(), ..choice });
    }

    /// Steps the last value of the choice at `place`, which is not of a cheat that takes any number.
    pub fn step(&mut self, place: usize, towards: Towards) {
        let Choice { entry, picks, .. } = &mut self.choices[place];
        let Some(cheat) = self.list.entries[*entry].cheat() else { return };
        let Some((index, pick)) = cheat.parameters().into_iter().zip(picks).last() else { return };
        let parameter = &self.list.parameters[index];
        let is_map = matches!(parameter.values, Values::Map(_));
        let fits = |pick| self.list.lacking_room(cheat, index, pick).is_none();
        *pick = Steps { last: parameter.last_pick(), is_map }.after(*pick, towards, fits);
    }

    /// Switches one value of a cheat that takes any number.
    pub fn toggle_value(&mut self, entry: usize, pick: Pick) {
        match self.chosen_value(entry, pick) {
            Some(place) => self.remove(place..place + 1),
            None => self.add_values(entry, [pick]),
        }
    }

    /// Switches on those `picks` of a cheat that takes any number which it has room for.
    pub fn add_values(&mut self, entry: usize, picks: impl IntoIterator<Item = Pick>) {
        for pick in picks {
            if self.fits(entry, &[pick]) {
                self.add(Choice { picks: vec![pick], ..Choice::new(entry) });
            }
        }
    }

    /// Switches off `picks` of a cheat that takes any number.
    pub fn remove_values(&mut self, entry: usize, picks: impl DoubleEndedIterator<Item = Pick>) {
        for pick in picks.rev() {
            if let Some(place) = self.chosen_value(entry, pick) {
                self.choices.remove(place);
            }
        }
        self.remove_unmet();
    }

    /// Switches on every usable cheat that leaves nothing to decide and does not put another off,
    /// unless its list has it switched off.
    pub fn add_all(&mut self) {
        self.add_among(0..self.list.entries.len());
    }

    /// Switches off the cheats of a group if any is on, and otherwise switches them on.
    pub fn toggle_group(&mut self, group: usize) {
        let chosen = self.chosen_among(self.members(group));
        if chosen.is_empty() {
            self.add_among(self.members(group));
        } else {
            self.remove(chosen);
        }
    }

    fn add_among(&mut self, entries: Range<usize>) {
        let is_ready = |cheat: &Cheat| cheat.fault.is_none() && cheat.origin != Origin::SwitchedOff;
        for entry in entries {
            if !self.list.entries[entry].cheat().is_some_and(is_ready)
                || self.fault(self.whole_of(entry)).is_some()
                || self.has_rival(entry)
                || self.list.needed_by(entry).any(|needed| self.has_rival(needed))
            {
                continue;
            }
            if let Some(values) = self.list.any_number_of(entry) {
                self.add_values(entry, (0..values.len() as u32).map(Pick));
                continue;
            }
            let choice = self.default_choice(entry);
            if !self.parameters(entry).into_iter().any(Parameter::needs_pick)
                && self.fits(entry, &choice.picks)
                && self.chosen(entry).is_empty()
            {
                self.add(choice);
            }
        }
    }

    /// Whether another cheat of its either-or group is on.
    fn has_rival(&self, entry: usize) -> bool {
        let Some(group) = self.exclusive_group(entry) else { return false };
        self.chosen_among(self.members(group)) != self.chosen(entry)
            && !self.chosen_among(self.members(group)).is_empty()
    }

    /// True if there were any.
    fn remove_rivals(&mut self, entry: usize) -> bool {
        let Some(group) = self.exclusive_group(entry) else { return false };
        let members = self.members(group);
        let count = self.choices.len();
        self.choices.retain(|other| other.entry == entry || !members.contains(&other.entry));
        self.choices.len() < count
    }

    fn insert(&mut self, choice: Choice) {
        let entry = choice.entry;
        let copies = self.chosen(entry);
        if !self.is_repeatable(entry) {
            self.choices.splice(copies, [choice]);
        } else if self.list.any_number_of(entry).is_some() {
            let pick = choice.picks.first().copied().unwrap_or_default();
            if let Err(place) = self.place_of_value(entry, pick) {
                self.choices.insert(place, Choice { picks: vec![pick], ..choice });
            }
        } else if self.choices[copies.clone()].iter().all(|copy| copy.picks != choice.picks) {
            self.choices.insert(copies.end, choice);
        }
    }

    /// Switches off each cheat that needs one which is off.
    fn remove_unmet(&mut self) {
        let is_unmet = |list: &Self, choice: &Choice| {
            let cheat = list.entries[choice.entry].cheat();
            cheat.is_some_and(|c| c.needs.iter().any(|&needed| list.chosen(needed).is_empty()))
        };
        while let Some(choice) = self.choices.iter().find(|choice| is_unmet(self, choice)) {
            self.choices.drain(self.chosen(choice.entry));
        }
    }
}
