//! The places where a stat may be, and narrowing them down.

pub(crate) mod bits;
mod candidate;
mod probe;
mod sieve;
mod start;

pub use candidate::{Candidate, Reading};

use crate::{Bytes, Encoding, Kind, NotANumber, Shown};
use bits::{Bits, ones};
use sieve::{Change, PAGE};
use std::ops::Range;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

/// What is known of a stat at one look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Test {
    /// The game shows this number.
    Is(Shown),
    /// It is not what it was at the last look.
    Changed,
    /// It is what it was.
    Unchanged,
    /// It is greater.
    Increased,
    /// It is less.
    Decreased,
}

impl FromStr for Test {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        Ok(match text.to_lowercase().as_str() {
            "changed" => Self::Changed,
            "unchanged" => Self::Unchanged,
            "increased" => Self::Increased,
            "decreased" => Self::Decreased,
            _ => Self::Is(text.parse()?),
        })
    }
}

/// Where bytes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or folder, or a path that leads on into a memory card.
    Path(PathBuf),
    /// The PCSX2 that listens on this PINE slot.
    Pcsx2(u16),
}

/// What was looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Where to look again.
    pub source: Source,
    /// Whether it is the console's RAM, so that offsets are addresses.
    pub is_memory: bool,
    /// The game's serial, or nothing.
    pub serial: String,
    /// The game's title, or nothing.
    pub title: String,
}

/// A save, or the console's RAM.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Its path within what was looked at, with `/` between folders.
    pub name: String,
    /// Its contents.
    pub bytes: Bytes,
}

/// The places where a number of one type may be.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub kind: Kind,
    /// Place `n` is at offset `n * stride`. It is 1 or the size of the type.
    pub stride: usize,
    /// Types that store a number alike share this.
    pub places: Arc<Bits>,
}

/// A file that still has candidates. Its bytes are right at least within [`Self::wanted`].
#[derive(Clone, Debug)]
pub(crate) struct Searched {
    pub file: File,
    pub lanes: Vec<Lane>,
}

/// One step of a search.
#[derive(Clone, Debug)]
pub struct Search {
    /// What it looked at.
    pub origin: Origin,
    /// Whether a number has been given yet.
    pub(crate) has_number: bool,
    /// The number that every candidate holds, apart from floats, if this step gave one.
    pub(crate) number: Option<f64>,
    pub(crate) files: Vec<Searched>,
}

impl Search {
    /// The files that hold candidates. Only the bytes of candidates can be relied on.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &File> {
        self.files.iter().map(|searched| &searched.file)
    }

    /// The parts of the first file that the next step needs.
    pub fn wanted(&self) -> Vec<Range<usize>> {
        self.files.first().map(Searched::wanted).unwrap_or_default()
    }

    /// Keeps the candidates that pass `test` in `later`, which has what each of [`Self::files`]
    /// has become. With no test, it only takes the new values.
    pub fn narrow(self, test: Option<Test>, origin: Origin, later: Vec<Option<File>>) -> Self {
        let number = if let Some(Test::Is(shown)) = test { Some(shown.value) } else { None };
        let gives_number = number.is_some();
        let narrow = |(mut earlier, file): (Searched, Option<File>)| {
            let file = file?;
            if gives_number && !self.has_number {
                earlier.add_decimal_lanes();
            }
            let Some(test) = test else { return Some(Searched { file, ..earlier }) };
            let still = if gives_number { Vec::new() } else { earlier.still_pages(&file.bytes) };
            let change = Change { old: &earlier.file.bytes, new: &file.bytes, still: &still };
            let is_large = file.bytes.len() >= 1 << 20;
            let lanes = in_parallel(&earlier.lanes, is_large, |lane| lane.sift(test, change));
            Searched::new(file, lanes)
        };
        let files = self.files.into_iter().zip(later).filter_map(narrow).collect();
        Self { origin, has_number: self.has_number || gives_number, number, files }
    }

    /// Keeps only `readings`, each with the index of its file.
    pub fn retain(&mut self, readings: &[(usize, Reading)]) {
        let keep = |(index, Searched { file, mut lanes }): (usize, Searched)| {
            for lane in &mut lanes {
                let own = readings.iter().filter(|(file, r)| *file == index && r.kind == lane.kind);
                let mut places: Vec<_> =
                    own.map(|(_, reading)| reading.offset / lane.stride).collect();
                places.sort_unstable();
                lane.places = Bits::of(&places).into();
            }
            Searched::new(file, lanes)
        };
        self.files =
            std::mem::take(&mut self.files).into_iter().enumerate().filter_map(keep).collect();
    }
}

impl Lane {
    pub fn is_float(&self) -> bool {
        self.kind.encoding() == Encoding::Float
    }

    fn each_offset(&self, mut visit: impl FnMut(usize)) {
        self.places.each_word(|index, word| {
            for bit in ones(word) {
                visit((64 * index + bit) * self.stride);
            }
        });
    }
}

impl Searched {
    fn new(file: File, mut lanes: Vec<Lane>) -> Option<Self> {
        lanes.retain(|lane| !lane.places.is_empty());
        (!lanes.is_empty()).then_some(Self { file, lanes })
    }

    /// Ranges that cover every candidate, in order and apart.
    fn wanted(&self) -> Vec<Range<usize>> {
        self.covering(|_| true)
    }

    /// Ranges that cover the candidates of the lanes that are `chosen`.
    pub fn covering(&self, chosen: impl Fn(&&Lane) -> bool) -> Vec<Range<usize>> {
        let length = self.file.bytes.len();
        let mut blocks = vec![false; length.div_ceil(64)];
        for lane in self.lanes.iter().filter(chosen) {
            for span in &lane.places.spans {
                let ends = [span.start, span.start + span.length];
                let [start, end] = ends.map(|word| blocks.len().min(word as usize * lane.stride));
                blocks[start..end].fill(true);
            }
        }
        let mut end = 0;
        let range = |run: &[bool]| {
            let start = end;
            end += 64 * run.len();
            run[0].then(|| start..length.min(end + Kind::LONGEST))
        };
        blocks.chunk_by(|a, b| a == b).filter_map(range).collect()
    }

    fn still_pages(&self, new: &[u8]) -> Vec<bool> {
        let old = &self.file.bytes;
        let mut still = vec![false; old.len() / PAGE];
        for range in self.wanted() {
            let pages = range.start.div_ceil(PAGE)..range.end.saturating_sub(Kind::LONGEST) / PAGE;
            for (page, is_still) in pages.clone().zip(still.get_mut(pages).unwrap_or_default()) {
                let bytes = page * PAGE..(page + 1) * PAGE + Kind::LONGEST;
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
    fn add_decimal_lanes(&mut self) {
        let unsigned = self.lanes.iter().filter(|lane| lane.kind.encoding() == Encoding::Unsigned);
        let decimal = unsigned.filter_map(|lane| {
            let kind = Kind::new(Encoding::Bcd, lane.kind.order(), lane.kind.size())?;
            Some(Lane { kind, ..lane.clone() })
        });
        self.lanes.extend(decimal.collect::<Vec<_>>());
    }
}

/// Does `work` on each item, on a thread of its own if that `is_worth_it`.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    is_worth_it: bool,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if !is_worth_it {
        return items.iter().map(work).collect();
    }
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the work does not panic")).collect()
    })
}
