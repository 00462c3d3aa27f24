//! A game that holds a pattern in all 128 bits of every register while cheats are applied.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::array::from_fn;
use ps2cheat_sys::gs::{FrameBuffers, Standard};
use test_programs::mailbox::registers::{CHANGED, FLAG, HOOK};
use test_programs::mailbox::{FRAMES, GAME, PROGRAM};
use test_programs::{peek, poke, tally};

/// Quadwords by number: the general registers, HI, LO, SA with FCR31, then the FPU's registers.
#[repr(C, align(16))]
struct SavedRegisters([[u32; 4]; 43]);

const SP: usize = 29;
const CONTROL: usize = 34;

static mut PATTERNS: SavedRegisters = SavedRegisters([[0; 4]; 43]);
static mut FOUND: SavedRegisters = SavedRegisters([[0; 4]; 43]);
static mut CALLER: SavedRegisters = SavedRegisters([[0; 4]; 43]);

// A round loads the patterns, waits for a pass and stores what it then finds. It needs one
// register for itself.
core::arch::global_asm!(
    ".section .text.first, \"ax\"",
    ".set push", ".set noreorder", ".set noat",
    ".macro quads opcode, base",
    ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,28,29,30,31",
    ".if \\n != \\base", ".word \\opcode << 26 | \\base << 21 | \\n << 16 | 16 * \\n", ".endif",
    ".endr",
    ".endm",
    ".macro floats opcode, base",
    ".set n, 0",
    ".rept 32", ".word \\opcode << 26 | \\base << 21 | n << 16 | 16 * 35 + 4 * n", ".set n, n + 1", ".endr",
    ".endm",
    ".macro begin own",
    "la $2, {caller}", "quads 0x1F, 2",
    "la $2, {patterns}",
    // lq and pmthi, lq and pmtlo, mtsa, ctc1
    ".word 0x78430200, 0x70600229, 0x78430210, 0x70600269",
    "lw $3, 0x220($2)", ".word 0x00600029",
    "lw $3, 0x224($2)", ".word 0x44C3F800",
    "floats 0x31, 2",
    "move $\\own, $2", "quads 0x1E, \\own",
    "li $\\own, {flag}", "sw $zero, 0($\\own)",
    ".endm",
    ".macro finish own, again",
    "li $\\own, {flag}", "lw $\\own, 0($\\own)", "beqz $\\own, \\again", "nop",
    "la $\\own, {found}", "quads 0x1F, \\own",
    "move $2, $\\own",
    // pmfhi and sq, pmflo and sq, mfsa, cfc1
    ".word 0x70001A09, 0x7C430200, 0x70001A49, 0x7C430210",
    ".word 0x00001828", "sw $3, 0x220($2)",
    ".word 0x4443F800", "sw $3, 0x224($2)",
    "floats 0x39, 2",
    "la $2, {caller}", "quads 0x1E, 2",
    "jr $31", "nop",
    ".endm",

    "call: jal 1f", "nop",
    "b called", "nop",
    ".org 0x20",
    "1: jr $31", "nop",
    ".globl round_with_calls",
    "round_with_calls: begin 31",
    "b call", "nop",
    "called: finish 31, call",
    ".globl round_without_calls",
    "round_without_calls: begin 1",
    "waiting: finish 1, waiting",
    ".set pop",
    caller = sym CALLER,
    patterns = sym PATTERNS,
    found = sym FOUND,
    flag = const FLAG,
);

unsafe extern "C" {
    /// Uses $31 for itself.
    fn round_with_calls();
    /// Uses $1 for itself.
    fn round_without_calls();
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    FrameBuffers::new(Standard::Ntsc);
    let is_hooked = peek(HOOK[0] & 0x01FF_FFFF) != HOOK[1];
    for round in 1_u32.. {
        let word = |index: usize| (round << 8 | index as u32).wrapping_mul(0x9E37_79B1);
        let mut patterns: [[u32; 4]; 43] = from_fn(|n| from_fn(|lane| word(4 * n + lane)));
        // A call needs a stack, and not every bit of the control registers can be set.
        patterns[SP][..2].copy_from_slice(&[0x0100_0000, 0]);
        patterns[CONTROL] = [8, 0x0180_0001, 0, 0];
        let own = if is_hooked || round % 2 == 0 { 31 } else { 1 };
        // SAFETY: the rounds restore every register that a function keeps.
        let found = unsafe {
            PATTERNS = SavedRegisters(patterns);
            if own == 31 {
                round_with_calls()
            } else {
                round_without_calls()
            }
            (&raw const FOUND.0).read_volatile()
        };
        let mut held = (1..found.len()).filter(|n| ![own, 26, 27].contains(n));
        if let Some(changed) = held.find(|&n| found[n] != patterns[n]) {
            poke(CHANGED, changed as u32 + 1);
        }
        tally(FRAMES);
        poke(PROGRAM, GAME);
    }
    unreachable!()
}
