//! The core's side of the in-game menu: waking its thread, and stepping its program.
//!
//! A closed menu costs a frame nothing. To have it woken, the instruction after the stubs' call of the
//! quick check is changed, so that passes return to the overlay's own stub.

use crate::World;
use crate::alarm::Alarm;
use crate::engine::Engine;
use crate::ram::Ram;
use crate::sign::Sign;
use crate::stubs::pass_delay_slot;
use crate::{games, page};
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{OVERLAY, OVERLAY_CODE, OVERLAY_STUBS, OVERLAY_VARIABLES};
use ps2cheat_abi::overlay::{Decline, Errand, PASS_STUB, Request, START_STUB, Stage, Visit};
use ps2cheat_abi::resident::{Setup, checksum};
use ps2cheat_engine::{Memory, Switches, Width};

/// Frames of the game's after which a visit that has not paused it is given up.
const PATIENCE: u32 = 15;

const NOP: u32 = 0;
/// `addiu $24, $24, 0`
const MOVE_RETURN_ADDRESS: u32 = 0x2718_0000;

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

/// Has a program that is waking make the thread, if its game has the menu.
#[optimize(size)]
pub fn install(world: &mut World) {
    world.page.overlay = bytemuck::Zeroable::zeroed();
    if world.cheats().rules.catalogue != 0 && is_intact(world.setup) {
        page::copy(OVERLAY, OVERLAY_STUBS..OVERLAY_STUBS + (OVERLAY_CODE - OVERLAY));
        world.page.overlay.start = START_STUB;
    }
}

#[inline(never)]
fn set_delay_slot(instruction: u32) {
    Ram.store(pass_delay_slot as *const () as u32, Width::Word, instruction);
}

impl Engine {
    /// Starts a visit, or else shows `sign`, as it also does if the visit is declined.
    #[inline(never)]
    #[optimize(size)]
    pub fn summon(&mut self, errand: Errand, sign: Sign, world: &mut World) {
        self.overlay.sign = sign;
        let alarm_call = match Alarm::call(world.setup) {
            Some(call) if world.page.overlay.thread > 0 && world.page.generation != 0 => call,
            _ => return self.end_visit(Decline::NoThread as u32, world),
        };
        if self.sign.is_showing() {
            self.sign = Sign::ENDING;
        }
        self.overlay.frames = 0;
        self.overlay.visit.errand = errand;
        self.overlay.visit.buttons = self.held;
        world.setup.overlay.stage = Stage::Summoned as u32;
        world.page.overlay.alarm_call = alarm_call as u32;
        world.page.overlay.is_alarm_due = 1;
        let returns_to = pass_delay_slot as *const () as u32 + 4;
        set_delay_slot(MOVE_RETURN_ADDRESS | (PASS_STUB - returns_to));
    }

    /// Counts a frame that the game has had during a visit.
    pub fn await_pause(&mut self, world: &mut World) {
        self.overlay.frames += 1;
        if self.overlay.frames == PATIENCE {
            self.end_visit(Decline::NoThread as u32, world);
        }
    }

    #[inline(never)]
    #[optimize(size)]
    fn end_visit(&mut self, outcome: u32, world: &mut World) {
        set_delay_slot(NOP);
        world.page.overlay.alarm_call = 0;
        let overlay = &mut world.setup.overlay;
        overlay.stage = Stage::Idle as u32;
        overlay.outcome = outcome;
        overlay.visits += 1;
        if outcome != 0 {
            self.sign = self.overlay.sign;
        }
    }

    /// Runs the overlay up to its next request, and tells the thread what to do about that. True if
    /// there is to be a pass.
    #[optimize(size)]
    pub fn step_overlay(&mut self, world: &mut World) -> bool {
        world.page.overlay.call = Syscall::SleepThread as u32;
        let stage = world.setup.overlay.stage;
        if stage == Stage::Idle as u32 || !games::is_in_bounds(world.setup) {
            return false;
        }
        if stage == Stage::Summoned as u32 && !is_intact(world.setup) {
            self.end_visit(Decline::Missing as u32, world);
            return false;
        }
        world.setup.overlay.stage = Stage::Running as u32;
        let visit = &mut self.overlay.visit;
        visit.is_new = stage == Stage::Summoned as u32;
        visit.off = self.conditions.off.0;
        visit.is_all_off = self.all_off;
        visit.is_half_height = self.video.is_half_height();
        if let Some(buttons) = self.pad.buttons() {
            visit.buttons = buttons;
            visit.reports += 1;
        }
        // SAFETY: the overlay was intact when this visit began, and starts with such a function.
        unsafe { core::mem::transmute::<u32, extern "C" fn(&mut Visit)>(OVERLAY_CODE)(visit) };
        self.held = visit.buttons;

        let request = visit.request;
        let page = &mut world.page.overlay;
        if request != Request::Nap {
            page.alarm_call = 0;
        }
        match request {
            Request::Nap => {}
            Request::Breathe => page.call = 0,
            Request::FlushData | Request::FlushInstructions => {
                page.call = Syscall::FlushCache as u32;
                page.argument = if request == Request::FlushData { 0 } else { 2 };
            }
            Request::Apply => {
                page.call = 0;
                return self.take_up_changes(world);
            }
            Request::Finish => self.end_visit(0, world),
            Request::GiveUp(reason) => self.end_visit(reason.into(), world),
        }
        false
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
