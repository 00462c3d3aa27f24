//! A call for a master code to name, at the start of the program that includes this file.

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

/// Makes the call three times, as a game makes its own at any rate it likes.
pub fn call_thrice() {
    for _ in 0..3 {
        assert_eq!(hookable(), 42, "the hooked call went wrong");
    }
}
