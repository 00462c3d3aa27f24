//! What a hook of a system call finds.

use core::arch::naked_asm;
use ps2cheat_sys::cpu::kernel_word;
use ps2cheat_sys::kernel::table;
use test_programs::numbers::*;
use test_programs::raw::{call, mode, report};
use test_programs::{peek, poke};

/// A number that the kernel does not use, and by which libraries search it.
const SPARE: i32 = 0x83;

/// What the hooks note.
const SEEN: u32 = 0x2050_0000;

/// Notes its stack pointer, the mode bits of Status and `$v1`, and moves the return address at the
/// offset `$a0` in the dispatcher's frame one instruction on.
#[unsafe(naked)]
extern "C" fn noting_hook() {
    naked_asm!(
        "li $8, {seen}", "sw $sp, 0($8)",
        "mfc0 $9, $12", "andi $9, $9, 0x1B", "sw $9, 4($8)", "sw $3, 8($8)",
        "addu $8, $sp, $4", "lw $9, 0($8)", "addiu $9, $9, 4", "sw $9, 0($8)",
        "jr $31",
        seen = const SEEN,
    )
}

/// Makes a call, notes the stack pointer, and returns whether the next instruction was skipped.
#[unsafe(naked)]
extern "C" fn skips(slot: u32, number: i32) -> bool {
    naked_asm!(
        "li $8, {seen}", "sw $sp, 12($8)",
        "move $3, $5", "li $2, 1", "syscall", "li $2, 0",
        "jr $31",
        seen = const SEEN,
    )
}

/// Calls the handler whose address is at [`SEEN`], and clears that word if it comes back.
#[unsafe(naked)]
extern "C" fn wrapping_hook() {
    naked_asm!(
        "addiu $sp, $sp, -48", "sw $31, 32($sp)",
        "li $8, {seen}", "lw $8, 0($8)", "jalr $8",
        "li $8, {seen}", "sw $zero, 0($8)",
        "lw $31, 32($sp)", "addiu $sp, $sp, 48",
        "jr $31",
        seen = const SEEN,
    )
}

/// Whether a scratch register outlasts a call.
#[unsafe(naked)]
extern "C" fn keeps_scratch(argument: u32, number: i32) -> bool {
    naked_asm!(
        "move $3, $5",
        "li $15, 77",
        "syscall",
        "xori $2, $15, 77",
        "sltiu $2, $2, 1",
        "jr $31"
    )
}

pub fn entry(number: i32) -> u32 {
    kernel_word(table() + 4 * number as u32)
}

pub fn set_entry(number: i32, function: u32) {
    call(SET_SYSCALL, [number as u32, function, 0, 0]);
}

fn returns_to_a_hook(number: i32, argument: u32) -> bool {
    let original = entry(number);
    poke(SEEN, original);
    set_entry(number, wrapping_hook as *const () as u32);
    call(number, [argument, 0, 0, 0]);
    set_entry(number, original);
    peek(SEEN) == 0
}

pub fn examine() {
    let hook = noting_hook as *const () as u32;
    set_entry(SPARE, hook);
    let found = (0..0x8_0000).step_by(4).find(|&at| kernel_word(at) == hook);
    report("a search finds the table", found == Some((table() & 0x7_FFFF) + 4 * SPARE as u32));

    report("a positive call returns by its frame", skips(8, SPARE));
    report("a positive call's stack, mode and number", [0, 4, 8].map(|at| peek(SEEN + at)));
    report("mode after a call", mode());
    report("a negative call returns by its frame", skips(4, -SPARE));
    let depth = peek(SEEN + 12).wrapping_sub(peek(SEEN));
    report("a negative call's depth, mode and number", [depth, peek(SEEN + 4), peek(SEEN + 8)]);

    let description = [0_u32, 1, 0, 0, 0, 0];
    let semaphore = call(CREATE_SEMAPHORE, [description.as_ptr() as u32, 0, 0, 0]);
    let calls = [POLL, SIGNAL];
    report(
        "PollSema and SignalSema return to a hook",
        calls.map(|it| returns_to_a_hook(it, semaphore)),
    );
    report(
        "PollSema and SignalSema keep scratch registers",
        calls.map(|it| keeps_scratch(semaphore, it)),
    );

    for video_mode in [0, 1, 0x1A, 0x50, 0x51, 0x52, 0x72, 0x1_0002] {
        call(0x02, [1, video_mode, 0, 0]);
    }
    call(0x82, [0; 4]);
    report(
        "GetGsVParam, and GetCop0 of Config",
        [call(0x4D, [0; 4]), call(0x63, [16, 0, 0, 0]) & 0xF_F000],
    );
}
