//! The record of which saves our edits came from. An edit of ours shows nothing of a game's checksum.
//!
//! It is text, and lies among a folder's backups: a line with its version, then a line for each edit,
//! the oldest first, with the [`fingerprint`] of its result and that of the save that the game wrote.

use super::ledger::fingerprint;
use super::{outside, whole};
use std::path::{Path, PathBuf};
use std::{fs, io};

const RECORD: &str = ".ps2cheat-edits";
const HEADING: &str = "ps2cheat edits 1";
/// How many edits are remembered in a folder.
const MOST_EDITS: usize = 1000;

/// The edits that we have made in one folder.
#[derive(Default)]
pub struct Lineage {
    edits: Vec<(String, String)>,
}

fn record_for(path: &Path) -> io::Result<PathBuf> {
    Ok(outside::backup_folder(path.parent().unwrap_or(path))?.join(RECORD))
}

impl Lineage {
    /// Those of the folder that `path` is in.
    pub fn beside(path: &Path) -> Self {
        record_for(path).and_then(|record| Self::read(&record)).unwrap_or_default()
    }

    fn read(record: &Path) -> io::Result<Self> {
        let text = match fs::read_to_string(record) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            text => text?,
        };
        let mut lines = text.lines();
        // One from a later release is left to that.
        if lines.next().is_some_and(|heading| heading != HEADING) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let pairs = lines.filter_map(|line| line.split_once(' '));
        Ok(Self { edits: pairs.map(|(result, origin)| (result.into(), origin.into())).collect() })
    }

    /// Notes that a game's file in `path` has been edited from `old` to `new`, if that can be noted.
    pub fn record(path: &Path, old: &[u8], new: &[u8]) {
        let _ = record_for(path).and_then(|record| Self::read(&record)?.extend(&record, old, new));
    }

    fn extend(mut self, record: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
        let (result, origin) = (fingerprint(new), self.origin(old));
        if result == origin {
            return Ok(());
        }
        self.edits.retain(|(earlier, _)| *earlier != result);
        self.edits.push((result, origin));
        let kept = &self.edits[self.edits.len().saturating_sub(MOST_EDITS)..];
        let listing: String =
            kept.iter().map(|(result, origin)| format!("{result} {origin}\n")).collect();
        whole::replace(record, format!("{HEADING}\n{listing}").as_bytes())
    }

    /// Whether we wrote `bytes`.
    pub fn is_edited(&self, bytes: &[u8]) -> bool {
        self.origin(bytes) != fingerprint(bytes)
    }

    /// Whether the two differ by nothing but our edits.
    pub fn are_one_save(&self, one: &[u8], other: &[u8]) -> bool {
        one == other || !self.edits.is_empty() && self.origin(one) == self.origin(other)
    }

    fn origin(&self, bytes: &[u8]) -> String {
        let own = fingerprint(bytes);
        let edit = self.edits.iter().find(|(result, _)| *result == own);
        edit.map_or(own, |(_, origin)| origin.clone())
    }
}
