//! The engine that stays in memory while a game runs.
//!
//! `stubs` is its user-mode part. Everything else runs in kernel mode with interrupts off, on a
//! private stack, and makes no system call. `docs/architecture.md` tells how it gets control.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod clock;
mod engine;
mod identity;
mod launch;
mod pad;
mod quick;
mod ram;
mod scan;
mod sign;
mod stubs;
mod trace;

use engine::Engine;
use ps2cheat_abi::map::{PAGE, PLAN, SETUP};
use ps2cheat_abi::resident::{Page, Setup, Sighting, Signature};
use ps2cheat_engine::Outcome;
use ps2cheat_engine::op::Record;
use ram::Ram;

/// Starts as zeros, which the installer writes.
static mut ENGINE: core::mem::MaybeUninit<Engine> = core::mem::MaybeUninit::zeroed();

/// Everything that an event may touch.
struct World {
    page: &'static mut Page,
    setup: &'static Setup,
    operations: &'static mut [u32],
    journal: &'static mut [Record],
    signatures: &'static [Signature],
    sightings: &'static mut [Sighting],
}

/// Runs one event.
#[inline(always)]
fn event<T>(handle: impl FnOnce(&mut Engine, &mut World) -> T) -> T {
    // SAFETY: events cannot nest, as interrupts are off, and all zeros are a valid `Engine`.
    let engine = unsafe { &mut *(&raw mut ENGINE).cast::<Engine>() };
    // SAFETY: as above, and the installer filled in these places.
    let mut world = unsafe {
        let setup = &*(SETUP as *const Setup);
        let mut next = PLAN;
        World {
            page: &mut *(PAGE as *mut Page),
            setup,
            operations: take_slice(&mut next, setup.operation_words),
            journal: take_slice(&mut next, setup.journal_records),
            signatures: take_slice(&mut next, setup.signature_count),
            sightings: take_slice(&mut next, setup.signature_count),
        }
    };
    handle(engine, &mut world)
}

/// The `count` items at `address`, which is then moved past them.
///
/// # Safety
/// They are there, and nothing else refers to them.
#[inline(always)]
unsafe fn take_slice<T>(address: &mut u32, count: u32) -> &'static mut [T] {
    let start = *address as *mut T;
    *address += count * size_of::<T>() as u32;
    // SAFETY: the caller vouches for it.
    unsafe { core::slice::from_raw_parts_mut(start, count as usize) }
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
    event(|engine, world| world.runner_from(skip).pass(&mut Ram, &engine.conditions))
}

extern "C" fn whole_frame(_: usize, _: usize) -> bool {
    if rare(Engine::prepare_frame) {
        pass(0);
    }
    false
}

extern "C" fn finish_run(skip: usize, differing: usize) -> bool {
    // The stores follow the run's header, and have two words each.
    let settled = (differing - (PLAN as usize + 4 * (skip + 1))) / 8;
    event(|_, world| world.runner_from(skip).finish_run(&mut Ram, settled));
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

extern "C" fn video_mode_set(interlaced: u32, standard: u32, frame_mode: u32) {
    event(|engine, _| engine.video = sign::Video::new(interlaced, standard, frame_mode));
}

extern "C" fn sent_to_iop(transfers: u32, count: u32) {
    event(|engine, _| engine.sent_to_iop(transfers, count));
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
