//! The engine that stays in memory while a game runs.
//!
//! `stubs` is its user-mode part, and `hooks` what the kernel calls. Everything else is the core. It
//! runs in kernel mode with interrupts off, on a private stack, and makes no system call. `docs/architecture.md` tells how it gets control.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch, optimize_attribute)]

mod alarm;
mod clock;
mod engine;
mod games;
mod hooks;
mod identity;
mod kernel;
mod launch;
mod offer;
mod overlay;
mod pad;
mod page;
mod program;
mod quick;
mod ram;
mod rewriting;
mod scan;
mod sign;
mod stubs;
mod succession;
mod trace;
mod waking;

use engine::Engine;
use games::Cheats;
use ps2cheat_abi::map::{ANCHOR, PAGE, SETUP};
use ps2cheat_abi::resident::{Anchor, Page, Setup};
use ps2cheat_engine::Outcome;
use ps2cheat_engine::op::Header;
use ps2cheat_sys::cpu::count;
use ram::Ram;

/// Starts as zeros, which the installer writes.
static mut ENGINE: core::mem::MaybeUninit<Engine> = core::mem::MaybeUninit::zeroed();

/// Everything that an event may touch.
struct World {
    anchor: &'static mut Anchor,
    /// Until a program wakes the engine, this may be another's memory.
    page: &'static mut Page,
    setup: &'static mut Setup,
}

impl World {
    /// The cheats of the game that is in use.
    #[inline(always)]
    fn cheats(&mut self) -> Cheats<'_> {
        // SAFETY: its bounds are checked at each program's start and while one is awaited, and the
        // borrow keeps the result from being made twice.
        unsafe { Cheats::at(self.setup.game) }
    }
}

/// Runs one event.
#[inline(always)]
fn event<T>(handle: impl FnOnce(&mut Engine, &mut World) -> T) -> T {
    // SAFETY: events cannot nest, as interrupts are off, and all zeros are a valid `Engine`.
    let engine = unsafe { &mut *(&raw mut ENGINE).cast::<Engine>() };
    // SAFETY: as above, and any bytes are valid in these places.
    let mut world = unsafe {
        World {
            anchor: &mut *(ANCHOR as *mut Anchor),
            page: &mut *(PAGE as *mut Page),
            setup: &mut *(SETUP as *mut Setup),
        }
    };
    handle(engine, &mut world)
}

/// Runs an event that is kept out of the usual frame's code.
#[inline(never)]
fn rare<T>(handle: impl FnOnce(&mut Engine, &mut World) -> T) -> T {
    event(handle)
}

extern "C" fn program_started() {
    event(Engine::program_started);
}

#[inline(never)]
fn pass(skip: usize) -> Outcome {
    event(|engine, world| world.cheats().runner_from(skip).pass(&mut Ram, &engine.conditions))
}

extern "C" fn whole_frame(_: usize, _: usize) -> bool {
    if rare(Engine::prepare_frame) {
        pass(0);
    }
    false
}

extern "C" fn finish_run(skip: usize, differing: usize) -> bool {
    event(|engine, world| {
        if engine.may_be_unpacking {
            engine.wait_for_unpacking();
            return false;
        }
        engine.corrections = engine.corrections.wrapping_add(1);
        let cheats = world.cheats();
        // The stores follow the run's header, and have two words each.
        let settled = (differing - (cheats.operations.as_ptr() as usize + 4 * (skip + 1))) / 8;
        let header = Header(cheats.operations.get(skip).copied().unwrap_or_default());
        let is_in_a_row = engine.quick.rewriting.is_in_a_row(header.width(), count());
        if cheats.runner_from(skip).correct_run(&mut Ram, settled, is_in_a_row)
            && engine.quick.rewriting.begin_reviews()
        {
            // Corrections to data go uncounted from now on, and it is known that there will be many.
            engine.corrections = engine.corrections.wrapping_add(engine.held_values);
            engine.quick.enable(world.cheats().operations);
        }
        true
    })
}

extern "C" fn review(_: usize, _: usize) -> bool {
    rare(|engine, world| {
        if world.cheats().runner().review(&mut Ram, engine.quick.rewriting.next_review()) {
            engine.quick.rewriting.review_again(count());
        } else {
            // The next frame sets the checks up afresh, without the wait for a review.
            engine.quick.disable();
        }
    });
    true
}

extern "C" fn finish_plan(skip: usize, _: usize) -> bool {
    let outcome = pass(skip);
    if event(|engine, _| engine.quick.trace.is_due_after(outcome)) {
        rare(Engine::trace);
    }
    false
}

extern "C" fn call_site() {
    if event(Engine::is_call_due) {
        whole_frame(0, 0);
    }
}

extern "C" fn step_overlay() {
    if event(Engine::step_overlay) {
        pass(0);
    }
}

extern "C" fn alarm_rang() {
    event(Engine::alarm_rang);
}

extern "C" fn video_mode_set(interlaced: u32, standard: u32, frame_mode: u32) {
    event(|engine, world| {
        engine.video = sign::Video::new(interlaced, standard, frame_mode);
        engine.has_picture = true;
        engine.wake_once(world);
        engine.end_unpacking();
    });
}

extern "C" fn sent_to_iop(transfers: u32, count: u32) {
    event(|engine, world| {
        engine.wake_once(world);
        engine.sent_to_iop(transfers, count);
    });
}

extern "C" fn place_program() {
    // SAFETY: only the launch stub calls this, once the menu has filled in the setup and is done.
    event(|_, world| unsafe { launch::place(world.setup) });
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        /// Defined nowhere, so the link fails if any path can panic.
        safe fn the_resident_engine_must_not_panic() -> !;
    }
    the_resident_engine_must_not_panic()
}
