//! What the core sees of the kernel, from inside a hooked system call.

use crate::ram::Ram;
use core::arch::asm;
use ps2cheat_abi::map::SAVED_REGISTERS;
use ps2cheat_abi::resident::Setup;
use ps2cheat_engine::{Memory, Width};

/// The function that serves call `number`, or zero on a kernel that keeps no table of them.
pub fn handler(setup: &Setup, number: u32) -> u32 {
    if setup.table == 0 { 0 } else { Ram.load(setup.table + 4 * number, Width::Word) }
}

/// Where the kernel keeps the address that the present call returns to.
pub fn return_slot() -> Option<&'static mut u32> {
    const STACK_POINTER: u32 = 29;
    /// It is at 8($sp), or further up if a later hook has called ours from a frame of its own.
    const REACH: core::ops::Range<u32> = 8..0x200;
    let stack = Ram.load(SAVED_REGISTERS + 8 * STACK_POINTER, Width::Word);
    // A loader may call the handler as a plain function, on its own stack.
    if stack.cast_signed() >= 0 {
        return None;
    }
    let caller: u32;
    // SAFETY: reading EPC has no effect.
    unsafe { asm!(".set noat", "mfc0 {}, $14", out(reg) caller, options(nomem, nostack)) };
    for offset in REACH.step_by(4) {
        // SAFETY: this is the kernel's stack, which nothing else touches during the call.
        let slot = unsafe { &mut *((stack + offset) as *mut u32) };
        if slot.wrapping_sub(caller) <= 4 {
            return Some(slot);
        }
    }
    None
}
