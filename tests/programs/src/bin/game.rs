//! The test game.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use test_programs::mailbox::GAME;
use test_programs::play::play;

// The call of `mailbox::HOOK`, and the function that it calls.
core::arch::global_asm!(
    ".section .text.first, \"ax\"",
    ".set push",
    ".set noreorder",
    ".globl hookable",
    "hookable: addiu $sp, $sp, -32",
    "sw $31, 16($sp)",
    "jal 1f",
    "li $4, 20",
    "lw $31, 16($sp)",
    "jr $31",
    "addiu $sp, $sp, 32",
    ".org 0x20",
    "1: jr $31",
    "addiu $2, $4, 22",
    ".set pop",
);

unsafe extern "C" {
    safe fn hookable() -> u32;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let update = || (0..3).for_each(|_| assert_eq!(hookable(), 42, "the hooked call went wrong"));
    play(GAME, "cdrom0:\\OTHER.ELF;1", update)
}
