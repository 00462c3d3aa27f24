//! What a search has left in one file.

use super::bits::{Bits, WordSpan, ones};
use super::sieve::PAGE;
use super::{Match, SearchedFile, pattern};
use crate::{Encoding, StatKind};
use std::ops::Range;
use std::sync::Arc;

/// The places where a number of one type may be.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub kind: StatKind,
    /// Place `n` is at offset `n * stride`. It is 1 or the size of the type.
    pub stride: usize,
    /// Types that store a number alike share this.
    pub places: Arc<Bits>,
}

/// A file that still has candidates. Its bytes are right at least within [`Self::wanted`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Searched {
    pub file: SearchedFile,
    pub lanes: Vec<Lane>,
    /// In place of lanes, if the search is for a pattern.
    pub matches: Vec<Match>,
    /// Whole saves that the file has been in.
    pub looks: Vec<Vec<SearchedFile>>,
}

impl Lane {
    pub fn is_float(&self) -> bool {
        self.kind.encoding() == Encoding::Float
    }

    pub fn each_offset(&self, mut visit: impl FnMut(usize)) {
        self.places.each_word(|index, word| {
            for bit in ones(word) {
                visit((64 * index + bit) * self.stride);
            }
        });
    }
}

impl Searched {
    pub fn if_any_left(mut self) -> Option<Self> {
        self.lanes.retain(|lane| !lane.places.is_empty());
        (!self.lanes.is_empty() || !self.matches.is_empty()).then_some(self)
    }

    /// Ranges that cover every candidate, in order and apart.
    pub fn wanted(&self) -> Vec<Range<usize>> {
        self.covering(|_, _| true)
    }

    /// Ranges that cover the spans that are `chosen`, and any pattern that a match may become.
    pub fn covering(&self, chosen: impl Fn(&Lane, &WordSpan) -> bool) -> Vec<Range<usize>> {
        let length = self.file.bytes.len();
        let mut blocks = vec![false; length.div_ceil(64)];
        for found in &self.matches {
            let end = blocks.len().min((found.bytes.start + pattern::LONGEST).div_ceil(64));
            blocks[end.min(found.bytes.start / 64)..end].fill(true);
        }
        for lane in &self.lanes {
            for span in lane.places.spans.iter().filter(|span| chosen(lane, span)) {
                let ends = [span.start, span.start + span.length];
                let [start, end] = ends.map(|word| blocks.len().min(word as usize * lane.stride));
                blocks[start..end].fill(true);
            }
        }
        let mut end = 0;
        let range = |run: &[bool]| {
            let start = end;
            end += 64 * run.len();
            run[0].then(|| start..length.min(end + StatKind::LONGEST))
        };
        blocks.chunk_by(|a, b| a == b).filter_map(range).collect()
    }

    pub fn still_pages(&self, new: &[u8]) -> Vec<bool> {
        let old = &self.file.bytes;
        let mut still = vec![false; old.len() / PAGE];
        for range in self.wanted() {
            let pages =
                range.start.div_ceil(PAGE)..range.end.saturating_sub(StatKind::LONGEST) / PAGE;
            for (page, is_still) in pages.clone().zip(still.get_mut(pages).unwrap_or_default()) {
                let bytes = page * PAGE..(page + 1) * PAGE + StatKind::LONGEST;
                *is_still = old.get(bytes.clone()) == new.get(bytes);
            }
        }
        still
    }

    /// Puts `number` into each place of every lane but the floats'.
    pub fn fill_in(&mut self, number: f64) {
        for lane in self.lanes.iter().filter(|lane| !lane.is_float()) {
            let Some(value) =
                lane.kind.encode(number).filter(|value| value.iter().any(|&b| b != 0))
            else {
                continue;
            };
            lane.each_offset(|offset| {
                let place = self.file.bytes.get_mut(offset..).unwrap_or_default();
                for (byte, &new) in place.iter_mut().zip(&value) {
                    *byte = new;
                }
            });
        }
    }

    /// BCD rises and falls just as binary does, so it needs no lanes until a number is given.
    pub fn add_decimal_lanes(&mut self) {
        let unsigned = self.lanes.iter().filter(|lane| lane.kind.encoding() == Encoding::Unsigned);
        let decimal = unsigned.filter_map(|lane| {
            let kind = StatKind::new(Encoding::Bcd, lane.kind.order(), lane.kind.size())?;
            Some(Lane { kind, ..lane.clone() })
        });
        self.lanes.extend(decimal.collect::<Vec<_>>());
    }
}
