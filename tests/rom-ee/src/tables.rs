//! The kernel's five tables of handlers. They follow each other, and `SetSyscall` checks no bound, so a
//! program reaches them all by it.

use crate::asm::kernel_asm;
use crate::delivery::{handler_returned, on_interrupt};
use crate::hardware::{read, write};
use crate::interrupts::{Cause, run_channel, run_line};
use crate::vectors::{on_exception, on_syscall};
use crate::{alarms, switching};

const START: u32 = 0x8001_4F40;

/// A table, by the number that `SetSyscall` has for its first entry.
#[derive(Clone, Copy)]
pub struct KernelTable(u32);

pub const SYSCALLS: KernelTable = KernelTable(0);
/// By exception code.
pub const EXCEPTIONS: KernelTable = KernelTable(0x100);
/// By the processor's interrupt.
pub const INTERRUPTS: KernelTable = KernelTable(0x110);
/// By the interrupt controller's line. An entry is called in kernel mode, with that in `$a0`.
pub const LINES: KernelTable = KernelTable(0x120);
/// By DMA channel, and called in the same way.
pub const CHANNELS: KernelTable = KernelTable(0x130);
const END: u32 = 0x140;

unsafe extern "C" {
    /// Eight bytes of code for each call, for one that returns and for one that may switch threads.
    fn plain_entries();
    fn switching_entries();
}

impl KernelTable {
    pub const fn address(self, index: u32) -> u32 {
        START + 4 * (self.0 + index)
    }

    pub fn get(self, index: u32) -> u32 {
        read(self.address(index))
    }

    pub fn set(self, index: u32, function: u32) {
        assert!(index < END - self.0, "system call {index:X} is outside the tables");
        write(self.address(index), function);
    }
}

/// Fills them all, at boot.
pub fn fill() {
    const SYSCALL: u32 = 8;
    const RETURN_FROM_HANDLER: u32 = 5;
    for number in 0..EXCEPTIONS.0 {
        let entries = if switching::may_switch(number) { switching_entries } else { plain_entries };
        SYSCALLS.set(number, entries as usize as u32 + 8 * number);
    }
    SYSCALLS.set(RETURN_FROM_HANDLER, handler_returned as *const () as u32);
    for code in 0..16 {
        let handler = if code == SYSCALL { on_syscall } else { on_exception };
        EXCEPTIONS.set(code, handler as usize as u32);
    }
    for interrupt in [2, 3] {
        INTERRUPTS.set(interrupt, on_interrupt as *const () as u32);
    }
    LINES.set(Cause::IOP_LINE, ignore as *const () as u32);
    restore_interrupt_entries();
}

/// Undoes what a program has put in the place of a line's or a channel's handler. Its system calls stay.
pub fn restore_interrupt_entries() {
    for index in 0..16 {
        CHANNELS.set(index, run_channel as *const () as u32);
        if index != Cause::IOP_LINE {
            LINES.set(index, run_line as *const () as u32);
        }
    }
    LINES.set(alarms::LINE, alarms::ring as *const () as u32);
}

extern "C" fn ignore() {}

kernel_asm!(
    ".section .text.entries, \"ax\"",
    ".globl plain_entries, switching_entries",
    "switching_entries:",
    ".set number, 0",
    ".rept 0x45", "j switch_threads", "li $27, number", ".set number, number + 1", ".endr",
    "plain_entries:",
    ".set number, 0",
    ".rept 0x100", "b 1f", "li $3, number", ".set number, number + 1", ".endr",
    "1: addiu $sp, $sp, -112",
    "kept_on_stack sd",
    "sw $8, 16($sp)", "sw $3, 20($sp)",
    "jal {serve}",
    "sw $gp, 24($sp)",
    "kept_on_stack ld",
    // No caller may count on what a C function may destroy.
    ".irp n, 1,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25", "li $\\n, -0x2153", ".endr",
    "jr $31",
    "addiu $sp, $sp, 112",
    ".set pop",
    serve = sym crate::syscalls::serve,
);
