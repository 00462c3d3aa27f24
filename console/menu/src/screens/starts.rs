//! Choosing what START starts: the disc, or a loader.

use super::browser::Browser;
use super::launch::Launching;
use super::self_test::SelfTest;
use super::{Context, Screen, Transition};
use crate::draw::theme::RIGHT;
use crate::draw::{Mark, Note, Painter, Row, atlas};
use crate::input::Press;
use crate::platform::BUILT_IN;
use crate::state::State;
use crate::widgets::Cursor;
use crate::{FileError, Machine};
use alloc::{format, string::String, vec, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_game::Start;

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

/// The rows below the loaders.
#[derive(Clone, Copy)]
enum Extra {
    Browse,
    StartByItself,
    Test,
}

const EXTRAS: [Extra; 3] = [Extra::Browse, Extra::StartByItself, Extra::Test];

pub struct Starts {
    /// Why the last launch failed, if this is in answer to that. A choice then starts at once.
    failure: Option<String>,
    /// Each with whether it is there.
    rows: Vec<(Start, bool)>,
    cursor: Cursor,
}

/// The loaders that were chosen or named, then those that are found in the usual places.
pub fn loaders(state: &State, machine: &mut dyn Machine) -> Vec<(Start, bool)> {
    let mut paths: Vec<_> = state.loaders.all().collect();
    paths.extend(state.loader());
    if let Start::Loader(path) = state.start() {
        paths.push(path);
    }
    let mut found = Vec::new();
    for path in paths {
        found.push((path.starts_with(BUILT_IN) || machine.size(&path).is_ok(), path));
    }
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

    fn flip_start_by_itself(context: &mut Context) -> Transition {
        let state = &mut *context.state;
        if !state.starts_by_itself() && state.unattended_loader(context.machine).is_none() {
            state.notice = Some(Note::warning("Choose a loader first."));
            return Transition::Stay;
        }
        state.saved.starts_by_itself = Some(!state.starts_by_itself());
        state.save(context.machine);
        Transition::Stay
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
        self.cursor.press(press, self.rows.len() + EXTRAS.len());
        let plays = self.failure.is_some() || press.button == Buttons::START;
        match (press.button, self.rows.get(self.cursor.index)) {
            (Buttons::CROSS | Buttons::START, Some((start, _))) => {
                Self::choose(start.clone(), plays, context.state)
            }
            (Buttons::CROSS, None) => match EXTRAS[self.cursor.index - self.rows.len()] {
                Extra::Browse => Transition::push(Browser::new(plays)),
                Extra::StartByItself => Self::flip_start_by_itself(context),
                Extra::Test => Transition::push(SelfTest::default()),
            },
            (Buttons::CIRCLE, _) => Transition::BACK,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, state: &State, painter: &mut Painter) {
        let failure = self.failure.as_ref().filter(|reason| !reason.is_empty());
        let subtitle = failure.map_or(Note::plain(&state.game.profile.title), Note::warning);
        painter.heading("Start with", &subtitle, "");
        let current = state.start();
        self.cursor.fill(painter, self.rows.len() + EXTRAS.len(), |index| {
            match self.rows.get(index) {
                Some((start, is_there)) => {
                    let title = if let Start::Loader(path) = start { path } else { "The disc" };
                    Row::new(
                        Mark::Radio(*start == current),
                        title,
                        if *is_there { "" } else { "Not found" },
                    )
                }
                None => match EXTRAS[index - self.rows.len()] {
                    Extra::Browse => {
                        Row::new(Mark::Icon(atlas::FOLDER), "Browse for a loader…", "")
                    }
                    Extra::StartByItself => Row::new(
                        Mark::Check(state.starts_by_itself()),
                        "Start the loader by itself",
                        "",
                    ),
                    Extra::Test => Row::new(Mark::Icon(atlas::PROGRAM), "Test this console", ""),
                },
            }
        });
        let help = match self.rows.get(self.cursor.index) {
            Some((Start::Disc, _)) => "Boots the game in the drive.",
            Some(_) => "Start any game from it. Each gets the cheats that you left on.",
            None => match EXTRAS[self.cursor.index - self.rows.len()] {
                Extra::Browse => "Any ELF on a memory card, a USB drive or the host.",
                Extra::StartByItself => {
                    "Two seconds after this menu starts, unless a button is pressed."
                }
                Extra::Test => "Shows whether the engine works here, on one screen.",
            },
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
