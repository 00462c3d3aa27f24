//! Passes for a game that keeps both vblank interrupts masked.
//!
//! The kernel's alarms run on timer 3, which counts scan lines, so a ring can be kept to one place in
//! each frame. While vblanks do come, the alarm only looks now and then whether they still do.
//!
//! Most programs' start-up code replaces the kernel's alarm code with its own, under other call
//! numbers. It skips that if an alarm is pending, and then crashes at its first. So ours is set only
//! once a program is past its start-up, and through whichever code is then in charge.

use crate::kernel;
use crate::ram::Ram;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::ALARM_DISPATCHER;
use ps2cheat_abi::resident::Setup;
use ps2cheat_engine::{Memory, Width};

const TIMER_COUNT: *const u32 = 0xB000_1800_u32 as _;
const TIMER_MODE: *mut u32 = 0xB000_1810_u32 as _;
/// The mode bit that is set while an alarm is pending.
const INTERRUPTS_AT_TARGET: u32 = 0x100;
/// The place of the timer's interrupt handler, counted from the table of system calls.
const TIMER_HANDLER: u32 = 0x12C;
/// The page of kernel memory that programs put their alarm code in.
const PATCH_PAGE: u32 = 0x7_6000;

/// Frames between looks at vblanks that are coming.
pub const WATCH_FRAMES: u32 = 16;

/// All zeros mean that none is set.
pub struct Alarm {
    is_set: bool,
    /// When it rings, in halves of the timer's count: an interlaced frame ends within a line.
    due: u32,
}

impl Alarm {
    /// Lets a program that is starting find the timer as it would without us.
    pub fn give_way(&mut self) {
        // SAFETY: the register is mapped in kernel mode, and what it stops belongs to a program
        // that is over.
        let is_pending = unsafe {
            if core::mem::take(&mut self.is_set) {
                TIMER_MODE.write_volatile(TIMER_MODE.read_volatile() & !INTERRUPTS_AT_TARGET);
            }
            TIMER_MODE.read_volatile() & INTERRUPTS_AT_TARGET != 0
        };
        if !is_pending {
            // If the program has alarm code of its own, it is about to write this again.
            Ram.store(ALARM_DISPATCHER, Width::Word, 0);
        }
    }

    /// The call that sets an alarm in the running program, unless an earlier one has left both unsafe.
    pub fn call(setup: &Setup) -> Option<Syscall> {
        if Ram.load(ALARM_DISPATCHER, Width::Word) != 0 {
            return Some(Syscall::PatchedInterruptSetAlarm);
        }
        let is_patched = kernel::handler(setup, TIMER_HANDLER) & 0x1FFF_F000 == PATCH_PAGE;
        (!is_patched).then_some(Syscall::InterruptSetAlarm)
    }

    /// The scan lines from now to `half_lines` after the last ring.
    pub fn lines_to_next(&mut self, half_lines: u32) -> u32 {
        /// An alarm for less might be set after its time, and ring only when the timer wraps.
        const LEAST: u32 = 4;
        // SAFETY: the register is mapped in kernel mode, and reading it has no effect.
        let now = unsafe { TIMER_COUNT.read_volatile() };
        self.due = self.due.wrapping_add(half_lines);
        let lines = (self.due / 2).wrapping_sub(now) & 0xFFFF;
        if self.is_set && (LEAST..=half_lines).contains(&lines) {
            return lines;
        }
        self.is_set = true;
        self.due = 2 * now + half_lines;
        half_lines / 2
    }
}
