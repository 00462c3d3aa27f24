//! The games that have cheats: one for each title and region, made of the library's lists.

use crate::library::{Blobs, beside};
use ps2cheat_blob::{Blob, Release};
use ps2cheat_game::{Hint, KnownDisc, ListId};

/// A game: the list that names it, and where in that list's blob its first release is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameId {
    pub list: ListId,
    first: u32,
}

/// A disc of a game, or one revision of it.
#[derive(Clone, Copy)]
pub struct ListedDisc {
    /// The list that has its title, serial and checksum.
    pub list: ListId,
    /// How many cheats it has, if that is known.
    pub cheats: Option<usize>,
}

/// The games of the blob whose first list is `first`, in order.
pub fn games_in(blob: &Blob, first: ListId) -> impl Iterator<Item = GameId> {
    let leading = blob.releases().iter().zip(0..).filter(|(release, _)| !release.is_sibling);
    leading.map(move |(release, place)| GameId { list: beside(first, release.list), first: place })
}

impl Blobs {
    fn releases_of(&self, game: GameId) -> &[Release] {
        let rest = &self.ask(game.list, |blob, _| blob.releases())[game.first as usize..];
        &rest[..=rest[1..].iter().take_while(|release| release.is_sibling).count()]
    }

    /// The releases of a game.
    pub fn discs(&self, game: GameId) -> impl Iterator<Item = ListedDisc> {
        self.releases_of(game).iter().map(move |release| ListedDisc {
            list: beside(game.list, release.list),
            cheats: Some(release.cheats).filter(|&count| count > 0),
        })
    }

    /// The list that names each release of every game.
    pub fn all_discs(&self) -> impl Iterator<Item = ListId> {
        self.blobs().flat_map(|(first, blob)| {
            blob.releases().iter().map(move |release| beside(first, release.list))
        })
    }

    /// Whether `test` holds for the list that names any release of a game, or one that is attributed to it.
    pub fn has_list(&self, game: GameId, test: impl Fn(ListId) -> bool) -> bool {
        self.releases_of(game).iter().any(|release| {
            let attributed = release.attributed.iter().map(|found| found.list);
            attributed.chain([release.list]).any(|number| test(beside(game.list, number)))
        })
    }

    /// Gives `disc` the title and the hints of its releases: those with its serial and revision, or without a
    /// serial the one that the list `named_by` names.
    pub fn complete(&self, disc: &mut KnownDisc, named_by: Option<ListId>) {
        for (first, blob) in self.blobs() {
            for release in blob.releases() {
                let has_serial = disc.serial.is_some() && blob.serial(release.list) == disc.serial;
                if !has_serial && named_by != Some(beside(first, release.list)) {
                    continue;
                }
                if disc.title.is_empty() {
                    disc.title = blob.title(release.list).into();
                }
                if blob
                    .checksum(release.list)
                    .zip(disc.checksum)
                    .is_some_and(|(its, own)| its != own)
                {
                    continue;
                }
                for found in &release.attributed {
                    let hint = if found.is_unproven { Hint::Unproven } else { Hint::Fits };
                    disc.hints.push((beside(first, found.list), hint));
                }
            }
        }
    }
}
