//! Choosing which disc of a game is meant, when that is not in the drive.

use super::{Context, Screen, Transition, games};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row};
use crate::input::Press;
use crate::opening::Wanted;
use crate::releases::ListedDisc;
use crate::state::State;
use crate::widgets::Cursor;
use alloc::{format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::Blob;
use ps2cheat_list::counted;

pub struct Discs {
    title: String,
    discs: Vec<ListedDisc>,
    cursor: Cursor,
}

impl Discs {
    pub fn new(mut discs: Vec<ListedDisc>, state: &State) -> Self {
        let title = state.library.ask(discs[0].list, Blob::title).into();
        discs.sort_by_key(|disc| state.library.ask(disc.list, Blob::serial));
        Self { title, discs, cursor: Cursor::default() }
    }
}

/// What tells a disc from the others of its game.
pub fn describe(disc: ListedDisc, state: &State) -> String {
    let key = state.library.key(disc.list);
    match (key.serial, key.checksum) {
        (Some(serial), Some(checksum)) => format!("{serial}, CRC {checksum:08X}"),
        (Some(serial), None) => format!("{serial}"),
        (None, Some(checksum)) => format!("CRC {checksum:08X}"),
        (None, None) => key.title,
    }
}

impl Screen for Discs {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        self.cursor.press(press, self.discs.len());
        match press.button {
            Buttons::CROSS => {
                games::show(Wanted::List(self.discs[self.cursor.index].list), context)
            }
            Buttons::CIRCLE => Transition::BACK,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        painter.heading("Which disc?", &Note::plain(&self.title), "");
        self.cursor.fill(painter, self.discs.len(), |index| {
            let disc = self.discs[index];
            let cheats = disc.cheats.map(|count| counted(count, "cheat"));
            Row::new(Mark::None, describe(disc, state), cheats.unwrap_or_default())
        });
        let help = "The serial is printed on the disc. ps2cheat identify gives the CRC.";
        painter.status(&Note::plain(help), RIGHT);
        painter.hints([&["{CROSS} Open", "{CIRCLE} Back"], &[]]);
    }
}
