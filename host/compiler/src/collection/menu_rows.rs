//! The menu's rows: one for each title and region, with the discs of it that have cheats.

use super::title::{Region, Title};
use crate::{Library, LibraryGame};
use ps2cheat_blob::{Attribution, Listed, Release};
use ps2cheat_game::{Lineup, Lists, Member};
use rayon::prelude::*;
use std::collections::HashMap;

/// What the games of a row have in common: what their titles come to, and their region.
type RowKey = (String, Option<Region>);

impl<L: Listed> Library<L> {
    /// The releases in each of the menu's rows.
    pub(crate) fn menu_rows(&self) -> Vec<Vec<Release>> {
        let games = self.games.par_iter().filter(|game| game.lineup.has_cheats(self));
        let mut games: Vec<_> =
            games.map(|game| (row_key(&game.lineup), self.release(game), &game.lineup)).collect();
        // The plainest title comes first, and gives its row to all revisions of its disc.
        games.sort_by_key(|(.., lineup)| lineup.identity.title.len());
        let mut rows: Vec<Vec<Release>> = Vec::new();
        let mut row_of_key = HashMap::new();
        let mut row_of_serial = HashMap::new();
        for (key, release, lineup) in games {
            let serial = lineup.identity.serial;
            let known = serial.and_then(|serial| row_of_serial.get(&serial)).copied();
            let row = known.unwrap_or_else(|| *row_of_key.entry(key).or_insert(rows.len()));
            row_of_serial.extend(serial.map(|serial| (serial, row)));
            match rows.get_mut(row) {
                Some(siblings) => siblings.push(Release { is_sibling: true, ..release }),
                None => rows.push(vec![release]),
            }
        }
        rows
    }

    fn release(&self, game: &LibraryGame) -> Release {
        let Lineup { identity, members, .. } = &game.lineup;
        let distance = |member: &&Member| {
            let list = self.identity(member.id);
            let differs = [list.serial != identity.serial, list.title != identity.title];
            (member.is_unproven, differs, list.checksum != identity.checksum)
        };
        let namer = members.iter().min_by_key(distance).expect("a game with cheats has a list");
        let mut attributed = Vec::new();
        for member in self.attributed(&game.lineup).filter(|member| member.id != namer.id) {
            attributed.push(Attribution { list: member.id.0, is_unproven: member.is_unproven });
        }
        let cheats = self.count(&game.lineup).all();
        Release { list: namer.id.0, is_sibling: false, cheats, attributed }
    }
}

fn row_key(game: &Lineup) -> RowKey {
    let Title { key, regions, .. } = Title::parse(&game.identity.title);
    match game.identity.serial {
        Some(serial) if key.is_empty() => (serial.symbols().into(), Region::of_serial(serial)),
        Some(serial) => (key, Region::of_serial(serial)),
        None if key.is_empty() => (game.identity.title.clone(), regions.first().copied()),
        None => (key, regions.first().copied()),
    }
}
