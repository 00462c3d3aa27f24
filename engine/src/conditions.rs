//! Which cheats may run, and where pointers may lead.

use crate::{LOW_MEMORY, Programs, RAM_SIZE, Switches, WRITABLE};
use core::ops::Range;

/// What decides, from outside the plan, whether a cheat runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// Switches that the player has turned off.
    pub off: Switches,
    /// The programs that are not running.
    pub absent: Programs,
    /// What a loader occupies of [`LOW_MEMORY`].
    pub taken: Range<u32>,
}

impl Conditions {
    /// Whether a gate's `mask` names a switch that is off or a program that is not running.
    #[inline(always)]
    pub(crate) fn closes(&self, mask: u32) -> bool {
        mask & (self.absent.0 | u32::from(self.off.0)) != 0
    }

    pub(crate) fn is_taken(&self, start: u32, end: u32) -> bool {
        start < self.taken.end && self.taken.start < end
    }

    /// Where a pointer to a word leads in main memory, if a code may go there.
    #[inline(always)]
    pub(crate) fn admit(&self, pointer: u32) -> Option<u32> {
        match (LOW_MEMORY.end..RAM_SIZE).contains(&pointer) {
            true => Some(pointer),
            false => self.admit_unusual(pointer),
        }
    }

    #[cold]
    #[inline(never)]
    fn admit_unusual(&self, pointer: u32) -> Option<u32> {
        /// The top digits that name main memory: cached, uncached, accelerated and the kernel's.
        const ALIASES: u32 = 1 << 0 | 1 << 2 | 1 << 3 | 1 << 8;
        let address = pointer & 0x0FFF_FFFF;
        let is_ram = ALIASES >> (pointer >> 28) & 1 != 0 && WRITABLE.contains(&address);
        (is_ram && !self.taken.contains(&address)).then_some(address)
    }
}
