//! What a search has left, as its user sees it.

use super::Search;
use crate::{Encoding, Order, StatKind};
use std::cmp::Reverse;
use std::ops::Range;

/// Beyond this many readings, candidates are not worked out one by one.
const READING_LIMIT: usize = 50_000;

/// A way to read a number from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StatReading {
    /// Where its first byte is.
    pub offset: usize,
    /// Its type.
    pub kind: StatKind,
}

impl StatReading {
    /// The bytes that it covers.
    pub fn bytes(self) -> Range<usize> {
        self.offset..self.offset + self.kind.size()
    }

    /// What it reads in `file`.
    pub fn value(self, file: &[u8]) -> Option<f64> {
        self.kind.read(file, self.offset)
    }

    /// Whether the console could load it with one instruction.
    pub fn is_native(self) -> bool {
        self.kind.is_binary() && self.kind.order() == Order::Little && !self.is_misaligned()
    }

    fn is_misaligned(self) -> bool {
        self.kind.is_binary() && !self.offset.is_multiple_of(self.kind.size())
    }

    /// Where its least significant byte is.
    fn anchor(self) -> usize {
        if self.kind.order() == Order::Big { self.bytes().end - 1 } else { self.offset }
    }

    /// Sorts the likelier first. A signed type never turns a large stat negative, but bytes
    /// are seldom signed.
    fn rank(self) -> impl Ord {
        let kind = self.kind;
        let odd_sign = (kind.encoding() == Encoding::Signed) == (kind.size() == 1);
        (!kind.is_binary(), self.is_misaligned(), kind.order(), Reverse(kind.size()), odd_sign)
    }
}

/// One place that may be the stat. A small number with zeros beside it reads the same in several
/// widths and byte orders, and is still one candidate.
#[derive(Clone, Debug, PartialEq)]
pub struct StatCandidate {
    /// Its index in [`Search::files`].
    pub file: usize,
    /// Its value at the last look.
    pub value: f64,
    /// The readings that fit, the likeliest first. There is at least one.
    pub readings: Vec<StatReading>,
}

impl Search {
    /// Whether nothing is left.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The candidates, or how many there are at least in each file if they are too many to list.
    ///
    /// Those in the console's own types come first, and otherwise they are in order of place.
    pub fn candidates(&self) -> Result<Vec<StatCandidate>, Vec<usize>> {
        let counts =
            self.files.iter().map(|file| file.lanes.iter().map(|lane| lane.places.count()));
        let counts: Vec<Vec<_>> = counts.map(Iterator::collect).collect();
        if counts.iter().flatten().sum::<usize>() > READING_LIMIT {
            return Err(counts
                .into_iter()
                .map(|lanes| lanes.into_iter().max().unwrap_or(0))
                .collect());
        }
        let mut all: Vec<_> = (self.readings().into_iter())
            .filter_map(|(file, reading)| {
                let value = reading.value(&self.files[file].file.bytes)?;
                let is_float = reading.kind.encoding() == Encoding::Float;
                Some(((file, reading.anchor(), is_float, value.to_bits()), reading))
            })
            .collect();
        all.sort_by_key(|&(place, reading)| (place, reading.rank()));
        let mut candidates: Vec<_> = (all.chunk_by(|a, b| a.0 == b.0))
            .map(|same| StatCandidate {
                file: same[0].0.0,
                value: f64::from_bits(same[0].0.3),
                readings: same.iter().map(|&(_, reading)| reading).collect(),
            })
            .collect();
        candidates.sort_by_key(|candidate| !candidate.readings[0].is_native());
        Ok(candidates)
    }

    /// Every reading that is left, with the index of its file.
    pub fn readings(&self) -> Vec<(usize, StatReading)> {
        let mut readings = Vec::new();
        for (file, searched) in self.files.iter().enumerate() {
            for lane in &searched.lanes {
                lane.each_offset(|offset| {
                    readings.push((file, StatReading { offset, kind: lane.kind }))
                });
            }
        }
        readings
    }
}
