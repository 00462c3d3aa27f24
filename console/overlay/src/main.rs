//! The overlay: the program that pauses a game and shows the in-game menu over it.
//!
//! A thread of the best priority calls it through the core, in kernel mode and with interrupts off, a step
//! at a time. `docs/in-game-menu.md` tells how a visit goes.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod freeze;
mod hardware;
mod heap;
mod moment;
mod pad;
mod stubs;
mod task;
mod transfer;
mod visit;
mod workspace;

use freeze::Frozen;
use ps2cheat_abi::overlay::{Decline, Request, Visit};
use task::{attempt, with_visit};
use workspace::Workspace;

/// # Safety
/// As for [`task::step`].
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.first")]
unsafe extern "C" fn step(visit: *mut Visit) {
    // SAFETY: the caller vouches for it.
    unsafe { task::step(visit, whole_visit) }
}

fn whole_visit() {
    let request = match attempt(pause).unwrap_or(Err(Decline::Fault)) {
        Ok(()) => Request::Finish,
        Err(reason) => Request::GiveUp(reason as u8),
    };
    with_visit(|visit| visit.request = request);
}

fn pause() -> Result<(), Decline> {
    // SAFETY: this is the visit's start.
    let (mut workspace, catalogue, mut ledger) = unsafe { Workspace::open() }?;
    moment::choose()?;
    let frozen = Frozen::new();
    let result = attempt(|| visit::run(&mut workspace, catalogue, &mut ledger));
    frozen.thaw();
    result.unwrap_or(Err(Decline::Fault))
}
