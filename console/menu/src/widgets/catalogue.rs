//! The library's lists by title, as far as they match a search.

use super::Finder;
use crate::draw::{Mark, Row};
use crate::input::Press;
use crate::library::{Library, ListId};
use alloc::{format, vec::Vec};
use ps2cheat_blob::Blob;
use ps2cheat_blob::search::fold;
use ps2cheat_disc::territory;

#[derive(Default)]
pub struct Catalogue {
    pub finder: Finder,
    pub lists: Vec<ListId>,
}

impl Catalogue {
    pub fn refresh(&mut self, library: &mut Library) {
        self.lists = library.search(&self.finder.search);
    }

    /// Moves to another letter if that is what `press` asks. `above` rows come before the lists.
    pub fn jump(&mut self, press: Press, above: usize, library: &Library) {
        let letter = |index: usize| {
            let first = library.ask(self.lists[index], Blob::title).chars().next();
            first.map(fold).filter(u8::is_ascii_alphabetic)
        };
        let starts = |index| index == 0 || letter(index - 1) != letter(index);
        let count = above + self.lists.len();
        self.finder.cursor.jump(press, count, |row| row.checked_sub(above).is_some_and(starts));
    }

    pub fn row<'a>(&self, index: usize, library: &'a Library) -> Row<'a> {
        let id = self.lists[index];
        let serial = library.ask(id, Blob::serial).map(|serial| {
            territory(serial).map_or(format!("{serial}"), |name| format!("{name}  ·  {serial}"))
        });
        Row::new(Mark::None, library.ask(id, Blob::title), serial.unwrap_or_default())
    }
}
