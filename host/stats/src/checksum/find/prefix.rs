//! A method's result for any range of a file, in constant time.
//!
//! Sums subtract. A CRC is the remainder of a polynomial, so the state after a range is the state of
//! the file's prefix there, corrected by what the range began with, times a power of x.

use crate::Order;
use crate::checksum::method::{CrcParameters, SumMethod, folded, number};
use std::ops::Range;

/// A CRC's tables have an entry for every so many bytes, which keeps them at twice the file's size.
const STEP: usize = 4;

pub enum Prefixes<'a> {
    /// With the logarithm of the unit's size.
    Sums(Vec<u32>, u32),
    Xors(Vec<u32>, u32),
    /// Sums of halfwords.
    Folded(Vec<u32>),
    Crc(Box<Remainders<'a>>),
}

/// A checksum's own field, where that lies within its range.
#[derive(Clone, Copy)]
pub struct Hole {
    pub start: usize,
    pub end: usize,
    pub is_skipped: bool,
}

impl<'a> Prefixes<'a> {
    pub fn new(method: SumMethod, order: Order, bytes: &'a [u8]) -> Self {
        let unit = method.unit();
        let running = |join: fn(u32, u32) -> u32| {
            let mut all = Vec::with_capacity(bytes.len() / unit + 2);
            all.push(0);
            for piece in bytes.chunks(unit) {
                all.push(join(all[all.len() - 1], number(piece, unit, order)));
            }
            all
        };
        match method {
            SumMethod::Sum(_) => Self::Sums(running(u32::wrapping_add), unit.ilog2()),
            SumMethod::Folded => Self::Folded(running(u32::wrapping_add)),
            SumMethod::Xor(_) => Self::Xors(running(|all, unit| all ^ unit), unit.ilog2()),
            SumMethod::Crc16(_) | SumMethod::Crc32(_) | SumMethod::Declared(_) => {
                let crc = method.parameters().expect("every CRC has them");
                Self::Crc(Remainders::new(crc, bytes).into())
            }
        }
    }

    /// The result for `range`. All bounds must be multiples of the unit, or the file's end.
    #[inline(always)]
    pub fn result(&self, range: Range<usize>, hole: Option<Hole>) -> u32 {
        let Range { start, end } = range;
        let (gap_start, gap_end) = hole.map_or((end, end), |hole| (hole.start, hole.end));
        let at = |all: &[u32], shift: u32| {
            [start, gap_start, gap_end, end].map(|bound| all[(bound + (1 << shift) - 1) >> shift])
        };
        let sum = |all: &[u32], shift: u32| {
            let [start, gap_start, gap_end, end] = at(all, shift);
            end.wrapping_sub(start).wrapping_sub(gap_end.wrapping_sub(gap_start))
        };
        match self {
            Self::Sums(all, shift) => sum(all, *shift),
            Self::Folded(all) => folded(sum(all, 1)),
            Self::Xors(all, shift) => at(all, *shift).iter().fold(0, |all, bound| all ^ bound),
            Self::Crc(crc) => {
                let mut state = crc.advance(crc.initial, start, gap_start);
                if let Some(hole) = hole {
                    if !hole.is_skipped {
                        state = crc.product(state, crc.power(gap_end - gap_start));
                    }
                    state = crc.advance(state, gap_end, end);
                }
                crc.finish(state)
            }
        }
    }
}

/// A state has its highest term in bit 31, whatever the CRC's width and its order of bits.
pub struct Remainders<'a> {
    bytes: &'a [u8],
    /// The remainder of each byte times x³², x⁴⁰, x⁴⁸ and x⁵⁶.
    tables: [[u32; 256]; 4],
    /// The state after each [`STEP`] of the file, from a state of zero.
    states: Vec<u32>,
    /// The remainder of x⁸ⁿ, for each [`STEP`] of n.
    powers: Vec<u32>,
    initial: u32,
    spare_bits: u32,
    is_reflected: bool,
    final_xor: u32,
}

