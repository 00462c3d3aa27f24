//! Whole saves: listing them, and moving them between cards, files and ZIPs.
//!
//! A [`SaveHolder`] is whatever a path leads to that has saves in it. A [`CardChange`] adds saves to a
//! card or deletes them. [`copy`] and [`new_card`] are what users ask for by those names.

mod change;
mod error;
mod folder;
mod holder;
mod paths;
mod zip;

pub use change::{CardChange, card_format_for, copy, new_card, packed_for};
pub use error::SaveError;
pub use holder::{HeldSave, HolderKind, SaveHolder, container_of, distinct};
pub use paths::{
    InnerPath, folder_name, format_for, game_of, is_folder_card, is_named_as_card, is_save_folder,
    slashed,
};
pub use zip::has_saves as zip_has_saves;

use crate::{Disk, Result, start_of};
use ps2cheat_saves::Stamp;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// The most that a card's file or a ZIP may hold, packed or unpacked.
pub const LARGEST_HOLDER: u64 = 256 << 20;

/// What a console's clock says now. A web page has to ask its browser instead.
pub fn now() -> Stamp {
    Stamp::at(UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.metadata()?.len() <= LARGEST_HOLDER, SaveError::TooLarge);
    Ok(start_of(&Disk, path, LARGEST_HOLDER)?)
}
