//! Decisions are recorded first, so that their probabilities can start where they will end up.

use super::dictionary::Dictionary;
use crate::codec::range::{PRECISION, SMALLEST_RANGE, adapt, prior};
use crate::codec::{CONTEXTS, Coder, Escapes};
use alloc::{string::String, vec, vec::Vec};
use foldhash::HashMap;

/// Bits that a starting probability must save to be worth storing.
const WORTHWHILE_BITS: u64 = 8;

/// A context, and below it the bit.
type Decision = u16;
const _: () = assert!(2 * CONTEXTS <= Decision::MAX as usize);

pub struct Recorder<'a> {
    dictionary: &'a Dictionary<'a>,
    own_tokens: HashMap<String, u32>,
    logged: HashMap<(Escapes, u32), usize>,
    decisions: Vec<Decision>,
}

impl<'a> Recorder<'a> {
    pub fn new(dictionary: &'a Dictionary<'a>) -> Self {
        Self {
            dictionary,
            own_tokens: HashMap::default(),
            logged: HashMap::default(),
            decisions: Vec::new(),
        }
    }

    pub fn finish(self) -> Vec<Decision> {
        self.decisions
    }
}

impl Coder for Recorder<'_> {
    const READS: bool = false;

    #[inline]
    fn bit(&mut self, context: usize, bit: bool) -> bool {
        self.decisions.push((2 * context) as Decision | Decision::from(bit));
        bit
    }

    fn raw(&mut self, count: u32, value: u32) -> u32 {
        self.decisions.extend((0..count).rev().map(|place| (value >> place & 1) as Decision));
        value & !u32::MAX.unbounded_shl(count)
    }

    fn token(&mut self, word: &str, fresh: u32) -> u32 {
        let known = self.dictionary.tokens.get(word).or_else(|| self.own_tokens.get(word));
        known.copied().unwrap_or_else(|| *self.own_tokens.entry(word.into()).or_insert(fresh))
    }

    fn rank(&self, value: u32) -> Option<u32> {
        self.dictionary.ranks.get(&value).copied()
    }

    fn relog(&mut self, log: Escapes, item: u32, place: usize) -> Option<usize> {
        self.logged.insert((log, item), place)
    }
}

/// The stored starting probability of each context. Integers keep it the same on every machine.
pub fn train(blocks: &[Vec<Decision>]) -> Vec<u8> {
    let mut counts = vec![0_u64; 2 * CONTEXTS];
    for &decision in blocks.iter().flatten() {
        counts[usize::from(decision)] += 1;
    }
    // What a 0 and a 1 cost under each prior, in 32nds of a bit.
    let cost = |chance: u16| {
        let whole = chance.ilog2();
        let fraction = (0..5).fold((0, u64::from(chance) << (31 - whole)), |(bits, x), _| {
            let square = (x * x) >> 31;
            (2 * bits + (square >> 32), square >> (square >> 32))
        });
        32 * u64::from(PRECISION - whole) - fraction.0
    };
    let costs: Vec<_> =
        (0..50).map(|byte| [prior(byte), (1 << PRECISION) - prior(byte)].map(cost)).collect();
    let best = |&[zeros, ones]: &[u64; 2]| {
        let total = |&byte: &u8| {
            let [zero, one] = costs[usize::from(byte)];
            zeros * zero + ones * one + 32 * WORTHWHILE_BITS * u64::from(byte > 0)
        };
        if zeros + ones > WORTHWHILE_BITS { (0..50).min_by_key(total).unwrap_or(0) } else { 0 }
    };
    counts.as_chunks().0.iter().map(best).collect()
}

pub fn encode(decisions: &[Decision], priors: &[u8]) -> Vec<u8> {
    let mut probabilities: Vec<_> = priors.iter().map(|&byte| prior(byte)).collect();
    let mut bytes = Vec::<u8>::new();
    let mut low = 0_u32;
    let mut range = u32::MAX;
    for &decision in decisions {
        let context = usize::from(decision / 2);
        let bit = decision % 2 == 1;
        let probability = &mut probabilities[context];
        let bound =
            if context == 0 { range >> 1 } else { (range >> PRECISION) * u32::from(*probability) };
        adapt(probability, context, bit);
        let carry;
        (low, carry) = low.overflowing_add(if bit { bound } else { 0 });
        range = if bit { range - bound } else { bound };
        if carry {
            for byte in bytes.iter_mut().rev() {
                *byte = byte.wrapping_add(1);
                if *byte != 0 {
                    break;
                }
            }
        }
        while range < SMALLEST_RANGE {
            bytes.push((low >> 24) as u8);
            low <<= 8;
            range <<= 8;
        }
    }
    bytes.extend(low.to_be_bytes());
    bytes
}
