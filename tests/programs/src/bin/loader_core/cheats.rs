//! The loader's own cheats, which get control as OPL's do.
//!
//! Its hook of `SetupThread` goes first. If the master code's call is in memory, that and its delay slot
//! move into the core, and a call of the core and a `nop` take their place. They then run with the stack
//! pointer 0xE0 lower, and the call returns into the core.

use test_programs::mailbox::HOOK;
use test_programs::mailbox::loader::{OWN_CHEAT, OWN_CHEAT_VALUE, OWN_PASSES};

/// The handler of `SetupThread` that the hook goes on to.
#[unsafe(link_section = ".data")]
pub static mut NEXT_HANDLER: u32 = 0;

unsafe extern "C" {
    pub fn hook_master_code();
}

core::arch::global_asm!(
    ".section .text.cheats, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    ".globl hook_master_code",
    "hook_master_code:",
    "li $2, {call_site}", "li $3, {call}",
    "lw $10, 0($2)",
    "bne $10, $3, 1f", "nop",
    "la $9, displaced", "sw $10, 0($9)", "lw $10, 4($2)", "sw $10, 4($9)",
    "la $9, call_of_core", "lw $10, 0($9)", "sw $10, 0($2)", "sw $zero, 4($2)",
    "1: la $9, {next_handler}", "lw $9, 0($9)",
    "jr $9", "nop",

    "call_of_core: jal 2f", "nop",
    "2: addiu $sp, $sp, -0xE0",
    "sd $31, 0($sp)", "sd $8, 8($sp)", "sd $9, 16($sp)",
    "li $8, {cheat}", "li $9, {value}", "sw $9, 0($8)",
    "li $8, {passes}", "lw $9, 0($8)", "addiu $9, $9, 1", "sw $9, 0($8)",
    "ld $8, 8($sp)", "ld $9, 16($sp)",
    "displaced: nop", "nop",
    "ld $31, 0($sp)",
    "jr $31",
    "addiu $sp, $sp, 0xE0",
    ".set pop",
    call_site = const HOOK[0] & 0x01FF_FFFC,
    call = const HOOK[1],
    cheat = const OWN_CHEAT,
    value = const OWN_CHEAT_VALUE,
    passes = const OWN_PASSES,
    next_handler = sym NEXT_HANDLER,
);
