//! Applying a test to 64 places at a time.
//!
//! [`Test::holds`] says what a test means. The rest gives the same answers in loops that the
//! compiler turns into vector instructions.

use super::bits::{Bits, ones};
use super::probe::{Probes, WINDOW};
use super::{Lane, Test};
use crate::{Encoding, Kind, Order, Shown};
use std::array;
use std::ops::RangeInclusive;

/// Memory is compared in pieces of this size first, since most of it does not change.
pub const PAGE: usize = 1024;
/// The sizes of the floats, other than zero, that a game might keep a stat in. This rules out small
/// integers and most other data.
pub const PLAUSIBLE: RangeInclusive<f32> = 1e-4..=1e12;

/// The bytes of a file at the last look, and now.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub old: &'a [u8],
    pub new: &'a [u8],
    /// The pages in which no number that starts there is different. It may be cut short.
    pub still: &'a [bool],
}

fn is_plausible(float: f32) -> bool {
    (float == 0.0) | PLAUSIBLE.contains(&float.abs())
}

impl Test {
    /// Whether the number of type `kind` at `offset` passes.
    pub fn holds(self, kind: Kind, old: &[u8], new: &[u8], offset: usize) -> bool {
        let is_float = kind.encoding() == Encoding::Float;
        let read =
            |bytes| kind.read(bytes, offset).filter(|&x| !is_float || is_plausible(x as f32));
        read(new).is_some_and(|now| match self {
            Self::Is(shown) if is_float => shown.rounds_from(now),
            Self::Is(shown) => shown.value == now,
            Self::Changed => read(old).is_some_and(|before| now != before),
            Self::Unchanged => read(old) == Some(now),
            Self::Increased => read(old).is_some_and(|before| now > before),
            Self::Decreased => read(old).is_some_and(|before| now < before),
        })
    }
}

impl Lane {
    /// The places that pass `test`.
    pub fn sift(&self, test: Test, change: Change) -> Self {
        use {Encoding::*, Order::*};
        let places = match (test, self.kind.encoding(), self.kind.order(), self.kind.size()) {
            (Test::Is(shown), ..) => self.find(shown, change),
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
        test: Test,
        change: Change,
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

    fn one_by_one(&self, test: Test, change: Change, start: usize, word: u64) -> u64 {
        let passes =
            |bit: &usize| test.holds(self.kind, change.old, change.new, start + bit * self.stride);
        ones(word).filter(passes).fold(0, |kept, bit| kept | 1 << bit)
    }

    fn compare<const N: usize, T: PartialOrd>(
        &self,
        test: Test,
        change: Change,
        read: impl Fn([u8; N]) -> T,
    ) -> Bits {
        self.retain(test, change, |start, word| {
            if change.still.get(start / PAGE) == Some(&true) {
                return Some(if test == Test::Unchanged { word } else { 0 });
            }
            let old = change.old.get(start..)?;
            let new = change.new.get(start..)?;
            let passed = if self.stride == N {
                relate(
                    test,
                    old.as_chunks().0.first_chunk()?,
                    new.as_chunks().0.first_chunk()?,
                    &read,
                )
            } else if self.stride == 1 && word.count_ones() > 4 {
                relate(
                    test,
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

    fn find(&self, shown: Shown, change: Change) -> Bits {
        let Some(probes) = Probes::new(self.kind, shown) else { return Bits::default() };
        let is_float = self.is_float();
        self.retain(Test::Is(shown), change, |start, word| {
            let found = match self.stride {
                1 => probes.hits(change.new, start)?,
                stride => (0..stride).try_fold(0, |found, part| {
                    let aligned = probes.hits(change.new, start + 64 * part)?
                        & (u64::MAX / ((1 << stride) - 1));
                    let place = |bit| (64 * part + bit) >> stride.trailing_zeros();
                    Some(ones(aligned).fold(found, |found, bit| found | 1 << place(bit)))
                })?,
            };
            if !is_float {
                return Some(word & found);
            }
            ones(word & found).try_fold(0, |kept, bit| {
                let float =
                    f32::from_le_bytes(*change.new[start + bit * self.stride..].first_chunk()?);
                Some(kept | u64::from(is_plausible(float) & shown.rounds_from(float.into())) << bit)
            })
        })
    }
}

#[inline(always)]
fn overlapping<const N: usize>(window: &[u8; WINDOW]) -> [[u8; N]; 64] {
    array::from_fn(|place| array::from_fn(|byte| window[place + byte]))
}

#[inline(always)]
fn relate<const N: usize, T: PartialOrd>(
    test: Test,
    old: &[[u8; N]; 64],
    new: &[[u8; N]; 64],
    read: impl Fn([u8; N]) -> T,
) -> u64 {
    let less = |a: &[[u8; N]; 64], b: &[[u8; N]; 64]| {
        pack(array::from_fn(|i| u8::from(read(a[i]) < read(b[i]))))
    };
    match test {
        Test::Increased => less(old, new),
        Test::Decreased => less(new, old),
        // Unlike `!=`, this is false for a float that is no number.
        Test::Changed => less(old, new) | less(new, old),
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
