//! The kernel's alarms, and a program's own code in their place.

use crate::calls::{entry, set_entry};
use crate::interrupts::uninterrupted;
use core::arch::{global_asm, naked_asm};
use ps2cheat_sys::kernel::flush_caches;
use ps2cheat_sys::sync_p;
use test_programs::numbers::*;
use test_programs::raw::{call, mode, report, take_trace, trace};
use test_programs::{peek, poke};

/// The entry of timer 3's line, counted from the table of system calls.
pub const TIMER_ENTRY: i32 = 0x12C;
const LINES: u32 = 0x1000_1800;
/// Where a library has the stub that calls back in user mode.
const STUB: u32 = 0x8_2000;
/// The kernel's `$ra` and `$sp` meanwhile, and then what the program's code notes.
const SAVED: u32 = 0x2050_0200;

pub fn wait_lines(lines: u32) {
    for _ in 0..lines {
        let start = peek(LINES);
        while peek(LINES) == start {}
    }
}

extern "C" fn write_letter(_id: u32, _target: u32, letter: u32) {
    trace(letter as u8);
}

fn set(number: i32, lines: u32, letter: u8) -> u32 {
    call(number, [lines, write_letter as *const () as u32, letter.into(), 0])
}

extern "C" fn note_mode() {
    poke(SAVED + 16, mode());
}

/// Takes the place of the kernel's handler of the timer, and calls back through [`STUB`].
#[unsafe(naked)]
pub extern "C" fn own_handler() {
    naked_asm!(
        "li $8, {saved}", "sw $31, 0($8)", "sw $sp, 4($8)", "sw $4, 8($8)",
        "mfc0 $9, $12", "andi $10, $9, 0x1B", "sw $10, 12($8)",
        "la $3, {callback}",
        "li $10, {stub}", "mtc0 $10, $14",
        "ori $9, $9, 0x12", "mtc0 $9, $12", sync_p!(),
        ".word 0x42000018",
        saved = const SAVED, stub = const STUB, callback = sym note_mode,
    )
}

/// Call 8, by which the stub comes back.
#[unsafe(naked)]
extern "C" fn come_back() {
    naked_asm!(
        "mfc0 $9, $12", "ori $9, $9, 0x1B", "xori $9, $9, 0x1B", "mtc0 $9, $12", sync_p!(),
        "li $8, {saved}", "lw $31, 0($8)", "lw $sp, 4($8)",
        "jr $31",
        saved = const SAVED,
    )
}

global_asm!(
    ".section .text.stub, \"ax\"",
    ".set push",
    ".set noreorder",
    ".globl STUB_CODE",
    "STUB_CODE: lui $sp, 8",
    "jalr $3",
    "addiu $sp, $sp, 0x1FC0",
    "li $3, -8",
    "syscall",
    ".set pop",
);

unsafe extern "C" {
    safe static STUB_CODE: [u32; 5];
}

pub fn examine() {
    wait_lines(1);
    uninterrupted(|| {
        for (lines, letter) in [(14, b'c'), (10, b'a'), (10, b'b')] {
            set(SET_ALARM, lines, letter);
        }
        wait_lines(20);
    });
    wait_lines(65_000);
    report("alarms that ring after a delay", take_trace());
    wait_lines(1000);
    report("and when the timer has gone round", take_trace());

    for (address, word) in (STUB..).step_by(4).zip(STUB_CODE) {
        poke(address, word);
    }
    flush_caches();
    let original = entry(TIMER_ENTRY);
    set_entry(TIMER_ENTRY, own_handler as *const () as u32);
    set_entry(8, come_back as *const () as u32);
    let id = set(SET_ALARM, 10, b'x');
    wait_lines(20);
    call(0x19, [id, 0, 0, 0]);
    set_entry(TIMER_ENTRY, original);
    report(
        "a program's own timer handler: line, mode, callback's mode",
        [8, 12, 16].map(|at| peek(SAVED + at)),
    );
}

/// Calls 0xFC to 0xFF, before any library has set them.
pub fn examine_later_calls() {
    let ids = [(0xFC, b'a'), (0xFC, b'b'), (-0xFE, b'c'), (-0xFE, b'd')]
        .map(|(it, letter)| set(it, 10, letter));
    call(0xFD, [ids[0], 0, 0, 0]);
    call(-0xFF, [ids[2], 0, 0, 0]);
    wait_lines(20);
    report("alarms by the later calls", take_trace());
}
