//! One pass in each frame of a game that keeps both vblank interrupts masked, and polls.
//!
//! The GS says which field of an interlaced picture it shows. The first `FlushCache` or `SifSetDma` in a new
//! field runs the pass. The timer is set for just before the field's end, and rings only if neither has
//! come. A progressive picture has one field, so all its passes are the timer's.

use crate::kernel::{INTC_MASK, VBLANKS};
use crate::timer::{self, COMPARE, TimerOwner};
use crate::video::{NTSC_HALF_LINES, PAL_HALF_LINES, Video};
use ps2cheat_sys::register::gs_status;

/// The bit of the GS's status that tells the fields apart.
pub const FIELD: u32 = 1 << 13;
/// The value of [`Polling::wanted`] while no pass is to come from here.
pub const NEVER: u32 = u32::MAX;
/// Its value while passes come from the timer alone, and no call reads the GS's status.
const BY_TIMER: u32 = NEVER - 1;

/// Scan lines between two looks at something that the engine watches closely: about half a millisecond.
pub const LOOK_LINES: u16 = 8;
/// The most by which a look or a ring is late, with the game's alarms and its interrupts off in the way.
const LATE_LINES: u32 = 8;
/// Scan lines by which the ring precedes a look that would find the next field. Both may be late, and the game's
/// frame starts at the vblank, a few lines before the field changes.
const LEAD: u32 = LOOK_LINES as u32 + 2 * LATE_LINES + 8;

/// What is known of where the fields end.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Unknown,
    /// The timer looks for the end of the field [`Polling::sought`].
    Sought,
    /// It has seen that, and looks for the end of the next, which gives a field's length.
    Measured,
    Known,
    /// There is only one.
    Absent,
}

/// It must be [stopped](Self::stop) before any call comes to the engine.
pub struct Polling {
    /// Whether the game's mode allows it.
    pub is_allowed: bool,
    /// The field in which a call runs a pass, or [`NEVER`], or [`BY_TIMER`].
    pub wanted: u32,
    /// When the timer runs a pass, in halves of a line, since an interlaced field ends within one.
    pub due: u32,
    /// Those from one vblank to the next.
    pub half_lines: u32,
    /// Where a call that runs a pass writes the line of the next ring.
    pub ring: u32,
    /// That place, while the timer is set for something else.
    nowhere: u32,
    has_fields: bool,
    phase: Phase,
    /// Rings that have run a pass, which wrap.
    rings: u8,
    sought: u32,
    sought_since: u16,
}

fn field() -> u32 {
    gs_status() & FIELD
}

impl Polling {
    /// Goes over to a video mode, whose frames start afresh.
    pub fn set_video(&mut self, video: Video) {
        self.half_lines = video.half_lines.into();
        self.has_fields = video.has_fields();
        let was_running = self.wanted != NEVER;
        self.stop();
        if was_running {
            self.start(self.half_lines / 2);
        }
    }

    /// Runs no more passes, until it next [follows the interrupts](Self::follow_interrupts).
    pub fn stop(&mut self) {
        self.wanted = NEVER;
        self.phase = if self.has_fields { Phase::Unknown } else { Phase::Absent };
    }

    /// Has the first pass come after `half_lines`. Most games get here just after a vblank, so half a field
    /// keeps the ring away from their work there.
    fn start(&mut self, half_lines: u32) {
        self.wanted = BY_TIMER;
        self.due = 2 * u32::from(timer::now()) + half_lines;
    }

    /// Starts or stops, as the game has its vblank interrupts off or on.
    pub fn follow_interrupts(&mut self) {
        if !self.is_allowed || INTC_MASK.read() & VBLANKS != 0 {
            self.stop();
        } else if self.wanted == NEVER {
            // Some games unmask a line only while they wait, so nothing happens until a vblank has been missed.
            self.start(self.half_lines * 3 / 2);
        }
        if self.wanted == BY_TIMER && self.has_fields && !timer::is_usable() {
            self.wanted = field() ^ FIELD;
        }
    }

    /// The scan lines until it needs the timer, if it does.
    pub fn lines_to_ring(&self) -> Option<u16> {
        let most = if self.is_seeking() { LOOK_LINES } else { self.half_lines as u16 };
        let lines = self.lateness(timer::now()).saturating_neg().max(0).cast_unsigned();
        (self.wanted != NEVER).then_some(lines.min(most))
    }

    pub fn is_seeking(&self) -> bool {
        matches!(self.phase, Phase::Sought | Phase::Measured)
    }

    /// Says who has the timer for the next ring. A call may put that off only if it is for nothing else.
    pub fn set_holder(&mut self, holder: TimerOwner) {
        self.ring = if holder == TimerOwner::EngineAlone {
            COMPARE.0
        } else {
            &raw mut self.nowhere as u32
        };
    }

    /// Takes an interrupt of the timer. True if it is to run a pass.
    pub fn is_due(&mut self) -> bool {
        if self.wanted == NEVER {
            return false;
        }
        let now = timer::now();
        if self.is_seeking() {
            self.seek(now, field());
        }
        let Ok(lateness) = u32::try_from(self.lateness(now)) else { return false };
        self.wanted = match self.phase {
            Phase::Absent => BY_TIMER,
            _ => self.check_phase(now, lateness) ^ FIELD,
        };
        // Passes that interrupts were off for are not made good.
        let start = if 2 * lateness < self.half_lines { self.due } else { 2 * u32::from(now) };
        self.due = start.wrapping_add(self.half_lines);
        true
    }

    /// Looks for the end of the field at first, and now and then, since the timer drifts against the picture.
    /// Returns the field.
    fn check_phase(&mut self, now: u16, lateness: u32) -> u32 {
        let field = field();
        self.rings = self.rings.wrapping_add(1);
        let has_slipped = field != self.wanted && lateness < LOOK_LINES.into();
        if self.phase == Phase::Unknown || !self.is_seeking() && (has_slipped || self.rings == 0) {
            self.phase = Phase::Sought;
            self.sought = field;
            self.sought_since = now;
        }
        field
    }

    /// Moves the ring to the end of the field, if a new one has just begun.
    fn seek(&mut self, now: u16, field: u32) {
        let half_lines = 2 * u32::from(now.wrapping_sub(self.sought_since));
        if field == self.sought {
            if half_lines > 2 * self.half_lines {
                self.phase = Phase::Absent;
            }
            return;
        }
        if self.phase == Phase::Measured {
            self.phase = Phase::Known;
            // Descriptions of the kernel differ on which of these its video modes 0 and 1 are.
            for standard in [NTSC_HALF_LINES, PAL_HALF_LINES] {
                if half_lines.abs_diff(standard.into()) <= 2 * (u32::from(LOOK_LINES) + LATE_LINES)
                {
                    self.half_lines = standard.into();
                }
            }
        } else {
            self.phase = Phase::Measured;
            self.sought = field;
            self.sought_since = now;
        }
        // A call may have run this field's pass already.
        let fields = if field == self.wanted { self.half_lines } else { 2 * self.half_lines };
        self.due = (2 * u32::from(now) + fields).wrapping_sub(2 * LEAD);
    }

    /// The lines since the ring was due.
    fn lateness(&self, now: u16) -> i16 {
        now.wrapping_sub((self.due / 2) as u16).cast_signed()
    }
}
