//! The games that have cheats: one for each title and region, made of the library's lists.

use crate::library::{Library, ListId};
use alloc::vec::Vec;
use ps2cheat_blob::{Blob, Release};
use ps2cheat_list::Serial;

/// A game: the list that names it, and where in that list's blob its first release is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    pub list: ListId,
    first: u32,
}

/// A disc of a game, or one revision of it.
#[derive(Clone, Copy)]
pub struct Disc {
    /// The list that has its title, serial and checksum.
    pub list: ListId,
    /// How many cheats it has, if that is known.
    pub cheats: Option<usize>,
}

/// A list without a serial that is taken to be for a disc.
#[derive(Clone, Copy)]
pub struct Attributed {
    pub list: ListId,
    /// Whether only its title says so.
    pub is_by_title: bool,
}

/// The games of the blob whose first list is `first`, in order.
pub fn games_in(blob: &Blob, first: ListId) -> impl Iterator<Item = GameId> {
    let leading = blob.releases().iter().zip(0..).filter(|(release, _)| !release.is_sibling);
    leading.map(move |(release, place)| GameId { list: first.beside(release.list), first: place })
}

impl Library {
    fn releases_of(&self, game: GameId) -> &[Release] {
        let rest = &self.ask(game.list, |blob, _| blob.releases())[game.first as usize..];
        &rest[..=rest[1..].iter().take_while(|release| release.is_sibling).count()]
    }

    /// The releases of a game.
    pub fn discs(&self, game: GameId) -> impl Iterator<Item = Disc> {
        self.releases_of(game).iter().map(move |release| Disc {
            list: game.list.beside(release.list),
            cheats: Some(release.cheats).filter(|&count| count > 0),
        })
    }

    /// Whether `test` holds for the list that names any release of a game, or one that is attributed to it.
    pub fn has_list(&self, game: GameId, test: impl Fn(ListId) -> bool) -> bool {
        self.releases_of(game).iter().any(|release| {
            let attributed = release.attributed.iter().map(|found| found.list);
            attributed.chain([release.list]).any(|number| test(game.list.beside(number)))
        })
    }

    /// The list that gives its title to the disc with `serial`, if that has cheats.
    pub fn naming_list(&self, serial: Option<Serial>) -> Option<ListId> {
        serial?;
        let mut all = self.blobs().flat_map(|(first, blob)| {
            blob.releases().iter().map(move |release| first.beside(release.list))
        });
        all.find(|&list| self.ask(list, Blob::serial) == serial)
    }

    /// The lists without a serial that are taken to be for `serial`, in that `revision` if it is known.
    pub fn attributed_to(&self, serial: Option<Serial>, revision: Option<u32>) -> Vec<Attributed> {
        self.attributed_where(|list| {
            serial.is_some()
                && self.ask(list, Blob::serial) == serial
                && self.key(list).checksum.zip(revision).is_none_or(|(own, wanted)| own == wanted)
        })
    }

    /// The lists that are attributed to the releases whose naming list passes `test`, each once.
    pub fn attributed_where(&self, test: impl Fn(ListId) -> bool) -> Vec<Attributed> {
        let mut all = Vec::<Attributed>::new();
        for (first, blob) in self.blobs() {
            for release in blob.releases() {
                if release.attributed.is_empty() || !test(first.beside(release.list)) {
                    continue;
                }
                for found in &release.attributed {
                    let list = first.beside(found.list);
                    if all.iter().all(|known| known.list != list) {
                        all.push(Attributed { list, is_by_title: found.is_by_title });
                    }
                }
            }
        }
        all
    }
}
