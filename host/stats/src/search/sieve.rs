//! Applying a test to 64 places at a time.
//!
//! [`Clue::holds`] says what a test means. The rest gives the same answers in loops that the
//! compiler turns into vector instructions.

use super::bits::{Bits, ones};
use super::floats::Floats;
use super::probe::{Probes, WINDOW};
use super::test::{is_plausible, steps};
use super::{Clue, Lane};
use crate::{Encoding, Order, Shown};
use std::array;

/// Memory is compared in pieces of this size first, since most of it does not change.
pub const PAGE: usize = 1024;
/// A number is near zero up to this many of its last digit.
const NEAR_ZERO: f64 = 3.0;

/// The bytes of a file at the last look, and now.
#[derive(Clone, Copy)]
pub struct TwoLooks<'a> {
    pub old: &'a [u8],
    pub new: &'a [u8],
    /// The pages in which no number that starts there is different. It may be cut short.
    pub still: &'a [bool],
}

impl Lane {
    /// The places that pass `test`.
    pub fn sift(&self, test: Clue, change: TwoLooks) -> Self {
        use {Encoding::*, Order::*};
        let places = match (test, self.kind.encoding(), self.kind.order(), self.kind.size()) {
            (Clue::Is(shown), ..) => self.find(shown, change),
            (_, Unsigned, _, 1) => self.compare(test, change, u8::from_le_bytes),
            (_, Signed, _, 1) => self.compare(test, change, i8::from_le_bytes),
            (_, Unsigned, Little, 2) => self.compare(test, change, u16::from_le_bytes),
            (_, Signed, Little, 2) => self.compare(test, change, i16::from_le_bytes),
            (_, Unsigned, Big, 2) => self.compare(test, change, u16::from_be_bytes),
            (_, Signed, Big, 2) => self.compare(test, change, i16::from_be_bytes),
            (_, Unsigned, Little, _) => self.compare(test, change, u32::from_le_bytes),
            (_, Signed, Little, _) => self.compare(test, change, i32::from_le_bytes),
            (_, Unsigned, Big, _) => self.compare(test, change, u32::from_be_bytes),
            (_, Signed, Big, _) => self.compare(test, change, i32::from_be_bytes),
            (_, Float, ..) => self.compare(test, change, |bytes| {
                let float = f32::from_le_bytes(bytes);
                if is_plausible(float) { float } else { f32::NAN }
            }),
            (_, Bcd | Ascii, ..) => self.retain(test, change, |_, _| None),
        };
        Self { places: places.into(), ..*self }
    }

    /// Keeps what `quick` keeps of a word whose first place is at a given offset. Where it has
    /// no answer, each place is tested alone.
    #[inline]
    fn retain(
        &self,
        test: Clue,
        change: TwoLooks,
        quick: impl Fn(usize, u64) -> Option<u64>,
    ) -> Bits {
        let mut kept = Bits::default();
        self.places.each_word(|index, word| {
            let start = 64 * index * self.stride;
            let word =
                quick(start, word).unwrap_or_else(|| self.one_by_one(test, change, start, word));
            kept.push(index, word);
        });
        kept
    }

    fn one_by_one(&self, test: Clue, change: TwoLooks, start: usize, word: u64) -> u64 {
        let passes =
            |bit: &usize| test.holds(self.kind, change.old, change.new, start + bit * self.stride);
        ones(word).filter(passes).fold(0, |kept, bit| kept | 1 << bit)
    }

