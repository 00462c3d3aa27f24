//! The core's side of the in-game menu: starting a visit, and stepping its program.
//!
//! A visit runs inside an interrupt of the timer, so none of the game's threads runs, whatever its priority.
//! Between steps the core serves other interrupts as the kernel would.

use crate::engine::Engine;
use crate::kernel::{self, DeferredCall};
use crate::sign::Sign;
use crate::turns::Deed;
use crate::{World, games};
use ps2cheat_abi::map::{OVERLAY, OVERLAY_VARIABLES};
use ps2cheat_abi::overlay::{Decline, Errand, OverlayRequest, Visit, VisitStage};
use ps2cheat_abi::resident::{Setup, checksum};
use ps2cheat_abi::{Syscall, table};
use ps2cheat_engine::Switches;
use ps2cheat_sys::register::ALARM_LINE;

/// Frames of the game's after which a visit that has not paused it is given up.
const PATIENCE: u32 = 15;

/// All zeros mean that there is no visit.
pub struct Overlay {
    pub visit: Visit,
    frames: u32,
    /// What to show if it is declined.
    sign: Sign,
}

/// Whether the overlay is installed, and nothing has overwritten it.
#[inline(never)]
fn is_intact(setup: &Setup) -> bool {
    const WORDS: usize = (OVERLAY_VARIABLES - OVERLAY) as usize / 4;
    // SAFETY: this is kernel memory, which nothing writes to during an event.
    let words = unsafe { &*(OVERLAY as *const [u32; WORDS]) };
    setup.overlay.catalogues != 0 && checksum(words) == setup.overlay.checksum
}

impl Engine {
    /// Starts a visit, or else shows `sign`, as it also does if the visit is declined.
    #[inline(never)]
    pub fn summon(&mut self, errand: Errand, sign: Sign, world: &mut World) {
        self.overlay.sign = sign;
        if world.cheats().rules.catalogue == 0 {
            return self.end_visit(Decline::Missing as u32, world);
        }
        self.sign.end(self.video);
        self.overlay.frames = 0;
        self.overlay.visit.errand = errand;
        self.overlay.visit.buttons = self.held;
        world.setup.overlay.stage = VisitStage::Summoned as u32;
    }

    /// Counts a frame that the game has had during a visit.
    pub fn await_pause(&mut self, world: &mut World) {
        self.overlay.frames += 1;
        if self.overlay.frames == PATIENCE {
            self.end_visit(Decline::NoTimer as u32, world);
        }
    }

    #[inline(never)]
    fn end_visit(&mut self, outcome: u32, world: &mut World) {
        let overlay = &mut world.setup.overlay;
        overlay.stage = VisitStage::Idle as u32;
        overlay.outcome = outcome;
        overlay.visits += 1;
        if outcome != 0 {
            self.sign = self.overlay.sign;
        }
    }

    /// Runs the overlay until it needs something done outside the core, or lets the game go on.
    pub fn step_overlay(&mut self, world: &mut World) -> Deed {
        let flush = |argument| {
            let function = kernel::function(Syscall::InterruptFlushCache.entry());
            Deed::Call(DeferredCall { function, argument })
        };
        while let Some(request) = self.step_once(world) {
            match request {
                OverlayRequest::Nap => break,
                OverlayRequest::Breathe => {
                    // A handler's calls must not count as frames of the game.
                    self.polling.stop();
                    if let Some((entry, argument)) = kernel::take_interrupt() {
                        if entry == table::of_line(ALARM_LINE) {
                            return self.serve_alarms();
                        }
                        return Deed::Call(DeferredCall {
                            function: self.taps.untapped(entry),
                            argument,
                        });
                    }
                }
                OverlayRequest::FlushData => return flush(0),
                OverlayRequest::FlushInstructions => return flush(2),
                OverlayRequest::Apply if self.take_up_changes(world) => return Deed::Pass,
                OverlayRequest::Apply => {}
                OverlayRequest::Finish => self.end_visit(0, world),
                OverlayRequest::GiveUp(reason) => self.end_visit(reason.into(), world),
            }
        }
        Deed::Finish
    }

    /// Runs the overlay up to its next request, if there is a visit.
    fn step_once(&mut self, world: &mut World) -> Option<OverlayRequest> {
        let stage = world.setup.overlay.stage;
        if stage == VisitStage::Idle as u32 {
            return None;
        }
        let is_new = stage == VisitStage::Summoned as u32;
        if is_new && !(games::is_in_bounds(world.setup) && is_intact(world.setup)) {
            return Some(OverlayRequest::GiveUp(Decline::Missing as u8));
        }
        world.setup.overlay.stage = VisitStage::Running as u32;
        let visit = &mut self.overlay.visit;
        visit.is_new = is_new;
        visit.off = self.conditions.off.0;
        visit.is_all_off = self.all_off;
        visit.is_half_height = self.video.is_half_height();
        if let Some(buttons) = self.pad.buttons() {
            visit.buttons = buttons;
            visit.reports += 1;
        }
        // SAFETY: the overlay was intact when this visit began, and starts with such a function.
        unsafe { core::mem::transmute::<u32, extern "C" fn(&mut Visit)>(OVERLAY)(visit) };
        self.held = visit.buttons;
        Some(visit.request)
    }

    /// True if there is to be a pass.
    fn take_up_changes(&mut self, world: &mut World) -> bool {
        self.quick.disable();
        self.quick.rewriting.forget();
        self.held_values = world.cheats().journal.len() as u32;
        self.conditions.off = Switches(self.overlay.visit.off);
        self.all_off = self.overlay.visit.is_all_off;
        if self.all_off {
            self.undo(None, world);
        }
        !self.all_off
    }
}
