//! The binary range coder.

use super::{Coder, contexts};
use alloc::vec::Vec;

/// Probabilities are of a 0, out of `1 << PRECISION`.
pub const PRECISION: u32 = 15;
/// A byte moves whenever the range falls below this.
pub const SMALLEST_RANGE: u32 = 1 << 24;

/// The probability that a stored byte stands for: each pair of steps is a third of a halving.
pub fn prior(byte: u8) -> u16 {
    let steps = usize::from(byte / 2).min(24);
    let lesser = [16384, 13004, 10321][steps % 3] >> (steps / 3);
    if byte.is_multiple_of(2) { lesser } else { (1 << PRECISION) - lesser }
}

/// Moves a probability towards the decision just made.
#[inline]
pub fn adapt(probability: &mut u16, context: usize, bit: bool) {
    let shift = if context < contexts::SLOW { 4 } else { 6 };
    if bit {
        *probability -= *probability >> shift;
    } else {
        *probability += ((1 << PRECISION) - *probability) >> shift;
    }
}

pub struct Decoder<'a> {
    bytes: core::slice::Iter<'a, u8>,
    range: u32,
    code: u32,
    probabilities: Vec<u16>,
}

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8], priors: &[u16]) -> Self {
        let mut bytes = bytes.iter();
        let code = (0..4).fold(0, |code, _| code << 8 | bytes.next().map_or(0, |&b| u32::from(b)));
        Self { bytes, range: u32::MAX, code, probabilities: priors.into() }
    }

    /// Takes the part of the range below `bound` or the part above it.
    #[inline(always)]
    fn split(&mut self, bound: u32) -> bool {
        let bit = self.code >= bound;
        if bit {
            self.code -= bound;
            self.range -= bound;
        } else {
            self.range = bound;
        }
        while self.range < SMALLEST_RANGE {
            self.code = self.code << 8 | self.bytes.next().map_or(0, |&byte| u32::from(byte));
            self.range <<= 8;
        }
        bit
    }
}

impl Coder for Decoder<'_> {
    const READS: bool = true;

    #[inline]
    fn bit(&mut self, context: usize, _: bool) -> bool {
        let bit = self.split((self.range >> PRECISION) * u32::from(self.probabilities[context]));
        adapt(&mut self.probabilities[context], context, bit);
        bit
    }

    fn raw(&mut self, count: u32, _: u32) -> u32 {
        (0..count).fold(0, |value, _| value << 1 | u32::from(self.split(self.range >> 1)))
    }
}
