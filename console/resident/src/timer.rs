//! Sharing timer 3, which counts scan lines, with the game's alarms.
//!
//! The engine sets no alarm. The kernel's queue of them arms each target without looking whether it has
//! passed, and then waits for the count to wrap, so an alarm of ours just before a game's could stall that
//! for four seconds. Instead the engine borrows the timer's compare register, and only for a time before the
//! game's next target. It gives the register back before any of the kernel's alarm code runs, which
//! therefore never finds the timer other than as it left it.
//!
//! A pass can also hold an alarm up until the next is due, with the same result. So the kernel's code is shown
//! the count at which a late alarm should have been served, and gets each that has passed since in its turn.

use crate::kernel::{INTC_MASK, INTC_STAT, KernelRegister};
use crate::taps;
use ps2cheat_sys::register::ALARM_LINE;

const COUNT: KernelRegister = KernelRegister(0xB000_1800);
const MODE: KernelRegister = KernelRegister(0xB000_1810);
pub const COMPARE: KernelRegister = KernelRegister(0xB000_1820);

/// The mode in which the kernel has the timer count lines, and the bits that decide it.
const COUNTING_LINES: u32 = 0x83;
const COUNTING_BITS: u32 = 0x2FF;
/// The mode bit that is set while an alarm is pending.
const INTERRUPTS_AT_TARGET: u32 = 0x100;
/// Written to the mode, this forgets that the target was reached.
const FORGET_TARGET: u32 = 0x400;
const LINE: u32 = 1 << ALARM_LINE;

/// A ring sooner than this might be set after its time.
const LEAST_LINES: u16 = 3;
/// An alarm that seems later than this is not one that has been held up.
const MOST_LATENESS: u16 = 0x1000;

/// The scan lines so far, which wrap.
#[inline(always)]
pub fn now() -> u16 {
    COUNT.read() as u16
}

/// Whether the timer counts lines, and its interrupt comes to the engine.
pub fn is_usable() -> bool {
    MODE.read() & COUNTING_BITS == COUNTING_LINES
        && INTC_MASK.read() & LINE != 0
        && taps::has_timer()
}

pub fn is_interrupt_pending() -> bool {
    INTC_STAT.read() & LINE != 0
}

fn has_alarm() -> bool {
    MODE.read() & INTERRUPTS_AT_TARGET != 0
}

/// Whose the compare register is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum TimerOwner {
    Game,
    /// The engine's, and the game has no alarm.
    EngineAlone,
    /// The engine's, until some time before the game's next alarm.
    EngineFirst,
}

/// All zeros mean that the game has it.
pub struct Timer {
    holder: TimerOwner,
    borrowed_at: u16,
    /// What the game had in the compare register.
    target: u16,
    /// Lines by which the count is set back, and what it showed then.
    set_back: u16,
    shown: u16,
}

impl Timer {
    /// Has the timer interrupt after `lines`, unless it will by about then for the game's sake.
    pub fn borrow(&mut self, lines: u16) -> TimerOwner {
        let lines = lines.max(LEAST_LINES);
        let now = now();
        let target = COMPARE.read() as u16;
        let has_alarm = has_alarm();
        let is_free = is_usable()
            && !is_interrupt_pending()
            && (!has_alarm || target.wrapping_sub(now) > lines + LEAST_LINES);
        if is_free {
            self.holder = if has_alarm { TimerOwner::EngineFirst } else { TimerOwner::EngineAlone };
            self.borrowed_at = now;
            self.target = target;
            COMPARE.write(now.wrapping_add(lines).into());
            MODE.write(COUNTING_LINES | INTERRUPTS_AT_TARGET | FORGET_TARGET);
        }
        self.holder
    }

    /// Leaves the timer as it would be without the engine. True if an interrupt that has come is the game's.
    #[inline(never)]
    pub fn give_back(&mut self) -> bool {
        let holder = core::mem::replace(&mut self.holder, TimerOwner::Game);
        // Starting a program resets the timer, and with it the tap.
        if holder == TimerOwner::Game || !taps::has_timer() {
            return true;
        }
        let has_alarm = holder == TimerOwner::EngineFirst;
        let is_due = has_alarm && self.await_safe_line();
        COMPARE.write(self.target.into());
        // If the game's time has come, so has ours before it, and our interrupt stands for the game's.
        if !is_due {
            let interrupts = if has_alarm { INTERRUPTS_AT_TARGET } else { 0 };
            MODE.write(MODE.read() & COUNTING_BITS | interrupts | FORGET_TARGET);
            acknowledge();
        }
        is_due
    }

    /// Waits out the last line before the game's target, in which that could pass while it is being put
    /// back. True if it has been reached.
    fn await_safe_line(&self) -> bool {
        /// Several lines' worth, in case the game has stopped the timer.
        const MOST_LOOKS: u32 = 20_000;
        let wait = self.target.wrapping_sub(self.borrowed_at);
        let mut waited = 0;
        for _ in 0..MOST_LOOKS {
            waited = now().wrapping_sub(self.borrowed_at);
            if waited != wait - 1 {
                break;
            }
        }
        waited >= wait
    }

    /// Sets the count back to `lead` lines before the target of the game's alarm, which is due.
    #[inline(never)]
    pub fn set_back(&mut self, lead: u16) {
        self.shown = now();
        let wanted = (COMPARE.read() as u16).wrapping_sub(lead);
        let lateness = self.shown.wrapping_sub(wanted);
        if has_alarm() && (1..MOST_LATENESS).contains(&lateness) && is_usable() {
            self.set_back = lateness;
            self.shown = wanted;
            COUNT.write(wanted.into());
        }
    }

    /// Puts the count right again. True if the game's next alarm has fallen due since the count was
    /// [set back](Self::set_back), with no interrupt to come for it.
    #[inline(never)]
    pub fn catch_up(&mut self) -> bool {
        let lines = core::mem::take(&mut self.set_back);
        let now = now().wrapping_add(lines);
        if lines != 0 {
            COUNT.write(now.into());
        }
        let wait = (COMPARE.read() as u16).wrapping_sub(self.shown);
        (1..=now.wrapping_sub(self.shown)).contains(&wait)
            && has_alarm()
            && !is_interrupt_pending()
            && is_usable()
    }

    /// Forgets that the count is set back, as it is in a program that a late alarm has started.
    pub fn forget(&mut self) {
        self.set_back = 0;
    }
}

/// Forgets an interrupt of the timer that is pending.
pub fn acknowledge() {
    INTC_STAT.write(LINE);
}
