//! Choosing what START starts: the disc, or a loader.

use super::browser::Browser;
use super::launch::Launching;
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::save::Start;
use crate::state::State;
use crate::widgets::Cursor;
use crate::{FileError, Machine};
use alloc::{format, string::String, vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;

const DEVICES: [&str; 3] = ["mc0:/", "mc1:/", "mass:/"];
/// Where on those OPL is commonly kept.
const USUAL_PLACES: [&str; 8] = [
    "APPS/OPNPS2LD.ELF",
    "APPS/OPL.ELF",
    "APPS/OPL/OPNPS2LD.ELF",
    "APP_OPL/OPL.ELF",
    "BOOT/OPNPS2LD.ELF",
    "BOOT/OPL.ELF",
    "OPL/OPNPS2LD.ELF",
    "OPNPS2LD.ELF",
];

/// What to do about a device that has no driver.
pub const COPY_TO_CARD: &str = "The program that started this menu left no driver for that \
    device. Copy the loader to the memory card, as mc0:/APPS/OPNPS2LD.ELF, or start this menu \
    from the device.";

pub struct Starts {
    /// Why the last launch failed, if this is in answer to that. A choice then starts at once.
    failure: Option<String>,
    /// Each with whether it is there.
    rows: Vec<(Start, bool)>,
    cursor: Cursor,
}

/// The loaders that were chosen or named, then those that are found in the usual places.
fn loaders(state: &State, machine: &mut dyn Machine) -> Vec<(Start, bool)> {
    let mut paths = state.boot_paths.clone();
    paths.extend(state.saved.loader.clone());
    if let Start::Loader(path) = state.start() {
        paths.push(path);
    }
    let mut found: Vec<_> =
        paths.into_iter().map(|path| (machine.size(&path).is_ok(), path)).collect();
    let beside = ["OPNPS2LD.ELF", "OPL.ELF"];
    let devices = DEVICES.iter().map(|device| (*device, &USUAL_PLACES[..]));
    for (folder, places) in devices.chain([(state.home.as_str(), &beside[..])]) {
        for path in places.iter().map(|place| format!("{folder}{place}")) {
            match machine.size(&path) {
                Ok(_) => found.push((true, path)),
                Err(FileError::NotFound) => {}
                Err(_) => break,
            }
        }
    }
    let mut rows = vec![];
    for (is_there, path) in found {
        let row = (Start::Loader(path), is_there);
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows
}

impl Starts {
    pub fn new(failure: Option<String>) -> Self {
        Self { failure, rows: vec![], cursor: Cursor::default() }
    }

    /// Takes a choice. `plays` says to start it at once.
    pub fn choose(start: Start, plays: bool, state: &mut State) -> Transition {
        state.choose_start(start);
        if plays {
            Transition::Over(alloc::boxed::Box::new(Launching::new(state)))
        } else {
            Transition::Home
        }
    }
}

impl Screen for Starts {
    fn show(&mut self, context: &mut Context) {
        if self.rows.is_empty() {
            self.rows.push((Start::Disc, true));
            self.rows.extend(loaders(context.state, context.machine));
            let current = context.state.start();
            self.cursor.index = self.rows.iter().position(|row| row.0 == current).unwrap_or(0);
        }
    }

    fn press(&mut self, press: Press, context: &mut Context) -> Transition {
        self.cursor.press(press, self.rows.len() + 1);
        let plays = self.failure.is_some() || press.button == Buttons::START;
        match (press.button, self.rows.get(self.cursor.index)) {
            (Buttons::CROSS | Buttons::START, Some((start, _))) => {
                Self::choose(start.clone(), plays, context.state)
            }
            (Buttons::CROSS, None) => Transition::push(Browser::new(plays)),
            (Buttons::CIRCLE, _) => Transition::BACK,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let failure = self.failure.as_ref().filter(|reason| !reason.is_empty());
        let subtitle = failure.map_or(Note::plain(&state.session.profile.title), Note::warning);
        painter.heading("Start with", &subtitle, "");
        let current = state.start();
        self.cursor.fill(painter, self.rows.len() + 1, |index| match self.rows.get(index) {
            Some((start, is_there)) => {
                let title = if let Start::Loader(path) = start { path } else { "The disc" };
                Row::new(
                    Mark::Radio(*start == current),
                    title,
                    if *is_there { "" } else { "Not found" },
                )
            }
            None => Row::new(Mark::Icon(atlas::FOLDER), "Browse for a loader…", ""),
        });
        let help = match self.rows.get(self.cursor.index) {
            Some((Start::Disc, _)) => "Boots the game in the drive.",
            Some(_) => "Start the game from the loader as usual. Cheats begin when it does.",
            None => "Any ELF on a memory card, a USB drive or the host.",
        };
        painter.status(&Note::plain(help), RIGHT);
        painter.hints([
            match self.failure {
                Some(_) => &["{CROSS} Start", "{CIRCLE} Back"],
                None => &["{CROSS} Choose", "{CIRCLE} Back", "{START} Choose and play"],
            },
            &[],
        ]);
    }
}
