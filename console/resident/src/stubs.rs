//! The ways into the engine from user mode, in the one page that it can see.
//!
//! Registers go by number: $2 is a result, $3 a system call's number, $4 to $7 are arguments, $8 to $15
//! are scratch and $31 is the return address. In COP0, $12 is Status. The instruction after a branch
//! runs before the branch is taken.

use crate::hooks::enter_core;
use crate::{call_site, place_program, program_started, taps};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{PAGE, PAGE_END};
use ps2cheat_abi::resident::{EntryPoint, Page, hook};
use ps2cheat_sys::register::{VBLANK_END, VBLANK_START};
use ps2cheat_sys::{enable_interrupts, enter_kernel_mode, leave_kernel_mode, sync_p};

unsafe extern "C" {
    /// The instruction by which a redirected call goes on to its function. Only its delay slot
    /// follows it.
    pub fn call_goes_on();
    /// Makes system call $12 without its hook, and goes on at $11.
    pub fn replay();
}

const fn field(offset: usize) -> u32 {
    PAGE + offset as u32
}

global_asm!(
    ".pushsection .stubs, \"ax\"",
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    // Calls a function of the core, unless the word at `only_if` is zero. No register changes.
    ".macro from_user function, only_if",
    "addiu $sp, $sp, -32",
    "sd $31, 0($sp)", "sd $8, 8($sp)", "sd $9, 16($sp)",
    ".ifnb \\only_if", "lw $8, \\only_if", "beqz $8, 9f", ".endif",
    "lui $8, %hi(\\function)",
    "jal call_core",
    "addiu $8, $8, %lo(\\function)",
    "9: ld $31, 0($sp)", "ld $8, 8($sp)", "ld $9, 16($sp)",
    "addiu $sp, $sp, 32",
    ".endm",
    ".macro store value, address",
    "lui $9, %hi(\\address)",
    "sw \\value, %lo(\\address)($9)",
    ".endm",
    ".macro kernel_call number",
    "li $3, \\number",
    "syscall",
    ".endm",
    ".macro set_syscall number, handler",
    "li $4, \\number", "li $5, \\handler",
    "kernel_call {set_syscall}",
    ".endm",
    // Adds the vblank handler to a line, with the generation and `side` as its argument.
    ".macro add_handler line, side",
    "li $4, \\line", "li $5, {vblank_entry}", "move $6, $zero",
    "lw $7, {handler}", "ori $7, $7, \\side",
    "kernel_call {add_intc_handler}",
    ".endm",

    // In the order of `Entry`.
    ".globl stubs",
    "stubs:",
    ".irp name, vblank, call_site, launch",
    "j on_\\name", "nop",
    ".endr",

    // A kernel without a table has no entries to tap, so there the engine has handlers. Interrupts are off
    // already. $5 tells the two apart, and from those that an earlier start has left.
    "on_vblank:",
    "lw $8, {generation}",
    "xor $8, $8, $5",
    "la $10, {after_vblank_end}",
    "beqz $8, 1f",
    "xori $8, $8, 1",
    "bnez $8, 2f",
    "lui $10, %hi({after_vblank_start})",
    "addiu $10, $10, %lo({after_vblank_start})",
    // Call $10 in kernel mode, keeping the old Status in $25.
    "1: mfc0 $25, $12",
    "ori $8, $25, 0x18",
    "xori $8, $8, 0x18",
    "mtc0 $8, $12",
    sync_p!(),
    "jalr $24, $10", "nop",
    leave_kernel_mode!("$25"),
    // A handler ends by allowing interrupts, and returns zero so that later ones run too.
    "2: sync",
    enable_interrupts!(),
    "jr $31",
    "move $2, $zero",

    // Such a kernel keeps all registers over a call. The hook stays off, until the next program's start
    // puts all three back.
    ".globl replay",
    "replay:",
    "move $13, $4", "move $14, $5",
    "move $4, $12", "move $5, $zero",
    "kernel_call {set_syscall}",
    "move $4, $13", "move $5, $14",
    "move $3, $12",
    "syscall",
    "addiu $12, $12, -{setup_thread}",
    "bnez $12, 1f",
    // After `SetupThread`, $2 is the new thread's stack, which start-up code is about to switch to.
    "move $13, $2",
    "set_syscall {setup_thread}, {hook_0}",
    "set_syscall {set_gs_crt}, {hook_1}",
    "set_syscall {sif_set_dma}, {hook_2}",
    "move $14, $sp",
    "move $sp, $13",
    "from_user {program_started}",
    "b 2f",
    "move $sp, $14",
    // After the other two, the core may want its handlers.
    "1: lw $8, {handler}",
    "beqz $8, 2f", "nop",
    "add_handler {vblank_start}, 1",
    "add_handler {vblank_end}, 0",
    "store $zero, {handler}",
    "li $4, {vblank_end}",
    "kernel_call {enable_intc}",
    "2: jr $11",
    "move $2, $13",

    // The menu's memory is about to be overwritten, so the stack moves into the page.
    "on_launch:",
    "li $sp, {page_end}",
    "from_user {place_program}",
    // Write the data cache back, and then empty the instruction cache.
    "move $4, $zero",
    "kernel_call {flush_cache}",
    "li $4, 2",
    "kernel_call {flush_cache}",
    // ExecPS2(entry, no $gp, the number of arguments, their vector).
    "lw $4, {entry}",
    "move $5, $zero",
    "lw $6, {argument_count}",
    "li $7, {argument_vector}",
    "kernel_call {exec_ps2}",

    // Calls $8 in kernel mode. $8, $9 and $31 are saved, and 24($sp) and 28($sp) are free.
    "call_core:",
    "sw $31, 24($sp)",
    enter_kernel_mode!("$31", "$9"),
    "sw $31, 28($sp)",
    "la $9, {enter_core}",
    "jalr $9", "nop",
    "lw $8, 28($sp)",
    leave_kernel_mode!("$8"),
    "lw $31, 24($sp)",
    "jr $31", "nop",

    // Reached by a redirected `jal`, so $31 is right for the function it named. The core writes
    // the jump to that function.
    "on_call_site:",
    "from_user {call_site}, {armed}",
    ".globl call_goes_on",
    "call_goes_on: nop", "nop",
    ".set pop",
    ".popsection",
    page_end = const PAGE_END,
    armed = const field(offset_of!(Page, armed)),
    generation = const field(offset_of!(Page, generation)),
    handler = const field(offset_of!(Page, handler)),
    entry = const field(offset_of!(Page, entry)),
    argument_count = const field(offset_of!(Page, argument_count)),
    argument_vector = const field(offset_of!(Page, argument_vector)),
    vblank_start = const VBLANK_START,
    vblank_end = const VBLANK_END,
    vblank_entry = const EntryPoint::Vblank.address(),
    hook_0 = const hook(0).cast_signed(),
    hook_1 = const hook(1).cast_signed(),
    hook_2 = const hook(2).cast_signed(),
    setup_thread = const Syscall::SetupThread as i32,
    set_gs_crt = const Syscall::SetGsCrt as i32,
    sif_set_dma = const Syscall::SifSetDma as i32,
    set_syscall = const Syscall::SetSyscall as i32,
    add_intc_handler = const Syscall::AddIntcHandler as i32,
    enable_intc = const Syscall::EnableIntc as i32,
    flush_cache = const Syscall::FlushCache as i32,
    exec_ps2 = const Syscall::ExecPs2 as i32,
    enter_core = sym enter_core,
    after_vblank_start = sym taps::after_vblank_start,
    after_vblank_end = sym taps::after_vblank_end,
    program_started = sym program_started,
    call_site = sym call_site,
    place_program = sym place_program,
);
