//! What folding asks about the list as it was.

use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, CheatList, Group, Item, Origin, Outline};
use std::ops::Range;

pub struct Source<'a> {
    pub list: &'a CheatList,
    outline: Outline,
    /// Whether each entry can be a value of a cheat.
    is_foldable: Vec<bool>,
}

impl<'a> Source<'a> {
    pub fn new(list: &'a CheatList) -> Self {
        let outline = Outline::of(list);
        let mut is_foldable = vec![false; list.entries.len()];
        for (entry, cheat) in list.cheats() {
            let is_part = |group: usize| list.entries[group].item.goes_on_together();
            is_foldable[entry] = is_plain(cheat) && !outline.groups(entry).any(is_part);
        }
        for &needed in list.cheats().flat_map(|(_, cheat)| &cheat.needs) {
            is_foldable[needed] = false;
        }
        Self { list, outline, is_foldable }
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

    /// How many entries a group holds.
    pub fn count_under(&self, group: usize) -> usize {
        self.outline.members(group).len()
    }

    /// Whether an entry is in an either-or group.
    pub fn is_exclusive(&self, entry: usize) -> bool {
        self.outline.exclusive_group(self.list, entry).is_some()
    }

    /// Whether two cheats can be values of one.
    pub fn are_compatible(&self, one: usize, other: usize) -> bool {
        let traits = |index: usize| {
            let entry = &self.list.entries[index];
            (self.lines(index).len(), &entry.note, &entry.author, &self.cheat(index).needs)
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

/// Whether a cheat is no more than lines, and perhaps needs.
fn is_plain(cheat: &Cheat) -> bool {
    !cheat.lines.is_empty()
        && cheat.fault.is_none()
        && cheat.references.is_empty()
        && !cheat.enables
        && cheat.origin != Origin::SwitchedOff
        && cheat.pcsx2_lines.is_empty()
}
