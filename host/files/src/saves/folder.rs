//! Reading saves that are folders of loose files.

use super::{HeldSave, folder_name, is_folder_card, slashed};
use crate::output::outside::OWN_PREFIX;
use crate::output::{backup, undo_interrupted};
use crate::{Observer, Result, Tone};
use ps2cheat_saves::folder_card::{self, FolderCardFile, PCSX2_PREFIX, SUPERBLOCK};
use ps2cheat_saves::{Damage, LARGEST_SAVE, card};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

/// Fails if the folder card `card` has no file system yet.
pub fn check_formatted(card: &Path) -> Result<()> {
    ensure!(card::is_formatted(&super::read(&card.join(SUPERBLOCK))?), Damage::Unformatted);
    Ok(())
}

/// The saves on the folder card `card`.
pub fn saves_on(card: &Path, observer: &dyn Observer) -> Result<Vec<HeldSave>> {
    check_formatted(card)?;
    let mut saves = Vec::new();
    for entry in WalkDir::new(card).follow_links(true).min_depth(1).max_depth(1).sort_by_file_name()
    {
        let entry = entry.map_err(io::Error::from)?;
        let name = entry.file_name().to_string_lossy();
        if entry.file_type().is_dir() && !name.starts_with(PCSX2_PREFIX) && !is_hidden_work(&name) {
            saves.push(save_in(entry.path(), observer)?);
        }
    }
    Ok(saves)
}

/// The save that `folder` is.
pub fn save_in(folder: &Path, observer: &dyn Observer) -> Result<HeldSave> {
    undo_interrupted(folder, observer)?;
    let name = folder_name(folder);
    let mut stored = Vec::new();
    let mut total = 0;
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden_work(&entry.file_name().to_string_lossy())) {
        let entry = entry.map_err(io::Error::from)?;
        if entry.file_type().is_file() {
            total += entry.metadata().map_err(io::Error::from)?.len();
            if total > LARGEST_SAVE as u64 {
                return Ok(HeldSave { path: folder.into(), name, save: Err(Damage::TooLarge) });
            }
            let path = slashed(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
            stored.push(FolderCardFile { path, contents: fs::read(entry.path())? });
        }
    }
    // No backup was ever made on a card, so there such a name is the game's.
    if !is_folder_card(&folder.join("..")) {
        leave_out_backups(&mut stored, folder, observer);
    }
    Ok(of_files(folder.into(), name, &stored))
}

/// The save called `name` that has the files `stored`.
pub fn of_files(path: PathBuf, name: String, stored: &[FolderCardFile]) -> HeldSave {
    HeldSave { path, save: folder_card::read(&name, stored), name }
}

/// Whether `name` is that of a temporary file of ours, or of what macOS adds to folders.
pub fn is_hidden_work(name: &str) -> bool {
    name.starts_with(OWN_PREFIX) || matches!(name, "__MACOSX" | ".DS_Store")
}

/// Takes out the backups that release 0.2.0 made within a save.
pub fn leave_out_backups(stored: &mut Vec<FolderCardFile>, folder: &Path, observer: &dyn Observer) {
    let names: HashSet<_> = stored.iter().map(|file| file.path.clone()).collect();
    let is_backup = |file: &mut FolderCardFile| {
        backup::parse_name(&file.path).is_some_and(|(original, _)| names.contains(original))
    };
    for backup in stored.extract_if(.., is_backup) {
        let note = format!("{} is a backup, and is left out", folder.join(backup.path).display());
        observer.tell(Tone::Note, &note);
    }
}
