//! Looking for one number at 64 offsets at once.

use super::test::PLAUSIBLE;
use crate::{Encoding, Shown, StatKind};
use wide::u8x16;

/// The bytes that 64 consecutive places of any type cover.
pub const WINDOW: usize = 64 + StatKind::LONGEST;

/// The values that one byte of a wanted number can have.
#[derive(Clone, Copy)]
struct ByteProbe {
    offset: usize,
    least: u8x16,
    spread: u8x16,
}

/// A probe for each byte of a number. For a float they let more through than is right.
pub struct Probes {
    /// The two that rule out the most.
    pair: [ByteProbe; 2],
    rest: Vec<ByteProbe>,
}

impl Probes {
    /// None if `kind` cannot hold the number.
    pub fn new(kind: StatKind, shown: Shown) -> Option<Self> {
        let exact = kind.encode(shown.value)?.into_iter().map(|byte| (byte, 0));
        let mut bytes: Vec<_> = match kind.encoding() {
            Encoding::Float => float_bytes(shown).into_iter().enumerate().skip(2).collect(),
            _ => exact.enumerate().collect(),
        };
        bytes.sort_by_key(|&(_, (least, spread))| (spread, matches!(least, 0 | 0xFF)));
        let probe = |(offset, (least, spread))| ByteProbe {
            offset,
            least: u8x16::splat(least),
            spread: u8x16::splat(spread),
        };
        let probes: Vec<_> = bytes.into_iter().map(probe).collect();
        Some(Self {
            pair: [probes[0], probes[1 % probes.len()]],
            rest: probes.into_iter().skip(2).collect(),
        })
    }

    /// A bit for each of the first 64 offsets of `window` that passes.
    #[inline(always)]
    pub fn hits(&self, window: &[u8; WINDOW]) -> u64 {
        match hits(&self.pair, window) {
            0 => 0,
            found => self.rest.iter().fold(found, |found, &probe| found & hits(&[probe], window)),
        }
    }
}

/// The least value of each byte of a float that is shown so, and how far above that it can be.
fn float_bytes(shown: Shown) -> [(u8, u8); 4] {
    let mut bytes = [(0, u8::MAX); 4];
    if shown.value.abs() >= shown.unit {
        let size = |by: f64| ((shown.value.abs() + by) as f32).max(*PLAUSIBLE.start());
        let [low, high] =
            [-shown.unit, shown.unit].map(|by| size(by).copysign(shown.value as f32).to_le_bytes());
        bytes[3] = (low[3], high[3] - low[3]);
        if low[3] == high[3] {
            bytes[2] = (low[2], high[2] - low[2]);
        }
    }
    bytes
}

#[inline(always)]
fn hits<const N: usize>(probes: &[ByteProbe; N], window: &[u8; WINDOW]) -> u64 {
    let mut word = 0;
    for part in (0..64).step_by(16) {
        let excess = probes.iter().fold(u8x16::ZERO, |excess, probe| {
            let bytes = window[probe.offset.min(StatKind::LONGEST) + part..].first_chunk();
            excess
                | (u8x16::from(*bytes.unwrap_or(&[0; 16])) - probe.least)
                    .saturating_sub(probe.spread)
        });
        word |= u64::from(excess.simd_eq(u8x16::ZERO).to_bitmask()) << part;
    }
    word
}
