//! Adding, replacing and deleting the saves of a folder card, all or none.

use super::{backup, ledger, outside, whole};
use crate::{Attempt, Result};
use ps2cheat_saves::folder_card::FolderCardFile;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// New contents for a folder.
pub struct FolderChange {
    /// The folder, which need not exist.
    pub path: PathBuf,
    /// All that it is to hold. With none, it is deleted.
    pub files: Option<Vec<FolderCardFile>>,
}

/// A step that can be taken back.
enum Move {
    Rename { from: PathBuf, to: PathBuf },
    Swap(PathBuf, PathBuf),
}

impl Move {
    fn make(&self) -> io::Result<()> {
        match self {
            Self::Rename { from, to } => fs::rename(from, to),
            Self::Swap(one, other) => swap(one, other),
        }
    }

    fn take_back(&self) -> io::Result<()> {
        match self {
            Self::Rename { from, to } => fs::rename(to, from),
            Self::Swap(..) => self.make(),
        }
    }
}

/// Makes `changes` to folders of `card`, which the caller has [locked](super::lock). Each folder that
/// was there becomes a backup, and those are returned.
pub fn commit_folders(card: &Path, changes: &[FolderChange]) -> Result<Vec<Option<PathBuf>>> {
    let scratch = outside::temporary(card, |builder, place| builder.tempdir_in(place))?;
    let mut moves = Vec::new();
    let mut backups = Vec::new();
    for (index, FolderChange { path, files }) in changes.iter().enumerate() {
        let staged = scratch.path().join(index.to_string());
        for file in files.iter().flatten() {
            let place = staged.join(&file.path);
            fs::create_dir_all(place.parent().unwrap_or(&staged))?;
            whole::create(&place, &file.contents)?;
        }
        let backup = path.exists().then(|| backup::next_name(path)).transpose()?;
        match (files, backup.clone()) {
            (Some(_), None) => moves.push(Move::Rename { from: staged, to: path.clone() }),
            // At no moment is the old save in a temporary folder.
            (Some(_), Some(backup)) => moves.extend([
                Move::Rename { from: staged, to: backup.clone() },
                Move::Swap(backup, path.clone()),
            ]),
            (None, Some(backup)) => moves.push(Move::Rename { from: path.clone(), to: backup }),
            (None, None) => {}
        }
        backups.push(backup);
    }
    for (index, step) in moves.iter().enumerate() {
        if let Err(error) = step.make() {
            for done in moves[..index].iter().rev() {
                done.take_back().or_cannot("restore the saves of", card)?;
            }
            return Err(error.into());
        }
    }
    for backup in backups.iter().flatten() {
        ledger::record(backup);
    }
    Ok(backups)
}

/// Gives two folders each other's names, in one step where the system can.
fn swap(one: &Path, other: &Path) -> io::Result<()> {
    if exchange(one, other).is_ok() {
        return Ok(());
    }
    let parked = one.with_added_extension("old");
    let steps = [(other, &*parked), (one, other), (&*parked, one)];
    for (index, (from, to)) in steps.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            for (from, to) in steps[..index].iter().rev() {
                fs::rename(to, from)?;
            }
            return Err(error);
        }
    }
    Ok(())
}

/// Gives two folders each other's names in one step. Not every file system can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(super) fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

/// Other systems cannot give two folders each other's names in one step.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
