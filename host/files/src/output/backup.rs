//! Copies of files as they were before an edit.

use super::OutputError;
use crate::Result;
use crate::output::{outside, whole};
use ps2cheat_compiler::BACKUP_SUFFIX;
use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Saves `bytes` as `NAME.1.bak`, or with the first number above any in use. The backup gets that
/// name only once it is whole.
pub fn keep(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let no_backup =
        |cause: crate::Error| OutputError::NoBackup { path: path.into(), cause: cause.into() };
    keep_after(path, bytes, last_number(path).map_err(no_backup)?)
}

/// The same, where the `last` number in use is known.
fn keep_after(path: &Path, bytes: &[u8], mut last: u64) -> Result<PathBuf> {
    let mut make = || -> Result<PathBuf> {
        let folder = folder_for(path)?.join(".");
        let mut staged = whole::stage(&folder, bytes, fs::metadata(path).ok().as_ref())?;
        loop {
            last = last.checked_add(1).ok_or(OutputError::OutOfNumbers)?;
            let backup = numbered(path, last)?;
            match staged.persist_noclobber(&backup) {
                Ok(_) => {
                    // The name must reach the disk before the original is replaced.
                    #[cfg(unix)]
                    let _ = fs::File::open(&folder).and_then(|folder| folder.sync_all());
                    return Ok(backup);
                }
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => staged = taken.file,
                Err(failure) => return Err(failure.error.into()),
            }
        }
    };
    make().map_err(|cause| OutputError::NoBackup { path: path.into(), cause: cause.into() }.into())
}

/// What to tell the user of a file that has been written.
pub fn written(path: &Path, backup: Option<PathBuf>) -> String {
    match backup {
        Some(backup) => format!("wrote {}; its backup is {}", path.display(), backup.display()),
        None => format!("wrote {}", path.display()),
    }
}

/// The last backup of `path`, if it holds `bytes`.
pub fn latest_holding(path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
    holding(path, bytes, last_number(path)?)
}

fn holding(path: &Path, bytes: &[u8], number: u64) -> Result<Option<PathBuf>> {
    let latest = numbered(path, number)?;
    Ok(fs::read(&latest).is_ok_and(|held| held == bytes).then_some(latest))
}

/// The name for the next backup of `path`.
pub(super) fn next_name(path: &Path) -> Result<PathBuf> {
    numbered(path, last_number(path)?.checked_add(1).ok_or(OutputError::OutOfNumbers)?)
}

fn numbered(path: &Path, number: u64) -> Result<PathBuf> {
    let mut name = path.file_name().unwrap_or_default().to_owned();
    name.push(format!(".{number}{BACKUP_SUFFIX}"));
    Ok(folder_for(path)?.join(name))
}

fn last_number(path: &Path) -> Result<u64> {
    BackupSurvey::default().last_number(path)
}

/// The backups in folders, each of which is listed once. It serves for one backup of each file.
#[derive(Default)]
pub struct BackupSurvey {
    /// For each folder, the last number of each name in lower case.
    folders: Mutex<HashMap<PathBuf, HashMap<String, u64>>>,
}

impl BackupSurvey {
    /// Backs `bytes` up unless the last backup of `path` holds them, and names the new backup.
    pub fn keep_if_new(&self, path: &Path, bytes: &[u8]) -> Result<Option<PathBuf>> {
        let last = self.last_number(path)?;
        if holding(path, bytes, last)?.is_some() {
            return Ok(None);
        }
        keep_after(path, bytes, last).map(Some)
    }

    fn last_number(&self, path: &Path) -> Result<u64> {
        let folder = folder_for(path)?.join(".");
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        if !folders.contains_key(&folder) {
            folders.insert(folder.clone(), last_numbers(&folder)?);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(folders[&folder].get(&name).copied().unwrap_or(0))
    }
}

fn last_numbers(folder: &Path) -> Result<HashMap<String, u64>> {
    let mut numbers = HashMap::<String, u64>::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let backup = entry.file_name().to_string_lossy().to_lowercase();
        if let Some((name, number)) = parse_name(&backup) {
            let last = numbers.entry(name.into()).or_default();
            *last = u64::max(*last, number);
        }
    }
    Ok(numbers)
}

/// The name of the file that `name` is a backup of, and the backup's number.
pub(crate) fn parse_name(name: &str) -> Option<(&str, u64)> {
    let (original, number) = name.strip_suffix(BACKUP_SUFFIX)?.rsplit_once('.')?;
    Some((original, number.parse().ok()?))
}

fn folder_for(path: &Path) -> Result<PathBuf> {
    let folder = outside::backup_folder(path.parent().unwrap_or(path))?;
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