    fn compare<const N: usize, T: PartialOrd + Into<f64>>(
        &self,
        test: Clue,
        change: TwoLooks,
        read: impl Fn([u8; N]) -> T,
    ) -> Bits {
        let is_float = self.is_float();
        self.retain(test, change, |start, word| {
            if change.still.get(start / PAGE) == Some(&true) {
                return Some(if test == Clue::Unchanged { word } else { 0 });
            }
            let new = change.new.get(start..)?;
            let old = if test.looks_back() { change.old.get(start..)? } else { new };
            let passed = if self.stride == N {
                relate(
                    test,
                    is_float,
                    old.as_chunks().0.first_chunk()?,
                    new.as_chunks().0.first_chunk()?,
                    &read,
                )
            } else if self.stride == 1 && word.count_ones() > 4 {
                relate(
                    test,
                    is_float,
                    &overlapping(old.first_chunk()?),
                    &overlapping(new.first_chunk()?),
                    &read,
                )
            } else {
                return None;
            };
            Some(word & passed)
        })
    }

    fn find(&self, shown: Shown, change: TwoLooks) -> Bits {
        let Some(probes) = Probes::new(self.kind, shown) else { return Bits::default() };
        if !self.is_float() {
            return self.find_by(shown, change, |window| probes.hits(window));
        }
        let floats = Floats::new(shown);
        // Near zero, the floats that fit are of so many sizes that no byte rules much out.
        if shown.value.abs() <= NEAR_ZERO * shown.unit {
            return self.find_by(shown, change, |window| floats.hits(window));
        }
        self.find_by(
            shown,
            change,
            |window| if probes.hits(window) == 0 { 0 } else { floats.hits(window) },
        )
    }

    /// Keeps the places among `hits`, which has a bit for each of a window's first 64 offsets.
    #[inline]
    fn find_by(&self, shown: Shown, change: TwoLooks, hits: impl Fn(&[u8; WINDOW]) -> u64) -> Bits {
        let hits_from = |start: usize| Some(hits(change.new.get(start..)?.first_chunk()?));
        self.retain(Clue::Is(shown), change, |start, word| {
            let found = match self.stride {
                1 => hits_from(start)?,
                stride => (0..stride).try_fold(0, |found, part| {
                    let aligned = hits_from(start + 64 * part)? & (u64::MAX / ((1 << stride) - 1));
                    let place = |bit| (64 * part + bit) >> stride.trailing_zeros();
                    Some(ones(aligned).fold(found, |found, bit| found | 1 << place(bit)))
                })?,
            };
            Some(word & found)
        })
    }
}

#[inline(always)]
fn overlapping<const N: usize>(window: &[u8; WINDOW]) -> [[u8; N]; 64] {
    array::from_fn(|place| array::from_fn(|byte| window[place + byte]))
}

#[inline(always)]
fn relate<const N: usize, T: PartialOrd + Into<f64>>(
    test: Clue,
    is_float: bool,
    old: &[[u8; N]; 64],
    new: &[[u8; N]; 64],
    read: impl Fn([u8; N]) -> T,
) -> u64 {
    let less = |a: &[[u8; N]; 64], b: &[[u8; N]; 64]| {
        pack(array::from_fn(|i| u8::from(read(a[i]) < read(b[i]))))
    };
    let value = |bytes| -> f64 { read(bytes).into() };
    let step = |i: usize| value(new[i]) - value(old[i]);
    match test {
        Clue::Within(bounds) => pack(array::from_fn(|i| u8::from(bounds.contains(value(new[i]))))),
        Clue::MovedBy(amount) => {
            let steps = steps(amount, is_float);
            pack(array::from_fn(|i| u8::from(steps.contains(step(i)))))
        }
        Clue::ChangedBy(amount) => {
            let steps = steps(amount, is_float);
            pack(array::from_fn(|i| u8::from(steps.contains(step(i).abs()))))
        }
        Clue::Increased => less(old, new),
        Clue::Decreased => less(new, old),
        // Unlike `!=`, this is false for a float that is no number.
        Clue::Changed => less(old, new) | less(new, old),
        _ => pack(array::from_fn(|i| u8::from(read(old[i]) == read(new[i])))),
    }
}

/// Turns 64 zeros and ones into a word. One product gathers eight of them in its top byte.
#[inline(always)]
fn pack(flags: [u8; 64]) -> u64 {
    flags.as_chunks().0.iter().rev().fold(0, |word, &eight| {
        word << 8 | u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
