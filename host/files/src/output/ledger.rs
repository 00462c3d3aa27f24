//! The record of the backups that we have made in a folder, by which old ones are removed.
//!
//! It is text: a line with its version, then a line for each backup, the oldest first, with its
//! [`fingerprint`] and its name. A file that is not listed, or has changed since, is never removed.

use super::{backup, whole};
use std::path::Path;
use std::{fs, io};
use walkdir::WalkDir;

const LEDGER: &str = ".ps2cheat-backups";
const HEADING: &str = "ps2cheat backups 1";
/// How many of a file's latest backups stay, beside its first.
const LATEST_KEPT: usize = 4;

/// The length and the CRC-32 of `bytes`, as one word.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{}-{:08X}", bytes.len(), crc32fast::hash(bytes))
}

/// That of a file, or of the names and contents of all that is in a folder.
fn fingerprint_at(path: &Path) -> io::Result<String> {
    if fs::symlink_metadata(path)?.is_file() {
        return Ok(fingerprint(&fs::read(path)?));
    }
    let mut listing = String::new();
    for entry in WalkDir::new(path).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        listing += &entry.file_name().to_string_lossy();
        if entry.file_type().is_file() {
            listing += &fingerprint(&fs::read(entry.path())?);
        }
    }
    Ok(fingerprint(listing.as_bytes()))
}

/// Records the `new` backup, and removes those of the same file that are neither its first nor among
/// its latest. Where that fails, they merely stay.
pub fn record(new: &Path) {
    let _ = update(new);
}

fn update(new: &Path) -> io::Result<()> {
    let ledger = new.with_file_name(LEDGER);
    let text = match fs::read_to_string(&ledger) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => HEADING.into(),
        text => text?,
    };
    let mut lines = text.lines();
    // One from a later release is left to that.
    if lines.next().is_some_and(|heading| heading != HEADING) {
        return Ok(());
    }
    let new_name = new.file_name().unwrap_or_default().to_string_lossy();
    let new_print = fingerprint_at(new)?;
    let mut entries: Vec<_> = lines.filter_map(|line| line.split_once(' ')).collect();
    entries.retain(|(_, name)| *name != new_name && new.with_file_name(name).exists());
    entries.push((&new_print, &new_name));

    let mut own = entries.clone();
    own.retain(|(_, name)| original(name) == original(&new_name));
    for &(print, name) in own.iter().skip(1).rev().skip(LATEST_KEPT) {
        let old = new.with_file_name(name);
        if fingerprint_at(&old)? == print {
            if old.is_dir() { fs::remove_dir_all(old)? } else { fs::remove_file(old)? }
        }
        entries.retain(|(_, other)| *other != name);
    }
    let listing: String = entries.iter().map(|(print, name)| format!("{print} {name}\n")).collect();
    whole::replace(&ledger, format!("{HEADING}\n{listing}").as_bytes())
}

fn original(name: &str) -> Option<&str> {
    backup::parse_name(name).map(|(original, _)| original)
}
