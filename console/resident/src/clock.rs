//! Pacing passes that come from a master code's call, which a game makes at any rate it likes.

use ps2cheat_abi::CYCLES_PER_SECOND;

/// Frames without a vblank interrupt after which the call takes over.
const PATIENCE: u32 = 3;

/// Cycles in a frame, rounded down.
pub const fn frame_cycles(is_pal: bool) -> u32 {
    if is_pal { CYCLES_PER_SECOND / 50 } else { CYCLES_PER_SECOND / 60 }
}

/// Whether the vblank handler, last run at `heartbeat`, has stopped.
pub fn has_stalled(heartbeat: &mut u32, now: u32) -> bool {
    const LIMIT: u32 = PATIENCE * frame_cycles(true);
    let stalled = now.wrapping_sub(*heartbeat).cast_signed() > LIMIT.cast_signed();
    if stalled {
        // Drag it along, or it would look recent again when Count wraps.
        *heartbeat = now.wrapping_sub(LIMIT + 1);
    }
    stalled
}

/// Allows one pass for each frame's worth of time.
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
