//! What folding asks about the list as it was.

use ps2cheat_blob::{Cheat, Game, Group, Item, Origin, Outline};
use ps2cheat_engine::Line;
use std::ops::Range;

pub struct Source<'a> {
    pub game: &'a Game,
    outline: Outline,
    /// Whether each entry can be a value of a cheat.
    is_foldable: Vec<bool>,
}

impl<'a> Source<'a> {
    pub fn new(game: &'a Game) -> Self {
        let outline = Outline::of(game);
        let mut is_foldable = vec![false; game.entries.len()];
        for (entry, cheat) in game.cheats() {
            let is_part = |group: usize| game.entries[group].item.goes_on_together();
            is_foldable[entry] = is_plain(cheat) && !outline.groups(entry).any(is_part);
        }
        for &needed in game.cheats().flat_map(|(_, cheat)| &cheat.needs) {
            is_foldable[needed] = false;
        }
        Self { game, outline, is_foldable }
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
        self.is_foldable[one] && self.is_foldable[other] && traits(one) == traits(other)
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

/// Whether a cheat is no more than lines, and perhaps needs.
fn is_plain(cheat: &Cheat) -> bool {
    !cheat.lines.is_empty()
        && cheat.fault.is_none()
        && cheat.references.is_empty()
        && !cheat.enables
        && cheat.origin == Origin::Titled
        && cheat.pcsx2_lines.is_empty()
}
