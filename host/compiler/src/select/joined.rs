//! A game's lists end to end, as the command line numbers their entries.

use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::{CheatList, Item};
use std::ops::Range;

/// All entries and parameters of a game in one list, for showing and naming them.
pub struct JoinedLists {
    /// The list. Parameters may share a name, and several cheats may be enable codes.
    pub list: CheatList,
    /// Where the entries of each of the game's lists end.
    ends: Vec<usize>,
}

impl JoinedLists {
    /// The lists of `game`.
    pub fn of(game: &Game) -> Self {
        let mut all = CheatList { identity: game.identity.clone(), ..CheatList::default() };
        let mut ends = Vec::new();
        for list in &game.lists {
            let mut own = list.list.clone();
            own.renumber_needs(|entry| all.entries.len() + entry);
            for entry in &mut own.entries {
                let Item::Cheat(cheat) = &mut entry.item else { continue };
                for reference in &mut cheat.references {
                    reference.parameter += all.parameters.len();
                }
            }
            all.entries.extend(own.entries);
            all.parameters.extend(own.parameters);
            ends.push(all.entries.len());
        }
        Self { list: all, ends }
    }

    /// Where the entries of the game's list number `list` are.
    pub fn entries_of(&self, list: usize) -> Range<usize> {
        list.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[list]
    }

    /// Where one of its entries is in the game.
    pub fn place(&self, entry: usize) -> EntryId {
        let list = self.ends.partition_point(|&end| end <= entry);
        EntryId { list, entry: entry - self.entries_of(list).start }
    }
}
