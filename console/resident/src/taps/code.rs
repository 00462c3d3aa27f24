//! The taps themselves.
//!
//! Registers go by number: $2 is a result, $4 to $7 are arguments, $8 to $15, $24 and $25 are scratch and
//! $31 is the return address. The instruction after a branch runs before the branch is taken.

use super::{TAPPED, TIMER};
use crate::hooks::enter_core;
use crate::kernel::{INTC_MASK, VBLANKS};
use crate::polling::{FIELD, NEVER};
use crate::quick::quick_check;
use crate::{Engine, after_timer_call, before_timer_call, sent_to_iop, set_timer, take_turn};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::map::SAVED_REGISTERS;
use ps2cheat_sys::register::{DisplayRegister, VBLANK_START};

unsafe extern "C" {
    pub fn on_vblank_start();
    pub fn on_vblank_end();
    pub fn on_flush_cache();
    pub fn on_timer();
    /// Two instructions for each of the rest.
    pub fn timer_calls();
    /// Takes a `SifSetDma`, and goes on to the function $24. It needs $15 as [`quick_check`] does.
    pub fn on_sif_set_dma();
    /// What follows the game's handlers of each vblank line. These return through $24 and keep $25.
    pub fn after_vblank_start();
    pub fn after_vblank_end();
    /// The checks, as a function.
    pub fn run_checks();
    /// Calls the kernel's `function` with three arguments and a fourth of 2, on the stack that the core was
    /// entered from.
    pub fn call_kernel(first: u32, second: u32, third: u32, function: u32);
}

