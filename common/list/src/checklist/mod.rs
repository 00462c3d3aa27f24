//! A list with its ticks, as every menu keeps it.

mod ticking;

use crate::{Cheat, CheatList, Choice, Outline, Parameter, Pick, Values};
use alloc::{format, string::String, vec::Vec};
use core::ops::{Deref, Range};

/// A list and what is on in it. Its methods keep the list's rules: either-or groups and needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checklist {
    /// The list.
    pub list: CheatList,
    /// In order of entry. Those of a cheat that takes any number of values are in order of value.
    pub choices: Vec<Choice>,
    outline: Outline,
    enable_code: Option<usize>,
}

impl Checklist {
    /// `list` with nothing on.
    pub fn new(list: CheatList) -> Self {
        let outline = Outline::of(&list);
        Self { choices: Vec::new(), outline, enable_code: list.enable_code(), list }
    }

    /// The entries that a group holds.
    pub fn members(&self, group: usize) -> Range<usize> {
        self.outline.members(group)
    }

    /// The groups around an entry, innermost first.
    pub fn groups(&self, entry: usize) -> impl Iterator<Item = usize> {
        self.outline.groups(entry)
    }

    /// The outermost either-or group around an entry.
    pub fn exclusive_group(&self, entry: usize) -> Option<usize> {
        self.outline.exclusive_group(&self.list, entry)
    }

    /// The patch that an entry is a part of, or else the entry itself.
    pub fn whole_of(&self, entry: usize) -> usize {
        let is_patch = |&group: &usize| self.entries[group].item.goes_on_together();
        self.groups(entry).filter(is_patch).last().unwrap_or(entry)
    }

    /// How many choices are on. The parts of a patch count as one.
    pub fn count_on(&self) -> usize {
        self.count_on_among(0..self.entries.len())
    }

    /// As [`Self::count_on`], for `entries`.
    pub fn count_on_among(&self, entries: Range<usize>) -> usize {
        let are_one_patch = |first: &Choice, next: &Choice| {
            let whole = self.whole_of(first.entry);
            whole != first.entry && whole == self.whole_of(next.entry)
        };
        self.choices[self.chosen_among(entries)].chunk_by(are_one_patch).count()
    }

    /// Whether some of the patch at `whole` is on, but not just its parts.
    pub fn is_partly_on(&self, whole: usize) -> bool {
        let on = &self.choices[self.chosen_among(self.span(whole))];
        let parts = self.parts(whole).map(|(entry, _)| entry);
        !on.is_empty() && !on.iter().map(|choice| choice.entry).eq(parts)
    }

    /// Where in [`Self::choices`] those of `entries` are.
    pub fn chosen_among(&self, entries: Range<usize>) -> Range<usize> {
        let before = |entry| self.choices.partition_point(|choice| choice.entry < entry);
        before(entries.start)..before(entries.end)
    }

    /// Where in [`Self::choices`] the copies of a cheat are.
    pub fn chosen(&self, entry: usize) -> Range<usize> {
        self.chosen_among(entry..entry + 1)
    }

    /// Whether `entry` is the enable code, and goes on because another cheat is.
    pub fn is_implied(&self, entry: usize) -> bool {
        self.enable_code == Some(entry) && self.choices.iter().any(|choice| choice.entry != entry)
    }

    /// Whether the cheat at `entry` can be on several times.
    pub fn is_repeatable(&self, entry: usize) -> bool {
        self.list.entries[entry].cheat().is_some_and(Cheat::is_repeatable)
    }

    /// The maps and ranges of the cheat at `entry`, in the order of its picks.
    pub fn parameters(&self, entry: usize) -> Vec<&Parameter> {
        let numbers = self.list.entries[entry].cheat().map(Cheat::parameters).unwrap_or_default();
        numbers.into_iter().map(|number| &self.list.parameters[number]).collect()
    }

    /// The values of a choice, as the player knows them. Among several, a number is named.
    pub fn labels(&self, choice: &Choice) -> String {
        let parameters = self.parameters(choice.entry);
        let label = |(parameter, &pick): (&&Parameter, _)| match parameter.values {
            Values::Range(_) if parameters.len() > 1 => {
                format!("{} {}", parameter.name, parameter.label(pick))
            }
            _ => parameter.label(pick).into(),
        };
        parameters.iter().zip(&choice.picks).map(label).collect::<Vec<_>>().join(" · ")
    }

    /// A cheat with the values that are offered first.
    pub fn default_choice(&self, entry: usize) -> Choice {
        let picks = self.parameters(entry).into_iter().map(Parameter::default_pick).collect();
        Choice { picks, ..Choice::new(entry) }
    }

    /// Whether the cheat at `entry` has room for all of `picks`.
    pub fn fits(&self, entry: usize, picks: &[Pick]) -> bool {
        let cheat = self.list.entries[entry].cheat();
        cheat.is_some_and(|cheat| self.list.too_wide(cheat, picks).is_none())
    }

    /// Where in [`Self::choices`] the value `pick` of a cheat that takes any number is, if it is on.
    pub fn chosen_value(&self, entry: usize, pick: Pick) -> Option<usize> {
        self.place_of_value(entry, pick).ok()
    }

    /// Where that value is, or else where it would go.
    fn place_of_value(&self, entry: usize, pick: Pick) -> Result<usize, usize> {
        let key = |choice: &Choice| (choice.entry, choice.picks.first().copied());
        self.choices.binary_search_by_key(&(entry, Some(pick)), key)
    }
}

impl Deref for Checklist {
    type Target = CheatList;

    fn deref(&self) -> &CheatList {
        &self.list
    }
}
