//! The engine that stays in memory while a game runs.
//!
//! `stubs` is its user-mode part, and `hooks` and `taps` are what the kernel calls. Everything else is the
//! core. It runs in kernel mode with interrupts off, on a private stack, and makes no system call.
//! `docs/internals/engine.md` tells how it gets control.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch, optimize_attribute)]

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
mod polling;
mod program;
mod quick;
mod ram;
mod rewriting;
mod scan;
mod sign;
mod stubs;
mod succession;
mod taps;
mod timer;
mod trace;
mod turns;
mod video;
mod waking;

use engine::Engine;
use games::GameCheats;
use ps2cheat_abi::map::{ANCHOR, PAGE, SETUP};
use ps2cheat_abi::resident::{Anchor, Page, Setup};
use ps2cheat_engine::op::OpHeader;
use ps2cheat_engine::{PassOutcome, Reviewed};
use ps2cheat_sys::cpu::count;
use quick::GoOn;
use ram::Ram;
use turns::Deed;
use video::Video;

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
    fn cheats(&mut self) -> GameCheats<'_> {
        // SAFETY: its bounds are checked at each program's start and while one is awaited, and the
        // borrow keeps the result from being made twice.
        unsafe { GameCheats::at(self.setup.game) }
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
    if event(Engine::program_started) {
        whole_frame(0, 0, 0);
    }
}

#[inline(never)]
#[optimize(speed)]
fn pass(skip: usize) -> PassOutcome {
    event(|engine, world| world.cheats().runner_from(skip).pass(&mut Ram, &engine.conditions))
}

#[inline(never)]
extern "C" fn whole_frame(_: usize, _: usize, _: usize) -> GoOn {
    if rare(Engine::prepare_frame) {
        pass(0);
    }
    GoOn::Nowhere
}

#[optimize(speed)]
extern "C" fn finish_run(skip: usize, differing: usize, end: usize) -> GoOn {
    event(|engine, world| {
        if engine.may_be_unpacking {
            engine.wait_for_unpacking();
            return GoOn::Nowhere;
        }
        engine.corrections = engine.corrections.wrapping_add(1);
        let cheats = world.cheats();
        // The stores follow the run's header, and have two words each.
        let first = cheats.operations.as_ptr() as usize + 4 * (skip + 1);
        let stores = (differing - first) / 8..(end - first) / 8;
        let header = OpHeader(cheats.operations.get(skip).copied().unwrap_or_default());
        let is_in_a_row = engine.quick.rewriting.is_in_a_row(header.width(), count());
        if !cheats.runner_from(skip).correct_run(&mut Ram, stores, is_in_a_row) {
            return GoOn::AtNext;
        }
        if engine.quick.rewriting.begin_reviews() {
            // Corrections to data go uncounted from now on, and it is known that there will be many.
            engine.corrections = engine.corrections.wrapping_add(engine.held_values);
        }
        engine.quick.enable(world.cheats().operations);
        GoOn::AtFirst
    })
}

extern "C" fn review(_: usize, _: usize, _: usize) -> GoOn {
    event(|engine, world| {
        let found = world.cheats().runner().review(&mut Ram, engine.quick.rewriting.next_review());
        engine.quick.rewriting.note_review(count(), found != Reviewed::NoData);
        if found == Reviewed::SameData {
            return GoOn::AtNext;
        }
        engine.quick.enable(world.cheats().operations);
        GoOn::AtFirst
    })
}

extern "C" fn finish_plan(skip: usize, _: usize, _: usize) -> GoOn {
    let outcome = pass(skip);
    if event(|engine, _| engine.quick.trace.is_due_after(outcome)) {
        rare(Engine::trace);
    }
    GoOn::Nowhere
}

extern "C" fn call_site() {
    if event(|engine, _| engine.is_call_due()) {
        whole_frame(0, 0, 0);
    }
}

extern "C" fn take_turn() {
    let call = loop {
        match event(Engine::take_turn) {
            Deed::Pass => _ = pass(0),
            Deed::Call(call) => break call,
            Deed::Finish => break kernel::DeferredCall { function: 0, argument: 0 },
        }
    };
    event(|engine, _| engine.call = call);
}

extern "C" fn before_timer_call() {
    event(|engine, _| engine.before_timer_call());
}

extern "C" fn after_timer_call() {
    event(Engine::after_timer_call);
}

extern "C" fn set_timer() {
    event(Engine::set_timer);
}

extern "C" fn video_mode_set(interlaced: u32, standard: u32, frame_mode: u32) {
    // The kernel takes only the lower half of each.
    let arguments = [interlaced as u16, standard as u16, frame_mode as u16];
    let has_woken = event(|engine, world| {
        let has_woken = engine.wake_once(world);
        engine.set_video(Video::new(arguments), world);
        engine.has_picture = true;
        engine.end_unpacking();
        has_woken
    });
    if has_woken {
        whole_frame(0, 0, 0);
    }
}

extern "C" fn sent_to_iop(transfers: u32, count: u32) {
    let has_woken = event(|engine, world| {
        engine.sent_to_iop(transfers, count);
        engine.wake_once(world)
    });
    if has_woken {
        whole_frame(0, 0, 0);
    }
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
