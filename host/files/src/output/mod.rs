//! The one way to write files.
//!
//! A command either makes a result, with [`write_whole`], or changes files that it has read, with
//! [`commit`]. Neither loses anything of the user's.

pub mod backup;
mod change;
mod error;
mod exports;
mod folders;
pub mod in_use;
mod kind;
mod ledger;
mod lineage;
pub mod outside;
mod together;
pub mod whole;

pub use change::{Change, commit, lock, until_fresh};
pub use error::OutputError;
pub use exports::{withdraw_exports, write_exports};
pub use folders::{FolderChange, commit_folders};
pub use kind::FileKind;
pub use lineage::Lineage;
pub use together::undo_interrupted;

use crate::error::Attempt;
use crate::{Observer, Result, Tone};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

/// No result is larger.
const LARGEST_RESULT: u64 = 256 << 20;

/// Writes a result whole or not at all.
///
/// It takes the place of an earlier result of its kind, and of nothing else. Text and RAM dumps do
/// not show who made them, so those are backed up first. A pipe or a device is written to, since
/// replacing it would take it from every other program.
pub fn write_whole(path: &Path, bytes: &[u8], observer: &dyn Observer) -> Result<()> {
    write_among(path, bytes, &backup::BackupSurvey::default(), observer)
}

/// The same, for one of many files that share their `backups`.
fn write_among(
    path: &Path,
    bytes: &[u8],
    backups: &backup::BackupSurvey,
    observer: &dyn Observer,
) -> Result<()> {
    let write = || -> Result<()> {
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => return Ok(fs::write(path, bytes)?),
            Ok(old) if old.len() > 0 => make_way(path, bytes, backups, observer)?,
            _ => {}
        }
        Ok(whole::replace(path, bytes)?)
    };
    write().or_cannot("write", path)
}

/// Makes sure that nothing is lost when `result` replaces the file at `path`.
fn make_way(
    path: &Path,
    result: &[u8],
    backups: &backup::BackupSurvey,
    observer: &dyn Observer,
) -> Result<()> {
    whole::check_writable(path)?;
    let file = fs::File::open(path)?;

    ensure!(file.metadata()?.len() <= LARGEST_RESULT, OutputError::NoResult);
    let mut old = Vec::new();
    file.take(LARGEST_RESULT).read_to_end(&mut old)?;
    if old == result {
        return Ok(());
    }
    let found = FileKind::of(&old);
    let wanted = FileKind::of(result);
    ensure!(found == wanted, OutputError::OtherKind { found, wanted });
    if !found.is_only_made_here()
        && let Some(backup) = backups.keep_if_new(path, &old)?
    {
        let report = format!("the earlier {} is now {}", path.display(), backup.display());
        observer.tell(Tone::Report, &report);
    }
    Ok(())
}

/// Fails if `output` is the file `input`.
pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<()> {
    ensure!(!is_same_file(input, output), OutputError::TheInput(input.into()));
    Ok(())
}

/// Fails if writing `output` would destroy an input. A blob or a menu in an input folder is
/// taken for an earlier result.
pub fn protect_inputs(inputs: &[PathBuf], output: &Path) -> Result<()> {
    let Some(target) = fs::canonicalize(output).ok().filter(|target| target.is_file()) else {
        return Ok(());
    };
    let mut head = [0; 8];
    let is_read = fs::File::open(&target).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    let is_result = is_read && (ps2cheat_blob::is_blob(&head) || head.starts_with(kind::ELF));
    let mut inputs = inputs.iter().filter_map(|input| fs::canonicalize(input).ok());
    ensure!(
        !inputs
            .any(|input| is_same_file(&input, &target) || target.starts_with(input) && !is_result),
        OutputError::AnInput(output.into())
    );
    Ok(())
}

/// Whether two paths lead to one file, through links of either sort.
fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}
