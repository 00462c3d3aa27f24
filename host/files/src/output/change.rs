//! Changing files that have been read, while other commands may be doing the same.

use super::{OutputError, backup, in_use, ledger, together, whole};
use crate::Result;
use crate::error::Attempt;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// How often a command starts again. Each time, another has got its change in.
const ATTEMPTS: usize = 100;

/// New contents for a file.
pub struct Change<'a> {
    /// The file.
    pub path: &'a Path,
    /// What it held when it was read: nothing, if it did not exist.
    pub old: &'a [u8],
    /// What it is to hold.
    pub new: &'a [u8],
}

/// Makes `changes`, and returns the backup of each file that held anything.
///
/// Nothing is written before every file is known to be as it was read. Files of one folder that
/// follow each other in `changes` are backed up, and then all changed, or none is.
pub fn commit(changes: &[Change]) -> Result<Vec<Option<PathBuf>>> {
    let _held = lock(changes.iter().map(|change| change.path))?;
    for change in changes {
        check(change).or_cannot("write", change.path)?;
    }
    let mut backups = Vec::new();
    let folder = |change: &Change| whole::folder_of(change.path).ok();
    for group in changes.chunk_by(|one, other| folder(one) == folder(other)) {
        let mut own = Vec::new();
        let outcome = back_up(group, &mut own).and_then(|()| together::replace(group, &own));
        for (change, backup) in group.iter().zip(&own) {
            let Some(backup) = backup else { continue };
            // A file that is as it was needs none, and the disk may be full.
            if outcome.is_err() && fs::read(change.path).is_ok_and(|now| now == change.old) {
                let _ = fs::remove_file(backup);
            } else {
                ledger::record(backup);
            }
        }
        outcome?;
        backups.extend(own);
    }
    Ok(backups)
}

fn back_up(changes: &[Change], backups: &mut Vec<Option<PathBuf>>) -> Result<()> {
    for Change { path, old, .. } in changes {
        backups.push(if old.is_empty() { None } else { Some(backup::keep(path, old)?) });
    }
    Ok(())
}

fn check(change: &Change) -> Result<()> {
    whole::check_writable(change.path)?;
    in_use::check(change.path, change.old)?;
    let now = match fs::read(change.path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        now => now?,
    };
    if now == change.old { Ok(()) } else { Err(OutputError::Stale.into()) }
}

/// Runs `work`, which reads files and changes them, again whenever it fails with an error that
/// [`is_stale`](crate::Error::is_stale).
pub fn until_fresh<T, E>(
    mut work: impl FnMut() -> Result<T, E>,
    is_stale: impl Fn(&E) -> bool,
) -> Result<T, E> {
    for _ in 1..ATTEMPTS {
        match work() {
            Err(error) if is_stale(&error) => {}
            outcome => return outcome,
        }
    }
    work()
}

/// Waits until no other command is changing any of `paths`, and keeps it so while the result lives.
///
/// A file is replaced, and may not exist yet, so its folder is locked. It is locked itself too if
/// it has other names.
#[cfg(unix)]
pub fn lock<'a>(paths: impl IntoIterator<Item = &'a Path>) -> io::Result<Vec<File>> {
    use std::os::unix::fs::MetadataExt;
    // With each taken once and all in one order, no two commands can wait for each other.
    let mut wanted = std::collections::BTreeMap::new();
    for path in paths {
        let target = whole::resolved(path)?;
        for place in target.ancestors().take(2) {
            let Ok(found) = fs::metadata(place) else { continue };
            if found.is_dir() || found.is_file() && found.nlink() > 1 {
                wanted.insert((found.dev(), found.ino()), place.to_owned());
            }
        }
    }
    // Some network drives have no locks. There, only the comparison with what was read is left.
    let locked = |place| File::open(place).ok().filter(|file| file.lock().is_ok());
    Ok(wanted.into_values().filter_map(locked).collect())
}

/// Waits until no other command is changing any file, and keeps it so while the result lives.
///
/// Windows locks no folder, and a locked file cannot be replaced.
#[cfg(not(unix))]
pub fn lock<'a>(_: impl IntoIterator<Item = &'a Path>) -> io::Result<Vec<File>> {
    let path = std::env::temp_dir().join("ps2cheat.lock");
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    Ok(vec![file])
}
