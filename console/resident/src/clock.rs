//! Keeping to one pass in a frame, whatever the passes come from.

use ps2cheat_abi::CYCLES_PER_SECOND;

/// For each stand-in, how many frames it has seen go by without a vblank's pass. That pass clears
/// them all with one store.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Silence {
    /// For the handler on the other vblank line.
    pub other_line: u8,
    pub alarm: u8,
    /// For the master code's call. The alarm's pass clears this one too.
    pub call: u8,
}

impl Silence {
    /// Before the first vblank: either line and the alarm may begin at once.
    pub const AT_FIRST: Self = Self { other_line: 1, alarm: 1, call: 0 };
    /// Frames without a pass after which the call takes over.
    const PATIENCE: u8 = 3;

    /// Counts a frame that the call has seen. True if it is to run the pass.
    pub fn is_left_to_call(&mut self) -> bool {
        if self.call < Self::PATIENCE {
            self.call += 1;
            return false;
        }
        true
    }
}

/// Cycles in a frame, rounded down.
pub const fn frame_cycles(is_pal: bool) -> u32 {
    if is_pal { CYCLES_PER_SECOND / 50 } else { CYCLES_PER_SECOND / 60 }
}

/// Allows one pass for each frame's worth of time, to a call that a game makes at any rate it likes.
pub struct Pacer {
    last: u32,
    due: u32,
}

impl Pacer {
    pub fn is_due(&mut self, now: u32, frame: u32) -> bool {
        // Some games set Count back to zero in each frame.
        let restarted = now.wrapping_sub(core::mem::replace(&mut self.last, now)).cast_signed() < 0;
        let lateness = now.wrapping_sub(self.due);
        if !restarted && (1..=frame).contains(&lateness.wrapping_neg()) {
            return false;
        }
        // Up to half a frame of lateness is made good, so that jitter loses no pass.
        self.due = now.wrapping_sub(lateness.min(frame / 2)).wrapping_add(frame);
        true
    }
}
