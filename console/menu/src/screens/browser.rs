//! Looking through the devices for an ELF.

use super::message::MessageScreen;
use super::starts::{COPY_TO_CARD, Starts};
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::state::State;
use crate::widgets::Cursor;
use crate::{FileError, FolderEntry};
use alloc::{format, string::String, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::Start;
use ps2cheat_list::search::fold;

const DEVICES: [(&str, &str); 4] = [
    ("mc0:/", "Memory card 1"),
    ("mc1:/", "Memory card 2"),
    ("mass:/", "USB drive"),
    ("host:", "PC or emulator"),
];

/// One folder, or the devices.
pub struct Browser {
    /// With its last separator; empty for the devices.
    folder: String,
    entries: Vec<FolderEntry>,
    cursor: Cursor,
    /// Whether a choice starts at once.
    plays: bool,
}

impl Browser {
    pub fn new(plays: bool) -> Self {
        let entries = DEVICES.map(|(name, _)| FolderEntry { name: name.into(), is_folder: true });
        Self { folder: String::new(), entries: entries.into(), cursor: Cursor::default(), plays }
    }

    fn enter(&self, path: &str, context: &mut Context) -> Transition {
        let mut entries = match context.machine.list(path) {
            Ok(entries) => entries,
            Err(FileError::NoDriver) => {
                return Transition::push(MessageScreen::new("No driver", COPY_TO_CARD));
            }
            Err(error) => {
                context.state.notice =
                    Some(Note::warning(format!("{path} cannot be opened: {error}.")));
                return Transition::Stay;
            }
        };
        entries.retain(|FolderEntry { name, is_folder }| {
            !name.starts_with('.') && (*is_folder || name.to_ascii_lowercase().ends_with(".elf"))
        });
        entries.sort_unstable_by(|a, b| {
            let by_name = || a.name.chars().map(fold).cmp(b.name.chars().map(fold));
            b.is_folder.cmp(&a.is_folder).then_with(by_name)
        });
        let folder = format!("{path}{}", if self.folder.is_empty() { "" } else { "/" });
        Transition::push(Self { folder, entries, cursor: Cursor::default(), plays: self.plays })
    }
}

impl Screen for Browser {
    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        self.cursor.press(press, self.entries.len());
        match (press.button, self.entries.get(self.cursor.index)) {
            (Buttons::CROSS, Some(FolderEntry { name, is_folder })) => {
                let path = format!("{}{name}", self.folder);
                match is_folder {
                    true => self.enter(&path, context),
                    false => Starts::choose(Start::Loader(path), self.plays, context.state),
                }
            }
            (Buttons::CIRCLE, _) => Transition::BACK,
            (Buttons::TRIANGLE, _) => Transition::Home,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, _: &State, painter: &mut Painter) {
        let at_top = self.folder.is_empty();
        painter.heading("Browse", &Note::plain(if at_top { "Devices" } else { &self.folder }), "");
        self.cursor.fill(painter, self.entries.len(), |index| match &self.entries[index] {
            entry if at_top => Row::new(Mark::Icon(atlas::CARD), &entry.name, DEVICES[index].1),
            entry if entry.is_folder => Row::new(Mark::Icon(atlas::FOLDER), &entry.name, ""),
            entry => Row::new(Mark::Icon(atlas::PROGRAM), &entry.name, ""),
        });
        let note = if self.entries.is_empty() { "There is no ELF or folder here." } else { "" };
        painter.status(&Note::plain(note), RIGHT);
        painter
            .hints([&["{CROSS} Choose", "{CIRCLE} Up", "{TRIANGLE} Cancel"], &["{L1}{R1} Page"]]);
    }
}
