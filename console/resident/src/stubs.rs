//! The ways into the engine, in the one page that user mode can see.
//!
//! Compiled code keeps only the low 32 bits of a register, so each way in saves whole registers.
//! The upper halves of the 128, HI, LO and the FPU need no saving: the audit shows them unused.
//!
//! Registers go by number: $2 is a result, $3 a system call's number, $4 to $7 are arguments, $8 to $15
//! are scratch and $31 is the return address. In COP0, $12 is Status and $14 is EPC. The instruction
//! after a branch runs before the branch is taken.

use crate::{call_site, place_program, program_started, quick, sent_to_iop, video_mode_set};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{CORE, PAGE, PAGE_END, SAVED_REGISTERS};
use ps2cheat_abi::resident::{Entry, Page};
use ps2cheat_sys::register::VBLANK_END;
use ps2cheat_sys::{enable_interrupts, enter_kernel_mode, leave_kernel_mode, sync_p};

unsafe extern "C" {
    /// The instruction by which a redirected call goes on to its function.
    pub fn call_goes_on();
}

const fn field(offset: usize) -> u32 {
    PAGE + offset as u32
}

global_asm!(
    ".pushsection .stubs, \"ax\"",
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    // Calls a function of the core with the caller's first three arguments, unless the word at
    // `only_if` is zero. No register changes.
    ".macro core function, only_if",
    "addiu $sp, $sp, -32",
    "sd $31, 0($sp)", "sd $8, 8($sp)", "sd $9, 16($sp)",
    ".ifnb \\only_if", "lw $8, \\only_if", "beqz $8, 9f", ".endif",
    "lui $8, %hi(\\function)",
    "jal call_core",
    "addiu $8, $8, %lo(\\function)",
    "9: ld $31, 0($sp)", "ld $8, 8($sp)", "ld $9, 16($sp)",
    "addiu $sp, $sp, 32",
    ".endm",
    // Saves or restores, at $9, all registers but $8, $9, $gp and the kernel's two.
    ".macro each_register operation",
    ".irp n, 1,2,3,4,5,6,7,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,29,30,31",
    "\\operation $\\n, 8 * \\n($9)",
    ".endr",
    ".endm",
    // Reports a system call to the core, if it is listening, and passes it on.
    ".macro observe slot, function",
    "core \\function, {armed}",
    "lw $9, {originals} + 4 * \\slot",
    "jr $9", "nop",
    ".endm",
    ".macro kernel_call number",
    "li $3, \\number",
    "syscall",
    ".endm",

    // In the order of `Entry`.
    ".globl stubs",
    "stubs:",
    ".irp name, setup_thread, set_gs_crt, sif_set_dma, vblank, call_site, launch",
    "j on_\\name", "nop",
    ".endr",

    "on_set_gs_crt: observe 1, {video_mode_set}",
    "on_sif_set_dma: observe 2, {sent_to_iop}",

    // Whatever ran before is over. The call is made to return to `arm`, where system calls are
    // allowed again.
    "on_setup_thread:",
    "lui $9, {page} >> 16",
    // Note where the program has its arguments, and disarm the engine.
    "sw $7, %lo({arguments})($9)",
    "sw $zero, %lo({armed})($9)",
    "sw $zero, %lo({generation})($9)",
    // $11 is where the call was made, and $10 the kernel's own handler.
    "mfc0 $11, $14",
    "lw $10, %lo({originals})($9)",
    "beqz $10, 3f",
    "addiu $12, $sp, 8",
    // The kernel saved its return address at 8($sp), or further up if a later hook called us.
    // $12 looks for a word within 4 of $11, as far as $14.
    "addiu $14, $sp, 0x200",
    "1: lw $13, 0($12)",
    "subu $15, $13, $11",
    "sltiu $15, $15, 5",
    "bnez $15, 2f",
    "addiu $12, $12, 4",
    "bne $12, $14, 1b", "nop",
    // Not found: the call goes on, and the engine stays off.
    "jr $10", "nop",
    // Found: keep it, and put `arm` in its place.
    "2: sw $13, %lo({resume})($9)",
    "la $13, arm",
    "jr $10",
    "sw $13, -4($12)",
    // A kernel without a table has no handler to pass the call to, so `replay` repeats it.
    "3: sw $11, %lo({resume})($9)",
    "la $11, replay",
    "mtc0 $11, $14",
    sync_p!(),
    "jr $31", "nop",

    // In user mode again: take the hook away, make the call, and put the hook back.
    "replay:",
    "move $12, $4", "move $13, $5",
    "li $4, {setup_thread}", "move $5, $zero",
    "kernel_call {set_syscall}",
    "move $4, $12", "move $5, $13",
    "kernel_call {setup_thread}",
    "move $12, $2",
    "li $4, {setup_thread}", "la $5, stubs",
    "kernel_call {set_syscall}",
    "move $2, $12",

    // $2 is the new thread's stack, which start-up code is about to switch to.
    "arm:",
    "sd $sp, -8($2)", "sd $2, -16($2)",
    "addiu $sp, $2, -32",
    // Another program may have used the hole, so the core runs only if it is intact.
    "lw $11, {core_end}",
    "move $12, $zero",
    enter_kernel_mode!("$8", "$9"),
    "lui $10, {core} >> 16",
    // `resident::checksum` of the words from $10 to $11, into $12.
    "1: lw $9, 0($10)",
    "srl $13, $12, 31", "sll $12, $12, 1", "or $12, $12, $13",
    "addu $12, $12, $9",
    "addiu $10, $10, 4",
    "bne $10, $11, 1b", "nop",
    leave_kernel_mode!("$8"),
    "lw $9, {core_checksum}",
    "bne $9, $12, 2f", "nop",
    "core {program_started}",
    // If the core asks for it, add the vblank handler with the generation as its argument.
    "lw $7, {generation}",
    "beqz $7, 2f",
    "li $4, {vblank_end}",
    "li $5, {vblank_entry}",
    "move $6, $zero",
    "kernel_call {add_intc_handler}",
    "li $4, {vblank_end}",
    "kernel_call {enable_intc}",
    // Go back to the start-up code, with the $2 and $sp that it expects.
    "2: lw $9, {resume}",
    "ld $2, 16($sp)",
    "jr $9",
    "ld $sp, 24($sp)",

    // Interrupts are off already. A program that calls `SetupThread` twice has two of these
    // handlers, and $5 tells them apart.
    "on_vblank:",
    "lw $8, {generation}",
    "bne $8, $5, 1f",
    // Enter kernel mode, keeping the old Status in $25.
    "mfc0 $25, $12",
    "ori $8, $25, 0x18",
    "xori $8, $8, 0x18",
    "mtc0 $8, $12",
    sync_p!(),
    "la $8, {quick_check}",
    "jalr $24, $8", "nop",
    leave_kernel_mode!("$25"),
    // A handler ends by allowing interrupts, and returns zero so that later ones run too.
    "1: sync",
    enable_interrupts!(),
    "jr $31",
    "move $2, $zero",

    // Reached by a redirected `jal`, so $31 is right for the function it named. The core writes
    // the jump to that function.
    "on_call_site:",
    "core {call_site}, {armed}",
    ".globl call_goes_on",
    "call_goes_on: nop", "nop",

    // The menu's memory is about to be overwritten, so the stack moves into the page.
    "on_launch:",
    "li $sp, {page_end}",
    "core {place_program}",
    // Write the data cache back, and then empty the instruction cache.
    "move $4, $zero",
    "kernel_call {flush_cache}",
    "li $4, 2",
    "kernel_call {flush_cache}",
    // ExecPS2(entry, no $gp, one argument, the vector).
    "lw $4, {entry}",
    "move $5, $zero",
    "li $6, 1",
    "li $7, {argv}",
    "kernel_call {exec_ps2}",

    // Calls $8 in kernel mode. $8, $9 and $31 are saved, and 24($sp) is free.
    "call_core:",
    "sw $8, 24($sp)",
    enter_kernel_mode!("$8", "$9"),
    "li $9, {saved}",
    "each_register sd",
    // The old Status takes the slot of $zero, and the core's stack lies below the registers.
    "sw $8, 0($9)",
    "lw $8, 24($sp)",
    "jalr $8",
    "addiu $sp, $9, -16",
    "li $9, {saved}",
    "each_register ld",
    "lw $8, 0($9)",
    leave_kernel_mode!("$8"),
    "jr $31", "nop",
    ".set pop",
    ".popsection",
    page = const PAGE,
    page_end = const PAGE_END,
    core = const CORE,
    saved = const SAVED_REGISTERS.cast_signed(),
    arguments = const field(offset_of!(Page, arguments)),
    originals = const field(offset_of!(Page, originals)),
    resume = const field(offset_of!(Page, resume)),
    armed = const field(offset_of!(Page, armed)),
    generation = const field(offset_of!(Page, generation)),
    core_end = const field(offset_of!(Page, core_end)),
    core_checksum = const field(offset_of!(Page, core_checksum)),
    entry = const field(offset_of!(Page, entry)),
    argv = const field(offset_of!(Page, argv)),
    vblank_end = const VBLANK_END,
    vblank_entry = const Entry::Vblank.address(),
    setup_thread = const Syscall::SetupThread as i32,
    set_syscall = const Syscall::SetSyscall as i32,
    add_intc_handler = const Syscall::AddIntcHandler as i32,
    enable_intc = const Syscall::EnableIntc as i32,
    flush_cache = const Syscall::FlushCache as i32,
    exec_ps2 = const Syscall::ExecPs2 as i32,
    quick_check = sym quick::quick_check,
    program_started = sym program_started,
    call_site = sym call_site,
    place_program = sym place_program,
    video_mode_set = sym video_mode_set,
    sent_to_iop = sym sent_to_iop,
);
