//! Copies of files as they were before an edit.

use crate::output::write_whole;
use anyhow::{Context, Result};
use ps2cheat_compiler::BACKUP_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

/// Marks a folder that PCSX2 uses as a memory card.
const FOLDER_CARD: &str = "_pcsx2_superblock";

/// Saves `bytes` as `NAME.1.bak`, or with the first number above any in use.
pub fn keep(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let make = || -> Result<PathBuf> {
        let folder = folder_for(path)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let number = |entry: fs::DirEntry| {
            let entry = entry.file_name().to_string_lossy().to_lowercase();
            entry
                .strip_prefix(&name.to_lowercase())?
                .strip_prefix('.')?
                .strip_suffix(BACKUP_SUFFIX)?
                .parse::<u32>()
                .ok()
        };
        let last = fs::read_dir(folder.join("."))?.flatten().filter_map(number).max().unwrap_or(0);
        let backup = folder.join(format!("{name}.{}{BACKUP_SUFFIX}", u64::from(last) + 1));
        // Claiming the name first keeps two edits at once from sharing it.
        fs::File::create_new(&backup)?;
        write_whole(&backup, bytes).inspect_err(|_| drop(fs::remove_file(&backup)))?;
        Ok(backup)
    };
    make().with_context(|| format!("cannot back up {}, so it is left as it is", path.display()))
}

/// Beside the file, unless that would put the backup on a card where the game sees it.
fn folder_for(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let Some(card) = whole.ancestors().find(|folder| folder.join(FOLDER_CARD).is_file()) else {
        return Ok(path.parent().unwrap_or(path).into());
    };
    let within = whole.parent().unwrap_or(card).strip_prefix(card)?;
    let folder = card.with_added_extension(&BACKUP_SUFFIX[1..]).join(within);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
