//! The saves that a search has seen, from which their checksums are found.

use super::{Search, SearchedFile};
use crate::checksum::worth_searching;
use ps2cheat_files::output::Lineage;

/// How many different saves are kept for each file.
const LOOKS: usize = 4;
/// Nothing is kept while more files than this have candidates, or beyond so many bytes a step.
const MOST_FILES: usize = 256;
const MOST_BYTES: usize = 16 << 20;

impl Search {
    /// Takes note of the saves with candidates. `files` is all that the last step looked at, and
    /// `lineage` gives our edits of each. A save and our edits of it count as one.
    pub fn remember(&mut self, files: &[SearchedFile], lineage: impl Fn(usize) -> Lineage) {
        if self.origin.is_memory || self.files.len() > MOST_FILES {
            return;
        }
        let mut room = MOST_BYTES;
        for searched in &mut self.files {
            let Some(main) = files.iter().position(|file| file.name == searched.file.name) else {
                continue;
            };
            let save = worth_searching(files, main);
            let size = save.iter().map(|file| file.bytes.len()).sum();
            let Some(left) = room.checked_sub(size) else { continue };
            room = left;
            let lineage = lineage(main);
            let is_same =
                |look: &Vec<SearchedFile>| lineage.are_one_save(&look[0].bytes, &save[0].bytes);
            if lineage.is_edited(&save[0].bytes) && searched.looks.iter().any(is_same) {
                continue;
            }
            searched.looks.retain(|look| !is_same(look));
            searched.looks.push(save);
            searched.looks.drain(..searched.looks.len().saturating_sub(LOOKS));
        }
    }

    /// The different saves that have been seen for one of [`Self::files`], the latest last.
    pub fn looks(&self, file: usize) -> &[Vec<SearchedFile>] {
        &self.files[file].looks
    }
}
