//! Keeping to one pass in a frame, when passes come from a master code's call.

use ps2cheat_abi::CYCLES_PER_SECOND;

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
