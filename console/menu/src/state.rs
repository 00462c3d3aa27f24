//! Where the player is, and what each button does there.

use crate::disc::{self, DiscError};
use crate::handover::{Controls, Picked, Route};
use crate::{Executable, Launch, Machine};
use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::{Blob, BlobError, Choice, Game, Parameter, Pick};

/// Rows that L1 and R1 move by.
const PAGE: usize = 10;
/// Frames that a disc may take to spin up.
const SPIN_UP: u32 = 20 * 60;
/// Frames without a controller after which the player is told. One takes a moment to answer.
const PAD_PATIENCE: u32 = 60;

/// The whole menu.
pub struct Menu<'a> {
    pub(crate) blob: Blob<'a>,
    pub(crate) game_cursor: usize,
    pub(crate) open: Option<OpenGame>,
    pub(crate) screen: Screen,
    held: Buttons,
    frames_without_pad: u32,
}

pub struct OpenGame {
    number: usize,
    pub game: Game,
    pub cursor: usize,
    pub choices: Vec<Choice>,
}

pub enum Screen {
    Games,
    Cheats,
    /// Picking the next value that `choice` lacks.
    Values {
        choice: Choice,
        cursor: usize,
    },
    Starting(Stage),
    Message {
        text: String,
        launch: Option<Box<Launch>>,
    },
}

pub enum Stage {
    FindingDisc { frames: u32 },
    Loading { path: String },
}

impl OpenGame {
    /// The first parameter for which `choice` has no pick.
    pub fn next_parameter(&self, choice: &Choice) -> Option<&Parameter> {
        let parameters = self.game.entries[choice.entry].cheat()?.parameters();
        Some(&self.game.parameters[*parameters.get(choice.picks.len())?])
    }

    /// Asks for the next value, or switches the cheat on if it has them all.
    fn complete(&mut self, choice: Choice) -> Screen {
        match self.next_parameter(&choice) {
            Some(parameter) => {
                Screen::Values { cursor: parameter.default_pick().0 as usize, choice }
            }
            None => {
                self.choices.push(choice);
                Screen::Cheats
            }
        }
    }

    fn toggle(&mut self) -> Screen {
        let entry = self.cursor;
        let Some(cheat) = self.game.entries.get(entry).and_then(|entry| entry.cheat()) else {
            return Screen::Cheats;
        };
        if let Some(fault) = &cheat.fault {
            return message(format!("This cheat cannot be used: {fault}."));
        }
        match self.choices.iter().position(|choice| choice.entry == entry) {
            Some(index) => drop(self.choices.remove(index)),
            None => return self.complete(Choice::new(entry)),
        }
        Screen::Cheats
    }
}

fn message(text: String) -> Screen {
    Screen::Message { text, launch: None }
}

fn moved(cursor: usize, last: usize, pressed: Buttons) -> usize {
    match pressed {
        Buttons::UP => cursor.checked_sub(1).unwrap_or(last),
        Buttons::DOWN if cursor == last => 0,
        Buttons::DOWN => cursor + 1,
        Buttons::L1 => cursor.saturating_sub(PAGE),
        Buttons::R1 => cursor.saturating_add(PAGE).min(last),
        _ => cursor,
    }
}

impl<'a> Menu<'a> {
    /// Opens on the list of games in `blob`.
    pub fn new(blob: &'a [u8]) -> Result<Self, BlobError> {
        Ok(Self {
            blob: Blob::open(blob)?,
            game_cursor: 0,
            open: None,
            screen: Screen::Games,
            held: Buttons::empty(),
            frames_without_pad: 0,
        })
    }

    pub(crate) fn pad_is_missing(&self) -> bool {
        self.frames_without_pad > PAD_PATIENCE
    }

    /// Advances by a frame in which `pad` is down, or missing. Returns the launch that is due.
    pub fn update(&mut self, pad: Option<Buttons>, machine: &mut dyn Machine) -> Option<Launch> {
        self.frames_without_pad = pad.map_or(self.frames_without_pad.saturating_add(1), |_| 0);
        let down = pad.unwrap_or_default();
        let pressed = down - core::mem::replace(&mut self.held, down);
        let back = matches!(pressed, Buttons::CIRCLE | Buttons::TRIANGLE);
        let home = if self.open.is_some() { Screen::Cheats } else { Screen::Games };

        self.screen = match (core::mem::replace(&mut self.screen, Screen::Games), &mut self.open) {
            (Screen::Games | Screen::Cheats, _) if pressed == Buttons::START => {
                Screen::Starting(Stage::FindingDisc { frames: 0 })
            }
            (Screen::Games, _) if pressed == Buttons::CROSS => self.open_game(),
            (Screen::Cheats, _) if back => Screen::Games,
            (Screen::Cheats, Some(open)) if pressed == Buttons::CROSS => open.toggle(),
            (Screen::Cheats, Some(open)) => {
                open.cursor =
                    moved(open.cursor, open.game.entries.len().saturating_sub(1), pressed);
                Screen::Cheats
            }
            (Screen::Values { .. } | Screen::Starting(_) | Screen::Message { .. }, _) if back => {
                home
            }
            (Screen::Values { mut choice, cursor }, Some(open)) if pressed == Buttons::CROSS => {
                choice.picks.push(Pick(cursor as u32));
                open.complete(choice)
            }
            (Screen::Values { choice, cursor }, Some(open)) => {
                let last = open.next_parameter(&choice).map_or(0, |p| p.last_pick().0 as usize);
                Screen::Values { cursor: moved(cursor, last, pressed), choice }
            }
            (Screen::Starting(Stage::FindingDisc { frames }), _) => {
                match disc::boot_path(machine) {
                    Ok(path) => Screen::Starting(Stage::Loading { path }),
                    Err(DiscError::Busy) if frames < SPIN_UP => {
                        Screen::Starting(Stage::FindingDisc { frames: frames + 1 })
                    }
                    Err(error) => message(error.to_string()),
                }
            }
            (Screen::Starting(Stage::Loading { path }), _) => match self.prepare(&path, machine) {
                Ok(launch) if launch.cautions.is_empty() => return Some(launch),
                Ok(launch) => Screen::Message {
                    text: launch.cautions[0].to_string(),
                    launch: Some(launch.into()),
                },
                Err(text) => message(text),
            },
            (Screen::Message { launch, .. }, _) if pressed == Buttons::CROSS => match launch {
                Some(launch) => return Some(*launch),
                None => home,
            },
            (screen @ Screen::Message { .. }, _) => screen,
            _ => {
                let last = self.blob.game_count().saturating_sub(1);
                self.game_cursor = moved(self.game_cursor, last, pressed);
                Screen::Games
            }
        };
        None
    }

    fn open_game(&mut self) -> Screen {
        let number = self.game_cursor;
        if number >= self.blob.game_count() {
            return Screen::Games;
        }
        if self.open.as_ref().is_none_or(|open| open.number != number) {
            self.open = None;
            match self.blob.game(number) {
                Ok(game) => {
                    self.open = Some(OpenGame { number, game, cursor: 0, choices: Vec::new() })
                }
                Err(error) => return message(format!("This game cannot be opened: {error}.")),
            }
        }
        Screen::Cheats
    }

    fn prepare(&self, path: &str, machine: &mut dyn Machine) -> Result<Launch, String> {
        let executable = Executable::load(machine, path)
            .map_err(|error| format!("{path} cannot be started: {error}."))?;
        let lists =
            self.open.as_ref().map(|open| Picked { game: &open.game, choices: &open.choices });
        Launch::new(lists.as_slice(), Controls::default(), Route::Direct, executable)
    }
}
