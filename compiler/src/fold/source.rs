//! What folding asks about the list as it was.

use ps2cheat_blob::{Cheat, Game, Group, Item, Origin, Outline};
use ps2cheat_engine::Line;
use std::ops::Range;

pub struct Source<'a> {
    pub game: &'a Game,
    outline: Outline,
    /// Whether another cheat needs each entry.
    is_needed: Vec<bool>,
}

impl<'a> Source<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut is_needed = vec![false; game.entries.len()];
        for &needed in game.cheats().flat_map(|(_, cheat)| &cheat.needs) {
            is_needed[needed] = true;
        }
        Self { game, outline: Outline::of(game), is_needed }
    }

    pub fn title(&self, entry: usize) -> &'a str {
        &self.game.entries[entry].title
    }

    pub fn cheat(&self, entry: usize) -> &'a Cheat {
        self.game.entries[entry].cheat().expect("a row stands for cheats")
    }

    pub fn lines(&self, entry: usize) -> &'a [Line] {
        &self.cheat(entry).lines
    }

    /// Whether a cheat is no more than a title and lines, so that it can be a value of another.
    pub fn is_foldable(&self, entry: usize) -> bool {
        let cheat = self.cheat(entry);
        let is_part = |group: usize| self.game.entries[group].item.goes_on_together();
        !cheat.lines.is_empty()
            && cheat.fault.is_none()
            && cheat.references.is_empty()
            && !cheat.enables
            && cheat.origin == Origin::Titled
            && cheat.pcsx2_lines.is_empty()
            && !self.is_needed[entry]
            && !self.outline.groups(entry).any(is_part)
    }

    /// How many entries a group holds.
    pub fn count_under(&self, group: usize) -> usize {
        self.outline.members(group).len()
    }

    /// Whether an entry is in an either-or group.
    pub fn is_exclusive(&self, entry: usize) -> bool {
        self.outline.exclusive_group(self.game, entry).is_some()
    }

    /// Whether two cheats can be values of one.
    pub fn are_compatible(&self, one: usize, other: usize) -> bool {
        let traits = |index: usize| {
            let entry = &self.game.entries[index];
            (self.lines(index).len(), &entry.note, &entry.author, &self.cheat(index).needs)
        };
        traits(one) == traits(other) && self.is_foldable(one) && self.is_foldable(other)
    }

    /// Whether `group` is a mere title over exactly `cheats`.
    pub fn is_plain_heading(&self, group: usize, cheats: &Range<usize>) -> bool {
        let entry = &self.game.entries[group];
        entry.item == Item::Group(Group::default())
            && entry.note.is_empty()
            && entry.author.is_empty()
            && self.outline.members(group) == *cheats
    }
}
