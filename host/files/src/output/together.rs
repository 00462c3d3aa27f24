//! Replacing several files of one folder, all or none, even if the program is killed.
//!
//! No system renames two files at once. Where two folders can be exchanged, a [`StandIn`] with the
//! new contents takes the folder's place while its files are replaced. Elsewhere a journal lets the
//! next command that reads the folder put the old contents back.

use super::folders::exchange;
use super::ledger::fingerprint;
use super::whole::{self, Replacement};
use super::{Change, lock, outside};
use crate::{Attempt, Observer, Result, Tone};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// It lies among the folder's backups. After its heading, each file has three lines: its name, its
/// backup's name, and the fingerprint of its new contents.
const JOURNAL: &str = ".ps2cheat-unfinished";
const HEADING: &str = "ps2cheat unfinished edit 1";
/// A folder with more files is no save, and is not moved.
const MOST_FILES: usize = 1000;

/// Makes `changes`, whose files are in one folder and have these `backups`.
pub fn replace(changes: &[Change], backups: &[Option<PathBuf>]) -> Result<()> {
    let path = changes[0].path;
    if let [only] = changes {
        return whole::replace(path, only.new).or_cannot("write", path);
    }
    let folder = whole::folder_of(path)?;
    if let Ok(stand_in) = StandIn::put_up(&folder, changes) {
        return replace_in(&stand_in.aside, changes);
    }
    let mut text = format!("{HEADING}\n");
    for (change, backup) in changes.iter().zip(backups) {
        let backup = backup.as_deref().map(name_of).unwrap_or_default();
        text += &format!("{}\n{backup}\n{}\n", name_of(change.path), fingerprint(change.new));
    }
    let journal = outside::backup_folder(&folder)?.join(JOURNAL);
    whole::replace(&journal, text.as_bytes()).or_cannot("write", path)?;
    let outcome = replace_in(&folder, changes);
    let is_as_it_was = |change: &Change| fs::read(change.path).is_ok_and(|now| now == change.old);
    if outcome.is_ok() || changes.iter().all(is_as_it_was) {
        // One that stays is harmless, since its files are all new or all old.
        let _ = fs::remove_file(journal);
    }
    outcome
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Makes `changes` to the files of those names in `folder`, and takes them back if one fails.
fn replace_in(folder: &Path, changes: &[Change]) -> Result<()> {
    let place = |change: &Change| folder.join(change.path.file_name().unwrap_or_default());
    let mut replacements = Vec::new();
    for change in changes {
        let prepared = Replacement::prepare(&place(change), change.new);
        replacements.push(prepared.or_cannot("write", change.path)?);
    }
    for (index, replacement) in replacements.into_iter().enumerate() {
        if let Err(error) = replacement.finish() {
            for done in &changes[..index] {
                whole::replace(&place(done), done.old).or_cannot("restore", done.path)?;
            }
            return Err(error).or_cannot("write", changes[index].path);
        }
    }
    Ok(())
}

/// A copy of a folder as it is to become, which is in the folder's place until this is dropped.
///
/// The folder itself then returns, so that it stays the current folder of whoever is in it.
struct StandIn {
    folder: PathBuf,
    /// Where the folder is meanwhile.
    aside: PathBuf,
    /// The names of the files that are being changed.
    changed: Vec<OsString>,
    _lock: File,
    scratch: TempDir,
}

impl StandIn {
    fn put_up(folder: &Path, changes: &[Change]) -> io::Result<Self> {
        if cfg!(windows) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let entries = fs::read_dir(folder)?.take(MOST_FILES).collect::<io::Result<Vec<_>>>()?;
        let is_file = |entry: &fs::DirEntry| entry.file_type().is_ok_and(|sort| sort.is_file());
        let is_save_like = entries.len() < MOST_FILES && entries.iter().all(is_file);
        let parent = folder.parent().filter(|_| is_save_like).ok_or(io::ErrorKind::Unsupported)?;
        let scratch = outside::temporary(parent, |builder, place| builder.tempdir_in(place))?;
        let aside = scratch.path().join("save");
        fs::create_dir(&aside)?;
        for entry in entries {
            let name = entry.file_name();
            match changes.iter().find(|change| change.path.file_name() == Some(&name)) {
                Some(change) => whole::create(&aside.join(name), change.new)?
                    .set_permissions(entry.metadata()?.permissions())?,
                None => fs::hard_link(entry.path(), aside.join(name))?,
            }
        }
        fs::set_permissions(&aside, fs::metadata(folder)?.permissions())?;
        // Other commands wait for whatever folder is in that place.
        let lock = File::open(&aside)?;
        lock.lock()?;
        exchange(&aside, folder)?;
        let changed = changes.iter().filter_map(|change| Some(change.path.file_name()?.into()));
        let changed = changed.collect();
        Ok(Self { folder: folder.into(), aside, changed, _lock: lock, scratch })
    }

    /// Moves into the folder, which has returned, what other programs have put into the stand-in.
    fn hand_over(&self) -> io::Result<()> {
        let written = |path: &Path| fs::symlink_metadata(path)?.modified();
        for entry in fs::read_dir(&self.aside)? {
            let name = entry?.file_name();
            let [theirs, own] = [&self.aside, &self.folder].map(|folder| folder.join(&name));
            if !self.changed.contains(&name) && Some(written(&theirs)?) > written(&own).ok() {
                fs::rename(theirs, own)?;
            }
        }
        Ok(())
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        // If this fails, the stand-in stays, and has every file of the folder.
        if exchange(&self.aside, &self.folder).is_ok() && self.hand_over().is_err() {
            self.scratch.disable_cleanup(true);
        }
    }
}

/// Takes back an edit of several files of `folder` that was cut short, if there is one.
pub fn undo_interrupted(folder: &Path, observer: &dyn Observer) -> Result<()> {
    let backups = outside::backup_folder(folder)?;
    let journal = backups.join(JOURNAL);
    if !journal.exists() {
        return Ok(());
    }
    // If the edit is still going on, this waits for its end.
    let _held = lock([&*folder.join(JOURNAL)])?;
    let Ok(text) = fs::read_to_string(&journal) else { return Ok(()) };
    let lines: Vec<_> = text.lines().collect();
    let Some((&HEADING, entries)) = lines.split_first() else { return Ok(()) };
    let mut changed = Vec::new();
    let mut unchanged = 0;
    for [name, backup, new] in entries.as_chunks().0 {
        let path = folder.join(name_of(name.as_ref()));
        let backup = backups.join(name_of(backup.as_ref()));
        let (Ok(now), Ok(old)) = (fs::read(&path), fs::read(backup)) else { continue };
        if fingerprint(&now) == *new {
            changed.push((path, old));
        } else if now == old {
            unchanged += 1;
        }
    }
    // A file that is neither has been saved by the game since, and then nothing is put back.
    if unchanged > 0 && changed.len() + unchanged == entries.len() / 3 {
        for (path, old) in changed {
            whole::replace(&path, &old).or_cannot("restore", &path)?;
            let note = format!("an edit was cut short, so {} is back as it was", path.display());
            observer.tell(Tone::Warning, &note);
        }
    }
    Ok(fs::remove_file(journal)?)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::time::UNIX_EPOCH;

    #[test]
    fn what_another_program_writes_into_the_folder_during_an_edit_is_not_lost() {
        let parent = TempDir::new().unwrap();
        let folder = parent.path().join("Downloads");
        let [data, letter, download] = ["data", "letter", "download"].map(|own| folder.join(own));
        fs::create_dir(&folder).unwrap();
        for path in [&data, &letter] {
            whole::create(path, b"old").unwrap().set_modified(UNIX_EPOCH).unwrap();
        }
        let change = Change { path: &data, old: b"old", new: b"new" };
        let stand_in = StandIn::put_up(&folder, &[change]).unwrap();
        fs::remove_file(&letter).unwrap();
        for path in [&letter, &download] {
            fs::write(path, "theirs").unwrap();
        }
        drop(stand_in);
        let texts = [data, letter, download].map(|path| fs::read_to_string(path).unwrap());
        assert_eq!(texts, ["old", "theirs", "theirs"]);
    }
}
