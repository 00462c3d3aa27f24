//! What the kernel calls in place of three system calls.
//!
//! These lie in kernel memory, so that they outlast a launcher that uses the stubs' page. They check
//! the core before they call it, and pass each call on whatever has become of that.
//!
//! Registers go by number: $2 is a result, $4 to $8 are arguments, $9 to $15, $24 and $25 are scratch
//! and $31 is the return address. In COP0, $14 is EPC. The instruction after a branch runs before the
//! branch is taken.

use crate::stubs::replay;
use crate::{program_started, sent_to_iop, video_mode_set};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{ANCHOR, CORE, HOOKS, PAGE, SAVED_REGISTERS};
use ps2cheat_abi::resident::{Anchor, Listening, MAGIC, Page};
use ps2cheat_sys::sync_p;

unsafe extern "C" {
    /// Calls the function $8 on the core's stack, in kernel mode. Only $8 and $9 change.
    pub fn enter_core();
}

global_asm!(
    ".pushsection .text.enter_core, \"ax\"",
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    // Compiled code keeps only the low 32 bits of a register, so whole registers are saved. The upper
    // halves of the 128, HI, LO and the FPU need no saving: the audit shows them unused.
    ".macro each_register operation",
    "li $9, {saved}",
    ".irp n, 1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,29,30,31",
    "\\operation $\\n, 8 * \\n($9)",
    ".endr",
    ".endm",
    ".globl enter_core",
    "enter_core:",
    "each_register sd",
    // The core's stack lies below the registers.
    "jalr $8",
    "addiu $sp, $9, -16",
    "each_register ld",
    "jr $31", "nop",

    ".section .hooks, \"ax\"",
    // In the order of `HOOKED`. Each puts its call's number in $12.
    "j on_setup_thread", "li $12, {setup_thread}",
    "j on_set_gs_crt", "li $12, {set_gs_crt}",
    "j on_sif_call", "li $12, {sif_set_dma}",

    // Whatever ran before is over. Note where the new program is, and stop the passes that come by the stubs.
    "on_setup_thread:",
    "li $15, {anchor}",
    "mfc0 $11, $14",
    "sw $11, {start_up}($15)",
    "sw $7, {arguments}($15)",
    "sw $zero, {listening}($15)",
    "lui $9, {page} >> 16",
    "lw $10, {magic}($9)",
    "li $11, {our_magic}",
    "bne $10, $11, 1f",
    "lw $10, {originals}($15)",
    "sw $zero, {armed}($9)",
    "sw $zero, {generation}($9)",
    "1: beqz $10, without_table", "nop",
    // The kernel's own handler goes first, since it fills in the arguments.
    "addiu $sp, $sp, -32",
    "sw $31, 16($sp)",
    "jalr $10", "nop",
    "jal check_core", "nop",
    "lw $31, 16($sp)",
    "bnez $13, 2f",
    "addiu $sp, $sp, 32",
    "la $8, {program_started}",
    "j enter_core", "nop",
    "2: jr $31", "nop",

    // The other two report to the function $8, and go on to the handler $14.
    "on_set_gs_crt:",
    "li $15, {anchor}",
    "la $8, {video_mode_set}",
    "b observe",
    "lw $14, {originals} + 4($15)",
    "on_sif_call:",
    "lui $15, %hi({anchor})",
    "lw $9, %lo({anchor} + {listening})($15)",
    "xori $9, $9, {tapped}",
    "beqz $9, {on_sif_set_dma}",
    "lw $24, %lo({anchor} + {originals} + 8)($15)",
    "li $15, {anchor}",
    "la $8, {sent_to_iop}",
    "move $14, $24",
    "observe:",
    "lw $9, {listening}($15)",
    "beqz $9, 2f",
    "move $25, $31",
    "xori $9, $9, {to_first}",
    "bnez $9, 1f", "nop",
    // A loader may have filled the hole since the program started.
    "jal check_core", "nop",
    "beqz $13, 1f", "nop",
    "b 2f",
    "sw $zero, {listening}($15)",
    "1: jal enter_core", "nop",
    "2: beqz $14, without_table",
    "move $31, $25",
    "jr $14", "nop",

    // There is no handler to pass the call to, so a stub repeats it and then goes on at $11.
    "without_table:",
    "mfc0 $11, $14",
    "la $10, {replay}",
    "mtc0 $10, $14",
    sync_p!(),
    "jr $31", "nop",

    // Leaves zero in $13 if the core is intact, and the anchor in $15. This is `resident::checksum`.
    "check_core:",
    "li $15, {hooks}",
    "addiu $10, $15, {core} - {hooks}",
    "move $13, $zero",
    "1: lw $9, 0($10)",
    "srl $11, $13, 31", "sll $13, $13, 1", "or $13, $13, $11",
    "addu $13, $13, $9",
    "addiu $10, $10, 4",
    "bne $10, $15, 1b", "nop",
    "li $15, {anchor}",
    "lw $9, {core_checksum}($15)",
    "jr $31",
    "xor $13, $13, $9",
    ".set pop",
    ".popsection",
    saved = const SAVED_REGISTERS.cast_signed(),
    core = const CORE.cast_signed(),
    hooks = const HOOKS.cast_signed(),
    anchor = const ANCHOR.cast_signed(),
    arguments = const offset_of!(Anchor, arguments),
    originals = const offset_of!(Anchor, originals),
    start_up = const offset_of!(Anchor, start_up),
    listening = const offset_of!(Anchor, listening),
    core_checksum = const offset_of!(Anchor, core_checksum),
    to_first = const Listening::ForFirstCall as u32,
    tapped = const Listening::Tapped as u32,
    on_sif_set_dma = sym crate::taps::on_sif_set_dma,
    page = const PAGE,
    our_magic = const MAGIC,
    magic = const offset_of!(Page, magic),
    armed = const offset_of!(Page, armed),
    generation = const offset_of!(Page, generation),
    setup_thread = const Syscall::SetupThread as i32,
    set_gs_crt = const Syscall::SetGsCrt as i32,
    sif_set_dma = const Syscall::SifSetDma as i32,
    replay = sym replay,
    program_started = sym program_started,
    video_mode_set = sym video_mode_set,
    sent_to_iop = sym sent_to_iop,
);
