//! Which lists make up each game that the menu shows. The PC works that out, as it takes comparing titles.

use crate::read::Bytes;
use alloc::vec::Vec;

/// One disc of a game, or one revision of that disc. Lists are named by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Release {
    /// The list that gives it its title, serial and checksum. It may have no cheats itself.
    pub list: usize,
    /// Whether it is another release of the game and region of the one before.
    pub is_sibling: bool,
    /// The cheats of all its lists, each counted once. Zero in a blob that does not say.
    pub cheats: usize,
    /// Its lists that have no serial, and those that are unproven although they have it.
    pub attributed: Vec<Attribution>,
}

/// A list that is taken to be for a release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribution {
    /// The list.
    pub list: usize,
    /// Whether it only may be, for example because it has the same title.
    pub is_unproven: bool,
}

/// The releases in a section, if they name only lists below `lists`.
pub(crate) fn read(mut bytes: Bytes, lists: usize) -> Option<Vec<Release>> {
    let mut releases = Vec::new();
    while !bytes.0.is_empty() {
        let (list, is_sibling) = flagged(&mut bytes, lists)?;
        let cheats = bytes.number()?;
        let mut attributed = Vec::new();
        for _ in 0..bytes.number()? {
            let (list, is_unproven) = flagged(&mut bytes, lists)?;
            attributed.push(Attribution { list, is_unproven });
        }
        releases.push(Release { list, is_sibling, cheats, attributed });
    }
    Some(releases)
}

fn flagged(bytes: &mut Bytes, lists: usize) -> Option<(usize, bool)> {
    let number = bytes.number()?;
    (number / 2 < lists).then_some((number / 2, number % 2 == 1))
}

/// Ends the `blob` that was written of `lists` with their `games`, each of which is some releases.
/// Those name lists by their places in `lists`.
#[cfg(feature = "write")]
pub fn shelve(blob: &mut Vec<u8>, lists: &[impl crate::Listed], mut games: Vec<Vec<Release>>) {
    use crate::write::{number, order, pack, section};

    let mut numbers = alloc::vec![0; lists.len()];
    for (number, place) in order(lists).into_iter().enumerate() {
        numbers[place] = number;
    }
    games.sort_by_key(|releases| releases.first().map(|first| numbers[first.list]));
    let mut bytes = Vec::new();
    for release in games.iter().flatten() {
        number(&mut bytes, 2 * numbers[release.list] + usize::from(release.is_sibling));
        number(&mut bytes, release.cheats);
        number(&mut bytes, release.attributed.len());
        for found in &release.attributed {
            number(&mut bytes, 2 * numbers[found.list] + usize::from(found.is_unproven));
        }
    }
    section(blob, &pack(&bytes));
}
