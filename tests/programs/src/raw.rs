//! For the programs that examine the ROM: system calls by number, and findings for the harness.

use crate::{SerialLog, peek, poke};
use core::arch::{asm, naked_asm};
use core::fmt::{self, Debug, Write};

/// How many letters have been traced, and then those, a word each.
const TRACE: u32 = 0x2051_0000;

/// Makes a system call. Those of a test reach only its own things.
pub fn call(number: i32, [a, b, c, d]: [u32; 4]) -> u32 {
    #[unsafe(naked)]
    extern "C" fn enter(a: u32, b: u32, c: u32, d: u32, number: i32) -> u32 {
        naked_asm!("lw $3, 16($sp)", "syscall", "jr $31")
    }
    enter(a, b, c, d, number)
}

/// The bits of Status for user mode (0x10), the exception level (2) and interrupts (1).
pub fn mode() -> u32 {
    let status: u32;
    // SAFETY: reading Status has no effect.
    unsafe { asm!(".set noat", "mfc0 {}, $12", out(reg) status) };
    status & 0x1B
}

/// Logs a finding, with its numbers in hexadecimal.
pub fn report(name: &str, value: impl Debug) {
    let _ = writeln!(SerialLog, "Found: {name}: {value:X?}");
}

/// Notes that the place called `letter` has been reached.
pub fn trace(letter: u8) {
    let length = traced() + 1;
    poke(TRACE + 4 * length, letter.into());
    poke(TRACE, length);
}

/// How many letters there are.
pub fn traced() -> u32 {
    peek(TRACE)
}

/// The letters so far, to be reported before there are more.
pub fn take_trace() -> impl Debug {
    let length = traced();
    poke(TRACE, 0);
    fmt::from_fn(move |f| {
        (1..=length).try_for_each(|at| f.write_char(char::from(peek(TRACE + 4 * at) as u8)))
    })
}
