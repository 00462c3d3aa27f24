//! The overlay: the program that pauses a game and shows the in-game menu over it.
//!
//! The core calls it from the timer's interrupt, in kernel mode and with interrupts off, a step at a
//! time. `docs/internals/in-game-menu.md` tells how a visit goes.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod freeze;
mod hardware;
mod heap;
mod moment;
mod pad;
mod task;
mod transfer;
mod visit;
mod workspace;

use core::arch::global_asm;
use freeze::Frozen;
use hardware::note_trouble;
use ps2cheat_abi::overlay::{Decline, OverlayRequest, Visit};
use task::{attempt, with_visit};
use workspace::Workspace;

// The entry point. The game's HI and LO are kept here, since the kernel is not known to keep them.
global_asm!(
    ".pushsection .text.first, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    ".globl step",
    "step: addiu $sp, $sp, -40",
    "mfhi $8", "mflo $9",
    "sd $8, 16($sp)", "sd $9, 24($sp)", "sw $31, 32($sp)",
    "jal {take_step}", "nop",
    "ld $8, 16($sp)", "ld $9, 24($sp)", "lw $31, 32($sp)",
    "mthi $8", "mtlo $9",
    "jr $31",
    "addiu $sp, $sp, 40",
    ".set pop",
    ".popsection",
    take_step = sym take_step,
);

/// # Safety
/// As for [`task::step`].
unsafe extern "C" fn take_step(visit: *mut Visit) {
    // SAFETY: the caller vouches for it.
    unsafe { task::step(visit, whole_visit) }
}

fn whole_visit() {
    workspace::with_registers(|registers| *registers = Default::default());
    let request = match attempt(pause).unwrap_or(Err(Decline::Fault)) {
        Ok(()) => OverlayRequest::Finish,
        Err(reason) => OverlayRequest::GiveUp(reason as u8),
    };
    with_visit(|visit| visit.request = request);
}

fn pause() -> Result<(), Decline> {
    // SAFETY: this is the visit's start.
    let (mut workspace, catalogue, mut ledger) = unsafe { Workspace::open() }?;
    moment::choose().inspect_err(|_| note_trouble())?;
    let frozen = Frozen::new();
    let result = attempt(|| visit::run(&mut workspace, catalogue, &mut ledger));
    note_trouble();
    frozen.thaw();
    result.unwrap_or(Err(Decline::Fault))
}
