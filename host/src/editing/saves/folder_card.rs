//! Saves that are folders on disk.

use super::REPLACE;
use anyhow::{Context, Result, ensure};
use ps2cheat_files::output::{backup, in_use, lock, whole};
use ps2cheat_saves::folder_card::{self, FolderCardFile, PCSX2_PREFIX, SUPERBLOCK};
use ps2cheat_saves::{Damage, FoundSave, GameSave, card};
use ps2cheat_stat::{folder_name, read_whole, slashed};
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// No card holds a save of more bytes.
const LARGEST: u64 = 64 << 20;

fn check_formatted(card: &Path) -> Result<()> {
    let superblock = card.join(SUPERBLOCK);
    ensure!(superblock.is_file(), "it is a folder, but not a folder card of PCSX2's");
    ensure!(card::is_formatted(&read_whole(&superblock)?), Damage::Unformatted);
    Ok(())
}

/// The saves on the folder card `card`.
pub fn saves(card: &Path) -> Result<Vec<FoundSave>> {
    check_formatted(card)?;
    let mut saves = Vec::new();
    for entry in WalkDir::new(card).follow_links(true).min_depth(1).max_depth(1).sort_by_file_name()
    {
        let entry = entry?;
        if entry.file_type().is_dir()
            && !entry.file_name().to_string_lossy().starts_with(PCSX2_PREFIX)
        {
            saves.push(save(entry.path())?);
        }
    }
    Ok(saves)
}

pub fn save(folder: &Path) -> Result<FoundSave> {
    let mut stored = Vec::new();
    let mut total = 0;
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            total += entry.metadata()?.len();
            ensure!(total <= LARGEST, "{} is too large to be a save", folder.display());
            let path = slashed(entry.path().strip_prefix(folder)?);
            stored.push(FolderCardFile { path, contents: fs::read(entry.path())? });
        }
    }
    let name = folder_name(folder);
    Ok(FoundSave { save: folder_card::read(&name, &stored), name })
}

/// Puts `save` on the folder card `card`, whole or not at all, and returns what to tell the user.
pub fn add(card: &Path, save: &GameSave, may_replace: bool) -> Result<String> {
    check_formatted(card)?;
    let (name, stored) = folder_card::write(save)?;
    let folder = card.join(name);
    let _held = lock([&*folder, &folder.join("any file")])?;
    in_use::check(card, &[])?;
    ensure!(
        may_replace || !folder.exists(),
        "it has {} already; {REPLACE}",
        save.folder.shown_name()
    );

    let staged = tempfile::Builder::new().prefix(PCSX2_PREFIX).tempdir_in(card)?;
    let new = staged.path().join("save");
    for FolderCardFile { path, contents } in &stored {
        let path = new.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&new))?;
        whole::replace(&path, contents)?;
    }
    let backup = folder.exists().then(|| backup::next_name(&folder)).transpose()?;
    if let Some(backup) = &backup {
        fs::rename(&folder, backup).context("the save that is there cannot be backed up")?;
    }
    fs::rename(&new, &folder)?;
    Ok(backup::written(&folder, backup))
}
