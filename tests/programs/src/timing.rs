//! Timing the engine's share of a frame, by calling the entries of the kernel's table as the kernel does.

use core::arch::naked_asm;
use core::mem::offset_of;
use ps2cheat_abi::map::ANCHOR;
use ps2cheat_abi::resident::Anchor;
use ps2cheat_abi::{Syscall, table};
use ps2cheat_sys::cpu::{count, kernel_copy, kernel_word};
use ps2cheat_sys::kernel::{handler, syscall};
use ps2cheat_sys::register::VBLANK_START;
use ps2cheat_sys::{leave_kernel_mode, sync_p};
use test_programs::peek;

/// How often a game that polls is taken to make each of `FlushCache` and `SifSetDma` in a frame.
const CALLS: u32 = 2;
/// The argument of `FlushCache` for the instruction cache.
const INSTRUCTIONS: u32 = 2;
/// The transfers of a call to the IOP with 64 bytes of arguments, of which only the sizes count.
static TRANSFERS: [[u32; 4]; 2] = [[0, 0, 64, 0], [0, 0, 64, 0x44]];

/// The kernel's own functions.
pub struct KernelStopwatch {
    flush_cache: u32,
    release_alarm: u32,
}

extern "C" fn nothing() {}

/// The cycles that `function` takes with two arguments, in kernel mode and with interrupts off.
#[unsafe(naked)]
unsafe extern "C" fn time(first: u32, second: u32, function: u32) -> u32 {
    naked_asm!(
        ".set push",
        ".set noreorder",
        "addiu $sp, $sp, -32",
        "sw $31, 16($sp)",
        // As in a system call, IE and the mode bits are clear, and EIE is as the caller has it.
        "mfc0 $8, $12",
        "ori $9, $8, 0x19",
        "xori $9, $9, 1",
        "xori $9, $9, 0x18",
        "mtc0 $9, $12",
        sync_p!(),
        "sw $8, 20($sp)",
        "mfc0 $8, $9",
        "jalr $6",
        "sw $8, 24($sp)",
        "mfc0 $2, $9",
        "lw $8, 20($sp)",
        leave_kernel_mode!("$8"),
        "lw $8, 24($sp)",
        "lw $31, 16($sp)",
        "subu $2, $2, $8",
        "jr $31",
        "addiu $sp, $sp, 32",
        ".set pop",
    )
}

impl KernelStopwatch {
    /// Leaves the kernel nothing to do at the start of a vblank. The engine must not have woken yet.
    pub fn new() -> Self {
        let entry = table::of_line(VBLANK_START);
        // SAFETY: the line stays masked.
        unsafe { syscall(Syscall::SetSyscall, [entry, nothing as *const () as u32, 0, 0]) };
        Self {
            flush_cache: handler(Syscall::FlushCache),
            release_alarm: handler(Syscall::ReleaseAlarm),
        }
    }

    /// What the engine adds to the start of a vblank.
    pub fn vblank(&self) -> u32 {
        let entry = ps2cheat_sys::kernel::table() + 4 * table::of_line(VBLANK_START);
        // SAFETY: the entry is the engine's, and goes on to `nothing`.
        unsafe { time(VBLANK_START, 0, kernel_word(entry)) }
    }

    /// What it adds to the calls of a frame, and takes in interrupts until the next.
    pub fn frame_with_calls(&self) -> u32 {
        self.frame_without_calls() + self.calls()
    }

    /// What it adds to a call that uses the timer.
    pub fn alarm_call(&self) -> u32 {
        const NO_ALARM: u32 = 63;
        // SAFETY: there is no such alarm.
        unsafe {
            time(NO_ALARM, 0, handler(Syscall::ReleaseAlarm))
                - time(NO_ALARM, 0, self.release_alarm)
        }
    }

    /// What it adds to the calls of a frame.
    pub fn calls(&self) -> u32 {
        const SIF_ORIGINAL: u32 = ANCHOR + offset_of!(Anchor, originals) as u32 + 8;
        let original = kernel_word(SIF_ORIGINAL);
        let stand_in = nothing as *const () as u32;
        let mut cycles = 0;
        // SAFETY: the hook of `SifSetDma` goes on to `nothing` meanwhile, and `FlushCache` harms nothing.
        unsafe {
            kernel_copy(SIF_ORIGINAL, &raw const stand_in as u32, 4);
            for _ in 0..CALLS {
                cycles += time(INSTRUCTIONS, 0, handler(Syscall::FlushCache));
                cycles -= time(INSTRUCTIONS, 0, self.flush_cache);
                cycles += time(&raw const TRANSFERS as u32, 2, handler(Syscall::SifSetDma));
            }
            kernel_copy(SIF_ORIGINAL, &raw const original as u32, 4);
        }
        cycles
    }

    /// The cycles that interrupts take until the next field, the kernel's part included.
    pub fn frame_without_calls(&self) -> u32 {
        /// More than a turn of the loop takes, and less than any interrupt.
        const LONGEST_TURN: u32 = 100;
        let field = || peek(0x1200_1000) >> 13 & 1;
        let first = field();
        let mut taken = 0;
        let mut last = count();
        while field() == first {
            let turn = count().wrapping_sub(last);
            last = last.wrapping_add(turn);
            taken += if turn > LONGEST_TURN { turn } else { 0 };
        }
        taken
    }
}
