//! What folding asks about the list as it was.

use super::naming::is_like_a_heading;
use super::words::{is_total, names_buttons};
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, CheatList, Group, Item, Origin, Outline};
use std::cell::OnceCell;
use std::ops::Range;

pub struct Source<'a> {
    pub list: &'a CheatList,
    outline: Outline,
    /// Whether each entry can be a value of a cheat.
    is_foldable: Vec<bool>,
    /// Whether each entry may be what sets off the cheats below it.
    is_trigger: Vec<bool>,
    is_total: Vec<OnceCell<bool>>,
}

impl<'a> Source<'a> {
    pub fn new(list: &'a CheatList) -> Self {
        let outline = Outline::of(list);
        let mut is_foldable = vec![false; list.entries.len()];
        let mut is_trigger = is_foldable.clone();
        for (entry, cheat) in list.cheats() {
            let is_part = |group: usize| list.entries[group].item.goes_on_together();
            if is_plain(cheat) && !outline.groups(entry).any(is_part) {
                let title = &list.entries[entry].title;
                is_trigger[entry] = is_like_a_heading(title) || says_must_be_on(title);
                is_foldable[entry] = !is_trigger[entry];
            }
        }
        for &needed in list.cheats().flat_map(|(_, cheat)| &cheat.needs) {
            is_foldable[needed] = false;
        }
        let is_total = vec![OnceCell::new(); list.entries.len()];
        Self { list, outline, is_foldable, is_trigger, is_total }
    }

    pub fn title(&self, entry: usize) -> &'a str {
        &self.list.entries[entry].title
    }

    pub fn cheat(&self, entry: usize) -> &'a Cheat {
        self.list.entries[entry].cheat().expect("a row stands for cheats")
    }

    pub fn lines(&self, entry: usize) -> &'a [Line] {
        &self.cheat(entry).lines
    }

    pub fn titles(&self, entries: &[usize]) -> Vec<&'a str> {
        entries.iter().map(|&entry| self.title(entry)).collect()
    }

    /// How many of `entries` there are, without those such as "All Holes".
    pub fn count_without_totals(&self, entries: &[usize]) -> usize {
        let is_total =
            |entry: usize| *self.is_total[entry].get_or_init(|| is_total(self.title(entry)));
        entries.iter().filter(|&&entry| !is_total(entry)).count()
    }

    /// The cheat just above `first`, if the family that starts there does nothing without it. A title
    /// like a heading shows that only if it names buttons, or the family `are_alternatives`.
    pub fn trigger(&self, first: usize, are_alternatives: bool) -> Option<usize> {
        let above = first.checked_sub(1).filter(|&above| self.is_trigger[above])?;
        let title = self.title(above);
        let can_be_needed = self.list.entries[above].depth == self.list.entries[first].depth
            && self.cheat(above).needs.is_empty()
            && !self.is_exclusive(above);
        let is_needed = are_alternatives || names_buttons(title) || says_must_be_on(title);
        (can_be_needed && is_needed).then_some(above)
    }

    /// Whether an entry is in an either-or group.
    pub fn is_exclusive(&self, entry: usize) -> bool {
        self.outline.exclusive_group(self.list, entry).is_some()
    }

    /// Whether two cheats can be values of one.
    pub fn are_compatible(&self, one: usize, other: usize) -> bool {
        let traits = |index: usize| {
            let entry = &self.list.entries[index];
            let cheat = self.cheat(index);
            (cheat.lines.len(), &entry.note, &entry.author, &cheat.needs, cheat.origin)
        };
        self.is_foldable[one] && self.is_foldable[other] && traits(one) == traits(other)
    }

    /// Whether `group` is a mere title over exactly `cheats`.
    pub fn is_plain_heading(&self, group: usize, cheats: &Range<usize>) -> bool {
        let entry = &self.list.entries[group];
        entry.item == Item::Group(Group::default())
            && entry.note.is_empty()
            && entry.author.is_empty()
            && self.outline.members(group) == *cheats
    }
}

fn says_must_be_on(title: &str) -> bool {
    title.to_ascii_lowercase().contains("must be on")
}

/// Whether a cheat is no more than lines, and perhaps needs.
fn is_plain(cheat: &Cheat) -> bool {
    !cheat.lines.is_empty()
        && cheat.fault.is_none()
        && cheat.references.is_empty()
        && !cheat.enables
        && cheat.origin != Origin::SwitchedOff
        && cheat.pcsx2_lines.is_empty()
}
