//! Sparing the operations that are not plain stores, while what they read stays the same.
//!
//! A pass that changes nothing depends only on the words that it read. While those keep their
//! values, another would change nothing either, so the quick check compares them in its place.

use crate::ram::Ram;
use ps2cheat_engine::{Conditions, Memory, PassOutcome, Runner, Width};

pub const MOST_READS: usize = 176;
/// Idle passes before one is traced, so that tracing costs little where values keep changing.
const PATIENCE: u8 = 4;

/// What an idle pass read. All zeros mean that none is known.
pub struct Trace {
    /// Addresses with their words.
    reads: [[u32; 2]; MOST_READS],
    /// May run past the room there is.
    count: usize,
    idle_passes: u8,
}

impl Trace {
    pub fn reads(&self) -> &[[u32; 2]] {
        self.reads.get(..self.count).unwrap_or_default()
    }

    pub fn forget(&mut self) {
        self.count = 0;
        self.idle_passes = 0;
    }

    /// Counts a pass that the quick check could not spare. True if it is time to trace one.
    #[inline(always)]
    pub fn is_due_after(&mut self, outcome: PassOutcome) -> bool {
        let idle = outcome == PassOutcome::Idle;
        self.idle_passes = if idle { self.idle_passes.wrapping_add(1) } else { 0 };
        self.idle_passes == PATIENCE
    }

    /// Repeats a pass that was idle, and notes what it reads.
    pub fn record(&mut self, mut runner: Runner, conditions: &Conditions) {
        self.count = 0;
        if runner.pass(self, conditions) != PassOutcome::Idle {
            self.count = 0;
        }
        // After too many reads, the next try comes only when the count wraps.
        if self.count <= MOST_READS {
            self.idle_passes = 0;
        }
    }
}

impl Memory for Trace {
    const NEEDS_SPEED: bool = false;

    #[inline(never)]
    fn load(&mut self, address: u32, width: Width) -> u32 {
        let word = Ram.load(address & !3, Width::Word);
        if let Some(read) = self.reads.get_mut(self.count) {
            *read = [address & !3, word];
        }
        self.count += 1;
        word >> (8 * (address & 3)) & width.mask()
    }

    #[inline(never)]
    fn store(&mut self, address: u32, width: Width, value: u32) {
        Ram.store(address, width, value);
    }
}
