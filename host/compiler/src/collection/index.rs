//! Finding the lists that may be for a disc, without looking at all of them.

use foldhash::HashMap;
use ps2cheat_blob::Listed;
use ps2cheat_disc::signatures;
use ps2cheat_game::{KnownDisc, ListId};
use ps2cheat_list::Serial;

/// Lists for other revisions that a game takes note of.
const OTHER_REVISIONS: usize = 64;

/// Something that a list says of its disc.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum DiscClue {
    /// A serial, and the revision if the list names one.
    Disc(Serial, Option<u32>),
    /// A serial with any revision.
    Revised(Serial),
    Checksum(u32),
    MasterCode([u32; 2]),
}

/// The lists of a library by what they say of their discs.
#[derive(Default)]
pub struct ListIndex {
    /// The second half of a key is whether the list has a serial.
    by_clue: HashMap<(DiscClue, bool), Vec<ListId>>,
    has_cheats: Vec<bool>,
}

impl ListIndex {
    pub fn of(lists: &[impl Listed]) -> Self {
        let mut index = Self::default();
        for (number, list) in lists.iter().enumerate() {
            let identity = list.identity();
            let mut clues: Vec<_> = signatures(&identity.hooks).map(DiscClue::MasterCode).collect();
            clues.extend(identity.checksum.map(DiscClue::Checksum));
            if let Some(serial) = identity.serial {
                clues.push(DiscClue::Disc(serial, identity.checksum));
                clues.extend(identity.checksum.map(|_| DiscClue::Revised(serial)));
            }
            for clue in clues {
                let key = (clue, identity.serial.is_some());
                index.by_clue.entry(key).or_default().push(ListId(number));
            }
            index.has_cheats.push(list.cheat_count() > 0);
        }
        index
    }

    pub fn has_cheats(&self, list: ListId) -> bool {
        self.has_cheats[list.0]
    }

    /// The master codes of all lists.
    pub fn master_codes(&self) -> impl Iterator<Item = [u32; 2]> {
        self.by_clue.keys().filter_map(|key| match *key {
            (DiscClue::MasterCode(master_code), _) => Some(master_code),
            _ => None,
        })
    }

    /// The lists that agree with `disc` in something, and do not have another serial.
    pub fn naming(&self, disc: &KnownDisc) -> Vec<ListId> {
        let master_codes = disc.program.iter().flat_map(|program| &program.master_codes);
        let master_codes = master_codes.copied().map(DiscClue::MasterCode);
        let mut found = Vec::new();
        for clue in master_codes.chain(disc.checksum.map(DiscClue::Checksum)) {
            found.extend(self.with(clue, false));
            if disc.serial.is_none() {
                found.extend(self.with(clue, true));
            }
        }
        if let Some(serial) = disc.serial {
            found.extend(self.with(DiscClue::Disc(serial, None), true));
            let mut revised = self.with(DiscClue::Revised(serial), true);
            if disc.checksum.is_some() {
                found.extend(self.with(DiscClue::Disc(serial, disc.checksum), true));
                revised = &revised[..revised.len().min(OTHER_REVISIONS)];
            }
            found.extend(revised);
        }
        found
    }

    fn with(&self, clue: DiscClue, has_serial: bool) -> &[ListId] {
        self.by_clue.get(&(clue, has_serial)).map_or(&[], Vec::as_slice)
    }
}
