//! The saves that a search has seen, from which their checksums are found.

use super::{Search, SearchedFile};
use crate::checksum::worth_searching;

/// How many different saves are kept for each file.
const LOOKS: usize = 4;
/// Nothing is kept while more files than this have candidates, or beyond so many bytes a step.
const MOST_FILES: usize = 256;
const MOST_BYTES: usize = 16 << 20;

impl Search {
    /// Takes note of the saves with candidates. `files` is all that the last step looked at.
    pub fn remember(&mut self, files: &[SearchedFile]) {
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
            searched.looks.retain(|look| *look[0].bytes != *save[0].bytes);
            searched.looks.push(save);
            searched.looks.drain(..searched.looks.len().saturating_sub(LOOKS));
        }
    }

    /// The different saves that have been seen for one of [`Self::files`], the latest last.
    pub fn looks(&self, file: usize) -> &[Vec<SearchedFile>] {
        &self.files[file].looks
    }
}
