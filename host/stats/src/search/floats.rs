//! Looking for the floats that a game could show as one number, at 64 offsets at once.

use super::probe::WINDOW;
use super::test::PLAUSIBLE;
use crate::Shown;
use wide::bytemuck::cast;
use wide::{i32x4, u8x16};

const SIGN: i32 = i32::MIN;

/// Floats of one sign are in the order of their bits, so those wanted are one range of integers.
/// Around zero they are that with either sign, and zero itself.
pub struct Floats {
    is_around_zero: bool,
    /// Added to the bits, this moves the range to the very bottom of the signed integers.
    shift: i32x4,
    /// Where it then ends.
    end: i32x4,
}

impl Floats {
    pub fn new(shown: Shown) -> Self {
        let size = Shown { value: shown.value.abs(), ..shown };
        let fits = |bits: &u32| size.rounds_from(f32::from_bits(*bits).into());
        let [least, most] = [PLAUSIBLE.start(), PLAUSIBLE.end()].map(|end| end.to_bits());
        // Rounding puts a bound at most a step outside the range.
        let bound = |value: f64| (value.max(0.0) as f32).to_bits().clamp(least, most);
        let outer = bound(size.value - size.unit)..=bound(size.value + size.unit);
        let first = outer.clone().take(3).find(fits);
        let last = outer.rev().take(3).find(fits);
        let (first, count) =
            first.zip(last).map_or((0, 0), |(first, last)| (first, last + 1 - first));
        let sign = if shown.value < 0.0 { SIGN } else { 0 };
        Self {
            is_around_zero: shown.value == 0.0,
            shift: i32x4::splat(i32::MIN.wrapping_sub(first as i32 | sign)),
            end: i32x4::splat(i32::MIN + count as i32),
        }
    }

    /// A bit for each of the first 64 offsets of `window` that has such a float.
    #[inline(always)]
    pub fn hits(&self, window: &[u8; WINDOW]) -> u64 {
        let is_in_range = |bits: i32x4| (bits + self.shift).simd_lt(self.end);
        if self.is_around_zero {
            gather(window, |bits| {
                let size = bits & i32x4::splat(!SIGN);
                is_in_range(size) | size.simd_eq(i32x4::ZERO)
            })
        } else {
            gather(window, is_in_range)
        }
    }
}

/// Tests four floats at a time. Each verdict is kept in the byte at which its float starts.
#[inline(always)]
fn gather(window: &[u8; WINDOW], passes: impl Fn(i32x4) -> i32x4) -> u64 {
    let mut word = 0;
    for part in (0..64).step_by(16) {
        let mut verdicts = i32x4::ZERO;
        for phase in 0..4 {
            let bytes: [u8; 16] = *window[part + phase..].first_chunk().unwrap_or(&[0; 16]);
            verdicts |= passes(cast(bytes)) & i32x4::splat(0xFF << (8 * phase));
        }
        word |= u64::from(cast::<_, u8x16>(verdicts).to_bitmask()) << part;
    }
    word
}
