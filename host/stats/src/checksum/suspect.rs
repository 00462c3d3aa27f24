//! Bytes that change from one save to the next as a checksum would.

use super::method::{SumMethod, number};
use super::{EDGE, SaveChecksum, counterpart, magnitude};
use crate::search::is_plausible;
use crate::{Order, SearchedFile};
use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

/// The lengths of hashes, from 64 bits to SHA-256.
const HASH_LENGTHS: RangeInclusive<usize> = 7..=32;
/// With more than this many, the file has random numbers or packed data.
const MOST_IN_A_FILE: usize = 16;

/// Bytes that may be a checksum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    /// The index of their file in the save.
    pub file: usize,
    /// Where they are.
    pub bytes: Range<usize>,
}

/// What looks like a checksum, other than the `known` ones, between `save` and the latest of the
/// `earlier` ones that differs. Counters, clocks and floats change less wildly than that.
pub fn suspects(
    save: &[SearchedFile],
    earlier: &[Vec<SearchedFile>],
    known: &[SaveChecksum],
) -> Vec<Suspect> {
    let differs = |then: &&Vec<SearchedFile>| {
        counterpart(then, save, 0).is_some_and(|old| *old != *save[0].bytes)
    };
    let Some(then) = earlier.iter().rev().find(differs) else { return Vec::new() };
    let growth = |unit| {
        let [old, new] = [&then[0], &save[0]]
            .map(|file| SumMethod::Sum(unit).compute(&file.bytes, Order::Little));
        new.wrapping_sub(old)
    };
    let growths = [1, 2, 4].map(|unit| (unit, growth(unit)));
    let flips = [2, 4].map(|unit| {
        let [old, new] = [&then[0], &save[0]]
            .map(|file| SumMethod::Xor(unit).compute(&file.bytes, Order::Little));
        (unit, old ^ new)
    });
    let places: Vec<_> = known.iter().flat_map(|checksum| checksum.places(save)).collect();
    let mut found = Vec::new();
    for (file, now) in save.iter().enumerate() {
        let Some(old) = counterpart(then, save, file) else { continue };
        let new = &now.bytes[..];
        let runs = changed_runs(old, new);
        let mut own = Vec::new();
        for run in &runs {
            let bytes = widened(run, new.len());
            let change = FieldChange { old: &old[bytes.clone()], new: &new[bytes.clone()] };
            let is_at_edge = bytes.start < EDGE || bytes.end + EDGE > new.len();
            let is_copy = || {
                let mut others = runs
                    .iter()
                    .filter(|other| *other != run)
                    .map(|other| widened(other, new.len()));
                others.any(|other| new[other] == *change.new)
            };
            let follows_a_sum = || {
                let mut sums = growths.iter();
                let own_flips = if file == 0 { 0 } else { change.flips() };
                known.is_empty()
                    && (sums.any(|&(unit, growth)| change.follows(unit, growth, file == 0))
                        || flips.contains(&(bytes.len(), own_flips)))
                    && !is_copy()
            };
            let is_suspect = match bytes.len() {
                2 => is_at_edge && (change.is_wild() || follows_a_sum()),
                4 => change.is_wild() && !change.is_of_floats() || is_at_edge && follows_a_sum(),
                length => HASH_LENGTHS.contains(&length) && is_at_edge && change.is_of_hashes(),
            };
            if is_suspect && !places.iter().any(|place| place.field_overlaps(file, run)) {
                own.push(Suspect { file, bytes });
            }
        }
        if own.len() <= MOST_IN_A_FILE {
            found.extend(own);
        }
    }
    found
}

/// The runs of bytes that differ. One byte that happens to stay does not end a run.
fn changed_runs(old: &[u8], new: &[u8]) -> Vec<Range<usize>> {
    let mut runs = Vec::<Range<usize>>::new();
    for at in (0..new.len()).filter(|&at| old[at] != new[at]) {
        match runs.last_mut() {
            Some(run) if at <= run.end + 1 => run.end = at + 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// The aligned halfword or word that `run` lies in, if there is one.
fn widened(run: &Range<usize>, length: usize) -> Range<usize> {
    let around = [2, 4].map(|size| run.start / size * size..run.start / size * size + size);
    let holds_it = |unit: &Range<usize>| run.end <= unit.end && unit.end <= length;
    around.into_iter().find(holds_it).unwrap_or(run.clone())
}

struct FieldChange<'a> {
    old: &'a [u8],
    new: &'a [u8],
}

impl FieldChange<'_> {
    fn step(&self, order: Order) -> u32 {
        let size = self.new.len();
        number(self.new, size, order).wrapping_sub(number(self.old, size, order))
    }

    /// The bits that have changed. An XOR over other bytes changes in the same ones as they do.
    fn flips(&self) -> u32 {
        let size = self.new.len();
        number(self.new, size, Order::Little) ^ number(self.old, size, Order::Little)
    }

    /// Whether it has jumped by a good part of all that it can hold, in both byte orders.
    fn is_wild(&self) -> bool {
        let size = self.new.len();
        let least = if size == 2 { 11 } else { 25 };
        [Order::Little, Order::Big].iter().all(|&order| magnitude(self.step(order), size) >= least)
    }

    fn is_of_floats(&self) -> bool {
        [self.old, self.new]
            .iter()
            .all(|bytes| is_plausible(f32::from_bits(number(bytes, 4, Order::Little))))
    }

    fn is_of_hashes(&self) -> bool {
        [self.old, self.new].iter().all(|bytes| {
            let different = HashSet::<&u8>::from_iter(*bytes).len();
            4 * different >= 3 * bytes.len() && !bytes.is_ascii()
        })
    }

    /// Whether it has moved as far as the sum of a file's other units, which with it, if it
    /// `is_summed`, has had this `growth`. That gives away a sum from an unknown starting value.
    fn follows(&self, unit: usize, growth: u32, is_summed: bool) -> bool {
        let size = self.new.len();
        let [old, new] =
            [self.old, self.new].map(|bytes| SumMethod::Sum(unit).compute(bytes, Order::Little));
        let rest = if is_summed { growth.wrapping_sub(new.wrapping_sub(old)) } else { growth };
        let step = self.step(Order::Little);
        // Two stats often both move by 1 or 2.
        magnitude(step, size) > 2
            && [rest, rest.wrapping_neg()].iter().any(|&rest| magnitude(step ^ rest, size) == 0)
    }
}
