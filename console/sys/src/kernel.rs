//! System calls.

use crate::cpu::kernel_word;
use crate::enable_interrupts;
use crate::register::{DMA_STAT, INTC_MASK};
use core::arch::{asm, naked_asm};
use ps2cheat_abi::Syscall;

/// Makes a system call.
///
/// # Safety
/// Whatever that call requires of its arguments.
#[inline]
pub unsafe fn syscall(call: Syscall, arguments: [u32; 4]) -> u32 {
    // SAFETY: the caller vouches for the arguments.
    unsafe { numbered_syscall(call as i32, arguments) }
}

/// Makes a call that a program has added to the kernel.
///
/// # Safety
/// As for [`syscall`].
#[inline]
pub unsafe fn numbered_syscall(number: i32, [a, b, c, d]: [u32; 4]) -> u32 {
    /// A real function, because the kernel keeps just the registers that a C function keeps, and
    /// inline assembly cannot declare that it loses `$at`.
    #[unsafe(naked)]
    unsafe extern "C" fn enter(a: u32, b: u32, c: u32, d: u32, number: i32) -> u32 {
        naked_asm!("lw $3, 16($sp)", "syscall", "jr $31")
    }
    // SAFETY: the caller vouches for the arguments.
    unsafe { enter(a, b, c, d, number) }
}

/// Writes the data cache back to RAM and empties it, as DMA in either direction needs.
pub fn flush_data_cache() {
    // SAFETY: it changes no value that the program can see.
    unsafe { syscall(Syscall::FlushCache, [0; 4]) };
}

/// Makes code that was just written safe to run.
pub fn flush_caches() {
    flush_data_cache();
    // SAFETY: as above.
    unsafe { syscall(Syscall::FlushCache, [2, 0, 0, 0]) };
}

/// Masks every interrupt but the kernel's own, and allows those.
///
/// `ExecPS2` leaves the link's DMA channels as the launcher had them, though without their handlers, and on
/// ROM 1.00 it leaves everything. Nor does it undo the launcher's `di`.
pub fn dismiss_launchers_interrupts() {
    /// The IOP's, the alarms' and the debugger's.
    const KERNELS_LINES: u32 = 1 << 1 | 1 << 12 | 1 << 13;
    /// All ten but the debugger's, which is 7.
    const PROGRAMS_CHANNELS: u32 = 0x37F << 16;
    DMA_STAT.write(DMA_STAT.read() & PROGRAMS_CHANNELS);
    INTC_MASK.write(INTC_MASK.read() & !KERNELS_LINES);
    // SAFETY: the kernel handles whatever is still unmasked.
    unsafe { asm!(enable_interrupts!()) };
}

/// The address of the table of system calls, or zero on a kernel that keeps none.
pub fn table() -> u32 {
    // Every retail kernel's dispatcher has the halves of the address in these two words.
    kernel_word(0x2F0) << 16 | kernel_word(0x2F8) & 0xFFFF
}

/// The function that serves a call, or zero on a kernel that keeps no table of them.
pub fn handler(number: Syscall) -> u32 {
    match table() {
        0 => 0,
        table => kernel_word(table + 4 * number.entry()),
    }
}
