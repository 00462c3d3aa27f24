//! How lists are shown by title.

use super::Cursor;
use crate::draw::{Mark, Row};
use crate::input::Press;
use crate::library::Blobs;
use alloc::format;
use ps2cheat_blob::Blob;
use ps2cheat_disc::territory;
use ps2cheat_game::ListId;
use ps2cheat_list::search::fold;

/// Moves to another letter if that is what `press` asks. Of `count` rows, those that have a `list` are in
/// order of its title.
pub fn jump_to_letter(
    cursor: &mut Cursor,
    press: Press,
    count: usize,
    library: &Blobs,
    list: impl Fn(usize) -> Option<ListId>,
) {
    let letter = |row: usize| {
        let first = library.ask(list(row)?, Blob::title).chars().next();
        Some(first.map(fold).filter(u8::is_ascii_alphabetic))
    };
    let starts = |row: usize| letter(row).is_some() && (row == 0 || letter(row - 1) != letter(row));
    cursor.jump(press, count, starts);
}

/// A list's title, with its region and serial.
pub fn list_row(id: ListId, library: &Blobs) -> Row<'_> {
    let serial = library.ask(id, Blob::serial).map(|serial| {
        territory(serial).map_or(format!("{serial}"), |name| format!("{name}  ·  {serial}"))
    });
    Row::new(Mark::None, library.ask(id, Blob::title), serial.unwrap_or_default())
}
