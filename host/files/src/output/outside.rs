//! Keeping our backups and temporary files out of saves and off cards, where a game would see them.

use super::in_use::folder_card_of;
use super::whole::resolved;
use crate::saves::is_save_folder;
use ps2cheat_compiler::BACKUP_SUFFIX;
use ps2cheat_saves::folder_card::PCSX2_PREFIX;
use std::io;
use std::path::{Path, PathBuf};
use tempfile::Builder;

/// Starts the names of our temporary files and records.
pub const OWN_PREFIX: &str = ".ps2cheat-";

/// The folder card that `folder` is or lies in, or else `folder` if it is a save.
fn enclosure(folder: &Path) -> Option<PathBuf> {
    let folder = folder.join(".");
    folder_card_of(&folder).or_else(|| resolved(&folder).ok().filter(|whole| is_save_folder(whole)))
}

/// `folder`, or the nearest one above it that is no save and no card.
pub fn nearest(folder: &Path) -> PathBuf {
    enclosure(folder).and_then(|own| own.parent().map(PathBuf::from)).unwrap_or(folder.into())
}

/// Where the backups of what is in `folder` go: there, or in `NAME.bak` beside its save or card.
pub(super) fn backup_folder(folder: &Path) -> io::Result<PathBuf> {
    let Some(enclosure) = enclosure(folder) else { return Ok(folder.into()) };
    let whole = resolved(&folder.join("."))?;
    let within = whole.strip_prefix(&enclosure).unwrap_or(Path::new(""));
    Ok(enclosure.with_added_extension(&BACKUP_SUFFIX[1..]).join(within))
}

/// Has `make` make a temporary file or folder that can be renamed into `folder`.
pub(super) fn temporary<T>(
    folder: &Path,
    make: impl Fn(&Builder, &Path) -> io::Result<T>,
) -> io::Result<T> {
    let outside = nearest(folder);
    if outside == folder {
        return make(Builder::new().prefix(OWN_PREFIX), folder);
    }
    if is_same_drive(&outside, folder)
        && let Ok(made) = make(Builder::new().prefix(OWN_PREFIX), &outside)
    {
        return Ok(made);
    }
    // There is no place for it outside. Under this name PCSX2 keeps it from the game, and so do we.
    make(Builder::new().prefix(PCSX2_PREFIX), folder)
}

#[cfg(unix)]
fn is_same_drive(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let drive = |folder: &Path| folder.join(".").metadata().ok().map(|found| found.dev());
    drive(one) == drive(other)
}

/// A resolved path has no junction left in it.
#[cfg(not(unix))]
fn is_same_drive(_: &Path, _: &Path) -> bool {
    true
}
