//! The overlay's part in user memory: its thread, and what wakes that.
//!
//! Registers go by number: $2 is a result, $3 a system call's number, $4 to $7 are arguments, $8 and $9
//! are scratch and $31 is the return address. The instruction after a branch runs before the branch is
//! taken.

use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::{OVERLAY_THREAD_STACK, PAGE};
use ps2cheat_abi::resident::{Entry, Page};
use ps2cheat_sys::{enable_interrupts, leave_kernel_mode};

/// Scan lines between two looks at a game that is not yet paused: about half a millisecond.
const NAP_LINES: u32 = 8;
/// Until it is wanted, the thread takes no turn from one of the game's.
const LOWEST_PRIORITY: u32 = 127;

const fn field(offset: usize) -> u32 {
    PAGE + offset as u32
}

global_asm!(
    ".pushsection .stubs, \"ax\"",
    ".set push", ".set noreorder", ".set noat",
    ".macro kernel_call number",
    "li $3, \\number",
    "syscall",
    ".endm",
    "j on_start", "nop",
    "j on_pass", "nop",

    // A program is waking. The thread's description has its function, its stack, that stack's size and
    // its priority among nine words.
    "on_start:",
    "addiu $sp, $sp, -48",
    ".irp offset, 0,16,24,28,32", "sw $zero, \\offset($sp)", ".endr",
    "la $8, thread", "sw $8, 4($sp)",
    "li $8, {stack}", "sw $8, 8($sp)",
    "li $8, {stack_size}", "sw $8, 12($sp)",
    "li $8, {lowest_priority}", "sw $8, 20($sp)",
    "move $4, $sp",
    "kernel_call {create_thread}",
    "addiu $sp, $sp, 48",
    "lui $9, %hi({thread})",
    "blez $2, 1f",
    "sw $2, %lo({thread})($9)",
    "move $4, $2",
    "kernel_call {start_thread}",
    "1: lw $2, {result}",
    "lw $9, {resume}",
    "jr $9", "nop",

    // A pass has returned here, with the handler's Status in $25. The first sets the alarm. It
    // does no more, since the game may be about to read which field has come.
    "on_pass:",
    leave_kernel_mode!("$25"),
    "lui $9, %hi({is_alarm_due})",
    "lw $8, %lo({is_alarm_due})($9)",
    "beqz $8, handled",
    "sw $zero, %lo({is_alarm_due})($9)",
    "b set_alarm", "nop",

    "on_alarm:",
    "lw $8, {alarm_call}",
    "beqz $8, handled", "nop",
    // The game may have ended the thread, and given its number to one of its own.
    "addiu $sp, $sp, -48",
    "sw $zero, 4($sp)",
    "lw $4, {thread}", "move $5, $sp",
    "kernel_call {refer_thread_status}",
    "lw $8, 4($sp)",
    "la $9, thread",
    "bne $8, $9, handled",
    "addiu $sp, $sp, 48",
    "lw $4, {thread}", "move $5, $zero",
    "kernel_call {change_priority}",
    "lw $4, {thread}",
    "kernel_call {wake_thread}",
    // That leaves it behind any thread of the game that has the best priority too.
    "move $4, $zero",
    "kernel_call {rotate_queue}",
    "set_alarm: lw $3, {alarm_call}",
    "beqz $3, handled",
    "li $4, {nap_lines}",
    "la $5, on_alarm",
    "syscall",
    "handled: sync",
    enable_interrupts!(),
    "jr $31",
    "move $2, $zero",

    // Interrupts are let in between steps, and the core says which call to make there.
    "thread:",
    enable_interrupts!(),
    "li $8, {step}",
    "jalr $8", "nop",
    "lw $3, {call}",
    "beqz $3, thread", "nop",
    "lw $4, {argument}",
    "syscall",
    "b thread", "nop",
    ".set pop",
    ".popsection",
    stack = const OVERLAY_THREAD_STACK.start,
    stack_size = const OVERLAY_THREAD_STACK.end - OVERLAY_THREAD_STACK.start,
    lowest_priority = const LOWEST_PRIORITY,
    nap_lines = const NAP_LINES,
    step = const Entry::OverlayStep.address(),
    result = const field(offset_of!(Page, result)),
    resume = const field(offset_of!(Page, resume)),
    thread = const field(offset_of!(Page, overlay.thread)),
    alarm_call = const field(offset_of!(Page, overlay.alarm_call)),
    is_alarm_due = const field(offset_of!(Page, overlay.is_alarm_due)),
    call = const field(offset_of!(Page, overlay.call)),
    argument = const field(offset_of!(Page, overlay.argument)),
    create_thread = const Syscall::CreateThread as i32,
    start_thread = const Syscall::StartThread as i32,
    refer_thread_status = const Syscall::InterruptReferThreadStatus as i32,
    change_priority = const Syscall::InterruptChangeThreadPriority as i32,
    wake_thread = const Syscall::InterruptWakeupThread as i32,
    rotate_queue = const Syscall::InterruptRotateThreadReadyQueue as i32,
);
