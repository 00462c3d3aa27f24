//! What cannot be written for another program.

use crate::{Advice, Recipient, SelectError};
use ps2cheat_list::Serial;
use thiserror::Error;

/// Why a game has no file.
#[derive(Clone, Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ExportError {
    #[error(transparent)]
    Select(#[from] SelectError),
    #[error("OPL needs the game's serial, and no list has it")]
    NoSerial,
    #[error("the emulator needs the game's CRC, and no list has it")]
    NoChecksum,
    #[error(
        "OPL runs nothing without a type 9 master code, and no input has one for this revision of {0}"
    )]
    NoMasterCode(Serial),
    #[error("a CodeBreaker runs nothing without a master code, and no list has one")]
    NoHook,
    /// The cheat was asked for by name.
    #[error("\"{title}\" cannot be exported: {obstacle}")]
    Cheat { title: String, obstacle: Obstacle },
    #[error("it needs {lines} lines, and OPL's limit is {room}")]
    TooManyLines { lines: usize, room: usize },
    #[error("OPL's limit is {limit} titles")]
    TooManyTitles { limit: usize },
    #[error("the file would pass the limit of {} MB", limit >> 20)]
    TooLarge { limit: usize },
    #[error("none of its cheats can be exported")]
    NoCheats,
}

/// Why a cheat is not in its game's file.
#[derive(Clone, Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Obstacle {
    /// The text is the cheat's fault.
    #[error("{0}")]
    Unusable(String),
    #[error("{} cannot {what}", by.engine())]
    Cannot { by: Recipient, what: &'static str },
    #[error("it would need {0}")]
    Needs(&'static str),
    #[error("it would take more than {limit} lines")]
    TooManyLines { limit: usize },
    #[error("it has more than {limit} combinations of values")]
    TooManyForms { limit: u64 },
    #[error("{} has no value maps", by.engine())]
    UnpickedMap { by: Recipient, map: String },
    #[error("no number is chosen for {range}")]
    UnpickedNumber { range: String },
    #[error("{name}={value} is too large for what it writes")]
    TooWide { name: String, value: String },
    #[error("its list has it switched off, and {} would switch it on", by.engine())]
    SwitchedOff { by: Recipient },
    #[error("{} would run it together with its alternatives", by.engine())]
    Alternative { by: Recipient },
    #[error(
        "{} would run it together with \"{rival}\", which writes other values to the same addresses", by.engine()
    )]
    Rival { by: Recipient, rival: String },
    #[error("it needs \"{0}\", which is left out")]
    NeedsLost(String),
    #[error("its list's enable code has a type C inside a condition")]
    GuardedEnableCode,
}

/// Something that an export lacks. A `game` is a game's name.
#[derive(Clone, Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Omission {
    #[error("{game}: \"{title}\" cannot be exported: {obstacle}")]
    Cheat { game: String, title: String, obstacle: Obstacle },
    #[error("{game}: \"{title}\" is exported only with {range}={number}")]
    Numbers { game: String, title: String, range: String, number: String },
    #[error("{game}: OPL's limit is {limit} master codes, so these are left out: {}", lines.join(", "))]
    Hooks { game: String, limit: usize, lines: Vec<String> },
    #[error("{game}: \"{title}\" is exported without {setting}; set the picture yourself")]
    Display { game: String, title: String, setting: String },
    #[error("{game} is left out: {error}")]
    Game { game: String, error: ExportError },
    #[error(
        "{game}: the list \"{list}\" is left out, as it may be for another version of the game"
    )]
    Unproven { game: String, list: String },
    #[error("{} are left out: they share one file for {serial}, and their cheats differ", games.join(" and "))]
    SameFile { games: Vec<String>, serial: Serial },
    #[error("{game} is left out: it shares its file with {taken}, which has more cheats")]
    Revision { game: String, taken: String },
}

impl ExportError {
    /// What the user can do about it.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Self::NoSerial => Some(Advice::SupplySerial),
            Self::NoChecksum => Some(Advice::SupplyChecksum),
            Self::NoMasterCode(_) | Self::NoHook => Some(Advice::SupplyMasterCode),
            Self::Cheat { obstacle, .. } => obstacle.advice(),
            Self::TooManyLines { .. } | Self::TooManyTitles { .. } => {
                Some(Advice::ChooseFewerCheats)
            }
            Self::TooLarge { .. } => Some(Advice::ChooseCheatsAndValues),
            Self::Select(_) | Self::NoCheats => None,
        }
    }
}

impl Obstacle {
    fn advice(&self) -> Option<Advice> {
        match self {
            Self::TooManyForms { .. } => Some(Advice::PickValues),
            Self::UnpickedMap { map, .. } => Some(Advice::PickLabel(map.clone())),
            Self::UnpickedNumber { range } => Some(Advice::PickNumber(range.clone())),
            Self::Alternative { .. } | Self::Rival { .. } | Self::SwitchedOff { .. } => {
                Some(Advice::ChooseCheats)
            }
            _ => None,
        }
    }
}

impl Omission {
    /// What the user can do about it.
    pub fn advice(&self) -> Option<Advice> {
        match self {
            Self::Cheat { obstacle, .. } => obstacle.advice(),
            Self::Numbers { range, .. } => Some(Advice::PickNumber(range.clone())),
            Self::Game { error, .. } => error.advice(),
            Self::Hooks { .. } => Some(Advice::ProveHooks),
            Self::Display { .. } => None,
            Self::Unproven { .. } => Some(Advice::ProveList),
            Self::SameFile { .. } | Self::Revision { .. } => Some(Advice::ChooseRevision),
        }
    }

    /// What puts the gravest first: whole games, then cheats, then the rest.
    pub(crate) fn rank(&self) -> u8 {
        match self {
            Self::Game { .. } | Self::SameFile { .. } | Self::Revision { .. } => 0,
            Self::Cheat { .. } | Self::Unproven { .. } => 1,
            Self::Numbers { .. } | Self::Hooks { .. } | Self::Display { .. } => 2,
        }
    }
}
