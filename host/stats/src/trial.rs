//! Telling candidates apart by giving each a number of its own.

use crate::checksum::SaveChecksum;
use crate::{PagedBytes, Search, SearchOrigin, Shown, StatCandidate, StatReading};
use std::collections::HashSet;
use std::ops::Range;

/// Numbers that read differently as a word, a halfword and a byte, in binary and in BCD.
const TELLING_WIDTHS: [f64; 4] = [66_051.0, 10_203.0, 515.0, 203.0];

/// Bytes that a trial changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrialPatch {
    /// The index of their file.
    pub file: usize,
    /// Where they start.
    pub offset: usize,
    /// What they were.
    pub before: Vec<u8>,
    /// What they become.
    pub after: Vec<u8>,
}

/// What the game will show if a reading is the real one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrialMark {
    /// The index of its file.
    pub file: usize,
    /// The reading.
    pub reading: StatReading,
    /// Its value during the trial, if it has one.
    pub shows: Option<f64>,
    /// Whether it got a number of its own. If not, it waits for another trial.
    pub is_tried: bool,
}

/// A trial, with all that is needed to take it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// What it is made on.
    pub origin: SearchOrigin,
    /// Each file's name, and the checksums that are kept right for it.
    pub files: Vec<(String, Vec<SaveChecksum>)>,
    /// In the order in which they are made.
    pub patches: Vec<TrialPatch>,
    /// One for each reading, with a candidate's readings together and its likeliest first.
    pub marks: Vec<TrialMark>,
}

impl Trial {
    /// Gives each of the `candidates` of `search` a small number that no other shows.
    ///
    /// A candidate waits if its number would alter one that has its own already, if it lies outside
    /// `writable`, or if it is part of its file's checksum.
    pub fn plan(
        search: &Search,
        candidates: &[StatCandidate],
        checksums: &[Vec<SaveChecksum>],
        writable: Range<usize>,
    ) -> Self {
        let mut board = Board {
            images: search.files().map(|file| file.bytes.clone()).collect(),
            claimed: HashSet::new(),
            // If the game shows its old number, that must not point to any candidate.
            taken: candidates.iter().flat_map(|c| [c.value.floor(), c.value.ceil()]).collect(),
            patches: Vec::new(),
        };
        let first: &[f64] = if candidates.len() == 1 { &TELLING_WIDTHS } else { &[] };
        let last = 4 * candidates.len() as u32 + 9;
        let numbers: Vec<_> = first.iter().copied().chain((1..=last).map(f64::from)).collect();
        // Those that hold the fewest numbers choose first.
        let mut turns: Vec<_> = candidates.iter().enumerate().collect();
        turns.sort_by_key(|(_, c)| c.readings[0].kind.range().end().min(last.into()) as u32);
        let mut tried = vec![false; candidates.len()];
        for (index, candidate) in turns {
            let bytes = candidate.readings[0].bytes();
            let save = std::slice::from_ref(&search.files[candidate.file].file);
            tried[index] = writable.contains(&bytes.start)
                && !checksums[candidate.file].iter().any(|sum| sum.overlaps(save, &bytes))
                && numbers.iter().any(|&number| board.place(candidate, number));
        }
        let marks = candidates.iter().zip(tried).flat_map(|(candidate, is_tried)| {
            let file = candidate.file;
            let image = &board.images[candidate.file];
            let mark =
                move |&reading| TrialMark { file, reading, shows: reading.value(image), is_tried };
            candidate.readings.iter().map(mark)
        });
        Self {
            origin: search.origin.clone(),
            files: search.files().map(|file| file.name.clone()).zip(checksums.to_vec()).collect(),
            marks: marks.collect(),
            patches: board.patches,
        }
    }

    /// The readings that may be real if the game shows `seen`, each with the index of its file.
    pub fn verdict(&self, seen: Shown) -> Vec<(usize, StatReading)> {
        let shows = |mark: &TrialMark| mark.shows.is_some_and(|value| seen.rounds_from(value));
        let is_hit = self.marks.iter().any(|mark| mark.is_tried && shows(mark));
        let kept =
            self.marks.iter().filter(|mark| if is_hit { shows(mark) } else { !mark.is_tried });
        kept.map(|mark| (mark.file, mark.reading)).collect()
    }
}

struct Board {
    images: Vec<PagedBytes>,
    /// The bytes, by file and offset, of candidates that have their number.
    claimed: HashSet<(usize, usize)>,
    taken: Vec<f64>,
    patches: Vec<TrialPatch>,
}

impl Board {
    /// Gives `candidate` the `number`, if that disturbs no other.
    fn place(&mut self, candidate: &StatCandidate, number: f64) -> bool {
        let file = candidate.file;
        let likeliest = candidate.readings[0];
        let Some(after) = likeliest.kind.encode(number) else { return false };
        let image = &mut self.images[file];
        let alters_claim = |(at, &byte)| image[at] != byte && self.claimed.contains(&(file, at));
        if self.taken.contains(&number) || likeliest.bytes().zip(&after).any(alters_claim) {
            return false;
        }
        let before = image[likeliest.bytes()].to_vec();
        image[likeliest.bytes()].copy_from_slice(&after);
        let fresh =
            |reading: &StatReading| reading.value(image).filter(|v| !self.taken.contains(v));
        let Some(values) = candidate.readings.iter().map(fresh).collect::<Option<Vec<_>>>() else {
            image[likeliest.bytes()].copy_from_slice(&before);
            return false;
        };
        self.taken.extend(values);
        self.taken.dedup();
        self.claimed.extend(candidate.readings.iter().flat_map(|r| r.bytes()).map(|at| (file, at)));
        self.patches.push(TrialPatch { file, offset: likeliest.offset, before, after });
        true
    }
}