global_asm!(
    ".pushsection .text.taps, \"ax\"",
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    ".macro base", "lui $15, %hi({engine})", ".endm",
    // Loads or stores one of the engine's variables. The link checks that they and the code all share `base`.
    ".macro variable operation, register, offset",
    "\\operation \\register, %lo({engine} + \\offset)($15)",
    ".endm",
    ".macro core function", "lui $8, %hi(\\function)", "jal {enter_core}", "addiu $8, $8, %lo(\\function)", ".endm",
    // Serves a line as the kernel would, and leaves the way back in $24.
    ".macro serve index",
    "base",
    "variable lw, $8, ({originals} + 4 * \\index)",
    "variable sw, $31, {returns}",
    "jalr $8", "nop",
    "base",
    "variable lw, $24, {returns}",
    ".endm",
    ".globl on_vblank_start, on_vblank_end, on_flush_cache, on_sif_set_dma, on_timer, timer_calls",
    ".globl after_vblank_start, after_vblank_end, run_checks, call_kernel",

    // The end of the vblank counts only in a game that has its start masked.
    "on_vblank_end: serve 1",
    "after_vblank_end:",
    "lui $8, %hi({intc_mask})",
    "lw $8, %lo({intc_mask})($8)",
    "andi $8, $8, {start_bit}",
    "beqz $8, after_vblank_start", "nop",
    "jr $24", "nop",
    "after_vblank_start: base",
    "b 1f", "nop",
    "on_vblank_start: serve 0",
    "1: li $8, {never}",
    "j {quick_check}",
    "variable sw, $8, {wanted}",

    // A request that opens a pad is the second of two transfers, has at least 128 bytes of arguments, and
    // names a function that ends in 01.
    "on_sif_set_dma:",
    "xori $8, $5, 2",
    "bnez $8, on_call",
    "lui $9, 0xA000",
    "lw $8, 8($4)",
    "sltiu $8, $8, 128",
    "bnez $8, on_call",
    "lw $8, 16($4)",
    "sll $8, $8, 7", "srl $8, $8, 7", "or $8, $8, $9",
    "lbu $8, 32($8)",
    "xori $8, $8, 1",
    "bnez $8, on_call",
    "move $25, $31",
    "core {sent_to_iop}",
    "b on_call",
    "move $31, $25",

    "on_flush_cache: base",
    "variable lw, $24, ({originals} + 4 * 2)",
    // The first call in each field runs the checks, and goes on to the kernel's function $24.
    "on_call:",
    "variable lw, $9, {wanted}",
    "bltz $9, 1f",
    "lui $8, %hi({gs_status})",
    "ld $8, %lo({gs_status})($8)",
    "andi $8, $8, {field}",
    "beq $8, $9, 2f",
    "xori $9, $9, {field}",
    "3: jr $24", "nop",
    // Passes come from the timer; or from a vblank interrupt, unless the game has masked that without a
    // system call.
    "1: addiu $9, $9, -({never})",
    "bnez $9, 3b",
    "lui $8, %hi({intc_mask})",
    "lw $8, %lo({intc_mask})($8)",
    "andi $8, $8, {vblanks}",
    "bnez $8, 3b",
    "move $25, $31",
    "core {set_timer}",
    "jr $24",
    "move $31, $25",
    // A loader's reset loads a program over the game. It either has interrupts off, which bit 16 of Status
    // shows, or has the kernel start code that never calls `SetupThread`, which takes the first tap out.
    "2: mfc0 $10, $12",
    "sll $10, $10, 15",
    "bgez $10, 3b",
    "variable lw, $8, {first_place}",
    "lw $8, 0($8)",
    "addiu $10, $15, %lo(on_vblank_start)",
    "bne $8, $10, 3b",
    // The timer need not ring for this field.
    "variable lw, $8, {due}",
    "variable sw, $9, {wanted}",
    "variable lw, $9, {half_lines}",
    "variable lw, $10, {ring}",
    "addu $8, $8, $9",
    "variable sw, $8, {due}",
    "srl $8, $8, 1",
    "j {quick_check}",
    "sw $8, 0($10)",

    // The core names one function after another to call, until it has none.
    "on_timer: base",
    "variable sw, $31, {returns}",
    "1: core {take_turn}",
    "base",
    "variable lw, $8, {call}",
    "beqz $8, 2f",
    "variable lw, $4, ({call} + 4)",
    "jalr $8", "nop",
    "b 1b", "nop",
    "2: variable lw, $31, {returns}",
    "jr $31", "nop",
    "run_checks: base",
    "j {quick_check}",
    "move $24, $31",

    "call_kernel:",
    "move $8, $sp",
    "lui $9, %hi({saved_stack})",
    "lw $sp, %lo({saved_stack})($9)",
    "addiu $sp, $sp, -48",
    "sw $8, 32($sp)", "sw $31, 36($sp)",
    "jalr $7",
    "li $7, 2",
    "lw $31, 36($sp)",
    "jr $31",
    "lw $sp, 32($sp)",

    // The kernel's own function finds the timer as it left it.
    "timer_calls:",
    ".set index, {timer} + 1",
    ".rept {count} - index",
    "b 1f", "li $12, 4 * index",
    ".set index, index + 1",
    ".endr",
    "1: base",
    "variable sw, $31, ({returns} + 4)",
    "addu $15, $15, $12",
    "variable lw, $12, {originals}",
    "core {before_timer_call}",
    "jalr $12", "nop",
    "core {after_timer_call}",
    "base",
    "variable lw, $31, ({returns} + 4)",
    "jr $31", "nop",
    ".set pop",
    ".popsection",
    engine = sym crate::ENGINE,
    originals = const offset_of!(Engine, taps.originals),
    first_place = const offset_of!(Engine, taps.first_place),
    returns = const offset_of!(Engine, taps.returns),
    wanted = const offset_of!(Engine, polling.wanted),
    due = const offset_of!(Engine, polling.due),
    half_lines = const offset_of!(Engine, polling.half_lines),
    ring = const offset_of!(Engine, polling.ring),
    call = const offset_of!(Engine, call),
    intc_mask = const INTC_MASK.0.cast_signed(),
    gs_status = const DisplayRegister::Csr as u32,
    start_bit = const 1 << VBLANK_START,
    vblanks = const VBLANKS,
    field = const FIELD,
    never = const NEVER.cast_signed(),
    saved_stack = const (SAVED_REGISTERS + 8 * 29).cast_signed(),
    timer = const TIMER,
    count = const TAPPED.len(),
    enter_core = sym enter_core,
    quick_check = sym quick_check,
    sent_to_iop = sym sent_to_iop,
    take_turn = sym take_turn,
    before_timer_call = sym before_timer_call,
    after_timer_call = sym after_timer_call,
    set_timer = sym set_timer,
);