impl<'a> Remainders<'a> {
    fn new(crc: CrcParameters, bytes: &'a [u8]) -> Self {
        let CrcParameters { width, polynomial, initial, final_xor, is_reflected } = crc;
        let spare_bits = 32 - width;
        let times_x = |state: u32, _| state << 1 ^ ((state >> 31) * (polynomial << spare_bits));
        let first: [u32; 256] =
            std::array::from_fn(|byte| (0..8).fold((byte as u32) << 24, times_x));
        let step =
            |state: u32, byte: u8| state << 8 ^ first[usize::from((state >> 24) as u8 ^ byte)];
        let mut tables = [first; 4];
        for index in 1..tables.len() {
            tables[index] = tables[index - 1].map(|state| step(state, 0));
        }
        let initial = initial << spare_bits;
        let mut own = Self {
            bytes,
            tables,
            states: vec![0; bytes.len() / STEP + 1],
            powers: vec![1; bytes.len() / STEP + 1],
            initial,
            spare_bits,
            is_reflected,
            final_xor,
        };
        for (index, piece) in bytes.chunks_exact(STEP).enumerate() {
            own.states[index + 1] = own.fed(own.states[index], piece);
            own.powers[index + 1] = own.fed(own.powers[index], &[0; STEP]);
        }
        own
    }

    /// What a few `bytes` make of `state`.
    #[inline(always)]
    fn fed(&self, mut state: u32, bytes: &[u8]) -> u32 {
        for &byte in bytes {
            let byte = if self.is_reflected { byte.reverse_bits() } else { byte };
            state = state << 8 ^ self.tables[0][usize::from((state >> 24) as u8 ^ byte)];
        }
        state
    }

    /// The state after the bytes up to `end`, from a state of zero.
    #[inline(always)]
    fn state(&self, end: usize) -> u32 {
        self.fed(self.states[end / STEP], &self.bytes[end - end % STEP..end])
    }

    /// The remainder of x to the power of the bits in `length` bytes.
    #[inline(always)]
    fn power(&self, length: usize) -> u32 {
        self.fed(self.powers[length / STEP], &[0; STEP][..length % STEP])
    }

    /// What the bytes from `start` up to `end` make of `state`.
    #[inline(always)]
    fn advance(&self, state: u32, start: usize, end: usize) -> u32 {
        self.state(end) ^ self.product(self.state(start) ^ state, self.power(end - start))
    }

    #[inline(always)]
    fn product(&self, one: u32, other: u32) -> u32 {
        // With only every fourth bit of each factor, no carry reaches a bit that counts.
        const EVERY_FOURTH: u64 = 0x1111_1111_1111_1111;
        let parts =
            |factor: u32| [0, 1, 2, 3].map(|phase| u64::from(factor) & EVERY_FOURTH << phase);
        let [ones, others] = [parts(one), parts(other)];
        let mut wide = 0;
        for phase in 0..4 {
            let terms =
                (0..4).fold(0, |all, own| all ^ (ones[own] * others[(phase + 4 - own) % 4]));
            wide |= terms & EVERY_FOURTH << phase;
        }
        let high = ((wide >> 32) as u32).to_le_bytes();
        (0..4).fold(wide as u32, |low, index| low ^ self.tables[index][usize::from(high[index])])
    }

    #[inline(always)]
    fn finish(&self, state: u32) -> u32 {
        let result =
            if self.is_reflected { state.reverse_bits() } else { state >> self.spare_bits };
        result ^ self.final_xor
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_method_gives_what_it_would_compute_from_the_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        let bytes: Vec<_> = (0..999).map(|_| random.u8(..)).collect();
        for (method, order) in SumMethod::all().flat_map(|m| [(m, Order::Little), (m, Order::Big)])
        {
            let prefixes = Prefixes::new(method, order, &bytes);
            let start = method.unit() * random.usize(..100);
            let gap = start + method.unit() * random.usize(..100);
            assert_eq!(prefixes.result(start..999, None), method.compute(&bytes[start..], order));
            for (is_skipped, filling) in [(true, &[][..]), (false, &[0; 4])] {
                let hole = Some(Hole { start: gap, end: gap + 4, is_skipped });
                let body = [&bytes[start..gap], filling, &bytes[gap + 4..900]].concat();
                assert_eq!(
                    prefixes.result(start..900, hole),
                    method.compute(&body, order),
                    "{method}"
                );
            }
        }
    }
}
