//! Keeping, of many lists, those for the discs that somebody has.

use super::attribution::{Witnesses, can_be_compared};
use super::index::ListIndex;
use crate::select::named_lists;
use crate::{Doubt, Library, LibraryGame};
use ps2cheat_disc::Disc;
use ps2cheat_game::{Hint, KnownDisc, ListId, assemble};
use ps2cheat_list::{CheatList, Serial};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// What has been read from one of the user's discs. It holds nothing of the disc's program.
pub struct OwnedDisc {
    known: KnownDisc,
    copy: OwnedCopy,
}

/// The user's copy of a game.
#[derive(Clone, Debug)]
pub struct OwnedCopy {
    /// Its image.
    pub path: PathBuf,
    /// Its serial as PCSX2 writes it, which may end in a letter.
    pub pcsx2_serial: Option<String>,
    /// The cheats that are left out because they are for other revisions of it.
    pub cheats_of_other_revisions: usize,
}

impl Library {
    /// Looks for the lists' master codes in the `disc` at `path`, which the user calls `title`.
    pub fn examine(&self, title: &str, path: &Path, disc: &Disc) -> OwnedDisc {
        let copy = OwnedCopy {
            path: path.into(),
            pcsx2_serial: ps2cheat_disc::pcsx2_serial(&disc.boot_path),
            cheats_of_other_revisions: 0,
        };
        // A list knows a better title than a serial.
        let title = if Serial::parse(title).is_some() { "" } else { title };
        OwnedDisc { known: KnownDisc::read(title, disc, self.master_codes()), copy }
    }

    /// Takes the user's word that the only list, or those that `names` name, are for the `disc` that was examined
    /// as `owned`. It is an error if all of them contradict it.
    pub fn vouch(&self, owned: &mut OwnedDisc, disc: &Disc, names: &[String]) -> Result<(), Doubt> {
        let only = (self.lists.len() == 1).then_some(ListId(0));
        let mut doubts = Vec::new();
        for id in names.iter().flat_map(|name| named_lists(self, name)).chain(only) {
            let list = &self.lists[id.0].identity;
            match owned.known.hinted_fit(list, Some(Hint::Added)).misfits.first() {
                Some(&misfit) => doubts.push(Doubt::of(list, misfit, disc)),
                None => {
                    owned.known.title.clone_from(&list.title);
                    owned.known.hints.push((id, Hint::Added));
                }
            }
        }
        doubts.into_iter().next().filter(|_| owned.known.hints.is_empty()).map_or(Ok(()), Err)
    }

    /// Makes a game of each of the `discs`, and leaves only the lists for those. Two images of one disc count once.
    pub fn keep_for(&mut self, mut discs: Vec<OwnedDisc>) {
        let mut seen = HashSet::new();
        discs.retain(|disc| seen.insert((disc.known.serial, disc.known.checksum)));
        let by_title = self.lists_by_title(&discs);
        for OwnedDisc { known, .. } in &mut discs {
            let titled = known.serial.and_then(|serial| by_title.get(&serial));
            known.hints.extend(titled.into_iter().flatten().map(|&id| (id, Hint::Unproven)));
        }
        // The menu knows a disc by a list that has its title, serial and checksum.
        let mut namers = Vec::new();
        for disc in &discs {
            let lineup = assemble(self, &disc.known);
            if !lineup.members.is_empty() {
                namers.push(CheatList { identity: lineup.identity, ..CheatList::default() });
            }
        }
        self.lists.extend(namers);
        self.index = ListIndex::of(&self.lists);

        let mut games = Vec::new();
        for OwnedDisc { known, mut copy } in discs {
            let lineup = assemble(self, &known);
            let others = lineup.other_revisions.iter().map(|id| &self.lists[id.0]);
            copy.cheats_of_other_revisions = others.flat_map(CheatList::cheats).count();
            games.push(LibraryGame { lineup, copy: Some(copy) });
        }
        self.keep(games);
    }

    /// The lists that say nothing of their disc, by each serial that their titles may mean.
    fn lists_by_title(&self, discs: &[OwnedDisc]) -> HashMap<Serial, Vec<ListId>> {
        let names = discs.iter().map(|disc| &disc.known);
        let names = names.filter_map(|disc| Some((disc.title.as_str(), disc.serial?)));
        let mut by_serial = HashMap::<_, Vec<_>>::new();
        for (index, found) in Witnesses::new(&self.lists, names).attribute().iter().enumerate() {
            if !can_be_compared(&self.lists[index].identity) {
                for disc in found {
                    by_serial.entry(disc.serial).or_default().push(ListId(index));
                }
            }
        }
        by_serial
    }
}
