//! The places where a stat may be, and narrowing them down.

pub(crate) mod bits;
mod candidate;
mod floats;
mod history;
pub(crate) mod pattern;
mod probe;
mod searched;
mod sieve;
mod start;
mod test;

pub use candidate::{StatCandidate, StatReading};
pub use pattern::{BadPattern, Match, Pattern, Spelling};
pub(crate) use searched::{Lane, Searched};
pub(crate) use test::is_plausible;
pub use test::{Bounds, Clue};

use crate::PagedBytes;
use bits::Bits;
use sieve::TwoLooks;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// Where bytes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TargetSource {
    /// A file or folder, or a path that leads on into a memory card.
    Path(PathBuf),
    /// The PCSX2 that listens on this PINE slot.
    Pcsx2(u16),
}

/// What was looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchOrigin {
    /// Where to look again.
    pub source: TargetSource,
    /// Whether it is the console's RAM, so that offsets are addresses.
    pub is_memory: bool,
    /// The game's serial, or nothing.
    pub serial: String,
    /// The game's title, or nothing.
    pub title: String,
    /// PCSX2's checksum of the game's program.
    pub checksum: Option<u32>,
}

impl SearchOrigin {
    /// A save of no known game.
    pub fn new(source: TargetSource) -> Self {
        Self {
            source,
            is_memory: false,
            serial: String::new(),
            title: String::new(),
            checksum: None,
        }
    }
}

/// A save, or the console's RAM.
#[derive(Clone, Debug, Default)]
pub struct SearchedFile {
    /// Its path within what was looked at, with `/` between folders.
    pub name: String,
    /// Its contents.
    pub bytes: PagedBytes,
}

impl SearchedFile {
    /// Its name without its folders.
    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// Its name up to that.
    pub fn folder(&self) -> &str {
        &self.name[..self.name.len() - self.base_name().len()]
    }
}

/// One step of a search.
#[derive(Clone, Debug)]
pub struct Search {
    /// What it looked at.
    pub origin: SearchOrigin,
    /// Whether a number has been given yet.
    pub(crate) has_number: bool,
    /// The number that every candidate holds, apart from floats, if this step gave one.
    pub(crate) number: Option<f64>,
    pub(crate) files: Vec<Searched>,
}

impl Search {
    /// The files that hold candidates. Only the bytes of candidates can be relied on.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &SearchedFile> {
        self.files.iter().map(|searched| &searched.file)
    }

    /// The parts of the first file that the next step needs.
    pub fn wanted(&self) -> Vec<Range<usize>> {
        self.files.first().map(Searched::wanted).unwrap_or_default()
    }

    /// Keeps the candidates that pass `test` in `later`, which has what each of [`Self::files`]
    /// has become. With no test, it only takes the new values.
    pub fn narrow(
        self,
        test: Option<Clue>,
        origin: SearchOrigin,
        later: Vec<Option<SearchedFile>>,
    ) -> Self {
        let number = if let Some(Clue::Is(shown)) = test { Some(shown.value) } else { None };
        // A limit or an amount leaves too much of memory for BCD to be read there.
        let is_numeric =
            matches!(test, Some(Clue::Within(_) | Clue::MovedBy(_) | Clue::ChangedBy(_)));
        let gives_number = number.is_some() || is_numeric && !origin.is_memory;
        let narrow = |(mut earlier, file): (Searched, Option<SearchedFile>)| {
            let file = file?;
            if gives_number && !self.has_number {
                earlier.add_decimal_lanes();
            }
            let Some(test) = test else { return Some(Searched { file, ..earlier }) };
            let still =
                if test.looks_back() { earlier.still_pages(&file.bytes) } else { Vec::new() };
            let change = TwoLooks { old: &earlier.file.bytes, new: &file.bytes, still: &still };
            let is_large = file.bytes.len() >= 1 << 20;
            let lanes = in_parallel(&earlier.lanes, is_large, |lane| lane.sift(test, change));
            earlier.matches.retain(|found| found.passes(test, change.old, change.new));
            Searched { file, lanes, ..earlier }.if_any_left()
        };
        let files = self.files.into_iter().zip(later).filter_map(narrow).collect();
        Self { origin, has_number: self.has_number || gives_number, number, files }
    }

    /// Keeps only `readings`, each with the index of its file.
    pub fn retain(&mut self, readings: &[(usize, StatReading)]) {
        let mut index = 0;
        self.sift_files(|searched| {
            for lane in &mut searched.lanes {
                let own = readings.iter().filter(|(file, r)| *file == index && r.kind == lane.kind);
                let mut places: Vec<_> =
                    own.map(|(_, reading)| reading.offset / lane.stride).collect();
                places.sort_unstable();
                lane.places = Bits::of(&places).into();
            }
            index += 1;
        });
    }

    /// Drops whatever starts before `offset`, which is a multiple of 256.
    pub fn leave_out_before(&mut self, offset: usize) {
        self.sift_files(|searched| {
            searched.matches.retain(|found| found.bytes.start >= offset);
            let earlier = searched.lanes.clone();
            for (index, lane) in earlier.iter().enumerate() {
                let twin = earlier[..index]
                    .iter()
                    .position(|other| Arc::ptr_eq(&other.places, &lane.places));
                searched.lanes[index].places = match twin {
                    Some(twin) => searched.lanes[twin].places.clone(),
                    None => lane.places.without_first(offset / lane.stride / 64).into(),
                };
            }
        });
    }

    /// Lets `sift` thin out each file in turn, and drops those that it leaves with nothing.
    fn sift_files(&mut self, mut sift: impl FnMut(&mut Searched)) {
        for mut searched in std::mem::take(&mut self.files) {
            sift(&mut searched);
            self.files.extend(searched.if_any_left());
        }
    }
}

/// Does `work` on each item, on a thread of its own if that `is_worth_it`.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    is_worth_it: bool,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    // A web page has no threads.
    if !is_worth_it || cfg!(target_family = "wasm") {
        return items.iter().map(work).collect();
    }
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the work does not panic")).collect()
    })
}
