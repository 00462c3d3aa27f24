//! Applying a test to 64 places at a time.
//!
//! [`Test::holds`] says what a test means. The rest gives the same answers in loops that the
//! compiler turns into vector instructions.

use super::bits::{Bits, ones};
use super::{Lane, Test};
use crate::{Encoding, Kind, Order, Shown};
use std::array;

/// Memory is compared in pieces of this size first, since most of it does not change.
pub const PAGE: usize = 1024;
/// The bytes that 64 consecutive places of any type cover.
const WINDOW: usize = 64 + Kind::LONGEST;

/// The bytes of a file at the last look, and now.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub old: &'a [u8],
    pub new: &'a [u8],
    /// The pages in which no number that starts there is different. It may be cut short.
    pub still: &'a [bool],
}

/// Whether a game might keep such a float. This rules out small integers and most other data.
fn is_plausible(float: f32) -> bool {
    (float == 0.0) | (1e-4..=1e12).contains(&float.abs())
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
        Self { places, ..*self }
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
            let (old, new) = (change.old.get(start..)?, change.new.get(start..)?);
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
        let Some(probes) = Probe::all(self.kind, shown) else { return Bits::default() };
        let pair = [probes[0], probes[1 % probes.len()]];
        let block = |start: usize| {
            let window = change.new.get(start..)?.first_chunk()?;
            let found = Probe::hits(pair, window);
            let rest = probes.iter().skip(2).take_while(|_| found != 0);
            Some(rest.fold(found, |found, &probe| found & Probe::hits([probe], window)))
        };
        let test = Test::Is(shown);
        self.retain(test, change, |start, word| {
            let found = match self.stride {
                1 => block(start)?,
                stride => (0..stride).try_fold(0, |found, part| {
                    let aligned = block(start + 64 * part)? & (u64::MAX / ((1 << stride) - 1));
                    let place = |bit| (64 * part + bit) >> stride.trailing_zeros();
                    Some(ones(aligned).fold(found, |found, bit| found | 1 << place(bit)))
                })?,
            };
            Some(match word & found {
                rough @ 1.. if self.kind.encoding() == Encoding::Float => {
                    self.one_by_one(test, change, start, rough)
                }
                exact => exact,
            })
        })
    }
}

/// Bits that one byte of a wanted number has.
#[derive(Clone, Copy)]
struct Probe {
    offset: usize,
    mask: u8,
    value: u8,
}

impl Probe {
    /// One for each byte, the most telling first. For a float they let more through than is right.
    fn all(kind: Kind, shown: Shown) -> Option<Vec<Self>> {
        let mut bytes = kind.encode(shown.value)?;
        let mut masks = vec![u8::MAX; bytes.len()];
        if kind.encoding() == Encoding::Float {
            let [low, high] =
                [-shown.unit, shown.unit].map(|by| ((shown.value + by) as f32).to_bits());
            let shared = !u32::MAX.unbounded_shr((low ^ high).leading_zeros());
            (bytes, masks) = ((low & shared).to_le_bytes().into(), shared.to_le_bytes().into());
        }
        let probe = |offset| Self { offset, mask: masks[offset], value: bytes[offset] };
        let mut probes: Vec<_> = (0..bytes.len()).map(probe).collect();
        probes.sort_by_key(|probe| (probe.mask.count_zeros(), matches!(probe.value, 0 | 0xFF)));
        Some(probes)
    }

    #[inline(always)]
    fn hits<const N: usize>(probes: [Self; N], window: &[u8; WINDOW]) -> u64 {
        let mut hits = [1; 64];
        for probe in probes {
            let bytes = &window[probe.offset.min(Kind::LONGEST)..][..64];
            for (hit, byte) in hits.iter_mut().zip(bytes) {
                *hit &= u8::from(byte & probe.mask == probe.value);
            }
        }
        if hits.iter().fold(0, |any, hit| any | hit) == 0 { 0 } else { pack(hits) }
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
