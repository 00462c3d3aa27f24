//! The processor's clock and modes.

use crate::{IopError, enter_kernel_mode, leave_kernel_mode};
use core::arch::asm;
use ps2cheat_abi::CYCLES_PER_SECOND;

/// COP0 Count, which ticks with every cycle and wraps after 14.5 seconds.
#[inline]
pub fn count() -> u32 {
    let count;
    // SAFETY: reading Count has no effect, and the kernel lets user mode use COP0.
    unsafe { asm!(".set noat", "mfc0 {}, $9", out(reg) count, options(nomem, nostack)) };
    count
}

/// Polls until `ready` gives a value, for at most `seconds`.
pub fn wait_for<T>(seconds: u32, mut ready: impl FnMut() -> Option<T>) -> Result<T, IopError> {
    for _ in 0..seconds {
        let start = count();
        while count().wrapping_sub(start) < CYCLES_PER_SECOND {
            if let Some(value) = ready() {
                return Ok(value);
            }
        }
    }
    Err(IopError::Silent)
}

/// Copies whole words in kernel mode. This is how programs reach kernel memory.
///
/// # Safety
/// Both ranges are aligned and mapped, and nothing that is in use lies at `destination`.
pub unsafe fn kernel_copy(destination: u32, source: u32, bytes: usize) {
    // SAFETY: the caller vouches for the ranges, and Status is restored.
    unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            enter_kernel_mode!("{status}", "{word}"),
            "2: beq {from}, {end}, 3f",
            "nop",
            "lw {word}, 0({from})",
            "sw {word}, 0({to})",
            "addiu {from}, {from}, 4",
            "b 2b",
            "addiu {to}, {to}, 4",
            "3: nop",
            leave_kernel_mode!("{status}"),
            ".set pop",
            from = inout(reg) source => _,
            to = inout(reg) destination => _,
            end = in(reg) source + (bytes as u32 & !3),
            status = out(reg) _,
            word = out(reg) _,
            options(nostack),
        );
    }
}

/// Reads a word of the kernel's own memory, `offset` bytes from its start.
pub fn kernel_word(offset: u32) -> u32 {
    let mut word = 0_u32;
    // SAFETY: the source is masked to an aligned place in RAM, and the destination is ours.
    unsafe { kernel_copy(&raw mut word as u32, 0x8000_0000 | offset & 0x01FF_FFFC, 4) };
    word
}
