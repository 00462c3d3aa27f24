//! Why saves are not read or copied.

use super::LARGEST_HOLDER;
use crate::Error;
use ps2cheat_archive::ZipError;
use ps2cheat_saves::card::CardRefusal;
use ps2cheat_saves::{Damage, ForeignFile, SaveFormat};
use std::path::PathBuf;
use thiserror::Error;

const LEFT: &str = "so it is left as it is; choose another name";

/// A failure with a card or a save. A `listing` has a line for each item, after a line feed.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum SaveError {
    #[error("it is not a memory card, or a save in a known format")]
    Unknown,
    #[error("it is not a {0} save, or its start is damaged")]
    NotOfFormat(SaveFormat),
    #[error("it is not a folder card of PCSX2's, or a save with its icon.sys")]
    OtherFolder,
    #[error("it is not a memory card, or a folder card of PCSX2's")]
    NoCard,
    #[error("it holds more than the limit of {} MB", LARGEST_HOLDER >> 20)]
    TooLarge,
    #[error("{} holds no save", .0.display())]
    Empty(PathBuf),
    #[error("there is no such save; there are:{listing}")]
    NoSuchSave { listing: String },
    #[error("that is one file of a save, and only whole saves are listed or copied")]
    FileOfSave,
    #[error("that is the card that the saves are on")]
    SameCard,
    #[error("it would lie on a folder card, where the game sees it; choose another folder")]
    OnCard,
    #[error("that file takes only one save; name one of these:{listing}")]
    Several { listing: String },
    #[error("these are different saves called {name}; name one of them:{listing}")]
    Rivals { name: String, listing: String },
    #[error(
        "name a memory card that exists, or a file that ends in .psu, .max, .cbs, .xps, .sps or .psv"
    )]
    NoFormat,
    #[error(
        "a card's name ends in .ps2 for PCSX2, .bin for OPL, or .mc2 or .mcd for a memory card emulator"
    )]
    NoCardFormat,
    #[error("that file is not a save, {LEFT}")]
    NotASave,
    #[error("that file exists")]
    SaveExists,
    #[error("that file exists, {LEFT}")]
    Exists,
    #[error(transparent)]
    Card(#[from] CardRefusal),
    #[error(transparent)]
    Damage(#[from] Damage),
    #[error(transparent)]
    Foreign(#[from] ForeignFile),
    #[error(transparent)]
    Zip(#[from] ZipError),
}

impl SaveError {
    /// Whether the copy would go ahead if it were allowed to replace saves.
    pub fn needs_replacing(&self) -> bool {
        matches!(self, Self::SaveExists | Self::Card(CardRefusal::Taken(_)))
    }
}

impl From<CardRefusal> for Error {
    fn from(refusal: CardRefusal) -> Self {
        Self::Save(refusal.into())
    }
}

impl From<Damage> for Error {
    fn from(damage: Damage) -> Self {
        Self::Save(damage.into())
    }
}
