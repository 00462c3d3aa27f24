//! What the engine does in an interrupt of the timer, and when it has the timer ring.
//!
//! The game's alarms come first, then a pass if one is due, and then the in-game menu. Each may need a
//! function that leads back into the core, so the core leaves it to the tap to call, and goes on afterwards.

use crate::World;
use crate::engine::Engine;
use crate::kernel::DeferredCall;
use crate::polling::LOOK_LINES;
use crate::taps::run_checks;
use crate::timer::{self, TimerOwner};
use ps2cheat_abi::overlay::VisitStage;
use ps2cheat_abi::table;
use ps2cheat_sys::register::ALARM_LINE;

/// Whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Turn {
    /// No interrupt of the timer is being served.
    Nobody,
    Alarms,
    Visit,
}

/// What is to be done before the core goes on.
pub enum Deed {
    Call(DeferredCall),
    /// A pass, without the rest of a frame's work.
    Pass,
    /// Return from the interrupt.
    Finish,
}

impl Engine {
    /// Goes on with an interrupt of the timer.
    pub fn take_turn(&mut self, world: &mut World) -> Deed {
        if self.turn != Turn::Visit {
            let is_alarm_due = match self.turn {
                Turn::Nobody => self.give_timer_back(),
                _ => self.timer.catch_up(),
            };
            if is_alarm_due {
                return self.serve_alarms();
            }
            self.turn = Turn::Visit;
            self.sign.show(self.video);
            if self.polling.is_due() {
                return Deed::Call(DeferredCall {
                    function: run_checks as *const () as u32,
                    argument: 0,
                });
            }
        }
        let deed = self.step_overlay(world);
        if let Deed::Finish = deed {
            self.turn = Turn::Nobody;
            self.set_timer(world);
        }
        deed
    }

    /// Has the kernel serve the game's alarm that is due.
    #[inline(never)]
    pub fn serve_alarms(&mut self) -> Deed {
        self.turn = Turn::Alarms;
        self.timer.set_back(0);
        // Setting the count may count as reaching the target again.
        timer::acknowledge();
        let function = self.taps.untapped(table::of_line(ALARM_LINE));
        Deed::Call(DeferredCall { function, argument: ALARM_LINE })
    }

    /// Gets the timer ready for a call of the game's, which may set or release an alarm.
    pub fn before_timer_call(&mut self) {
        self.give_timer_back();
        if self.turn == Turn::Nobody && timer::is_interrupt_pending() {
            // The count may go on by a line before the kernel reads it.
            self.timer.set_back(1);
        }
    }

    /// Takes it up again after that call.
    pub fn after_timer_call(&mut self, world: &mut World) {
        if self.turn == Turn::Nobody {
            // The interrupt is still pending, and sees to what has passed.
            self.timer.catch_up();
            self.set_timer(world);
        }
    }

    /// True if an interrupt of the timer that has come is the game's.
    pub fn give_timer_back(&mut self) -> bool {
        self.polling.set_holder(TimerOwner::Game);
        self.timer.give_back()
    }

    /// Has the timer ring when the engine next needs it. While its interrupt is served, the kernel's
    /// alarm code may be at work, so that is left to the end.
    #[inline(never)]
    pub fn set_timer(&mut self, world: &mut World) {
        if self.turn != Turn::Nobody {
            return;
        }
        self.give_timer_back();
        self.polling.follow_interrupts();
        let is_looking = self.sign.is_showing()
            || world.setup.overlay.stage != VisitStage::Idle as u32
            || self.polling.is_seeking();
        let lines = self.polling.lines_to_ring();
        if is_looking {
            self.timer.borrow(lines.unwrap_or(LOOK_LINES).min(LOOK_LINES));
        } else if let Some(lines) = lines {
            self.polling.set_holder(self.timer.borrow(lines));
        }
    }
}
