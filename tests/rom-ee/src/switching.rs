//! The calls that may go on in another thread, and pre-emption at the end of an interrupt.
//!
//! Their handlers never return, to the dispatcher or to a hook. They put every register on the caller's
//! stack, with `$at`, `$sp` and `$ra` as the dispatcher found them, and take its place from EPC.

use crate::asm::{ENTERED_WITH, STACK, kernel_asm};
use crate::frame::{A0, Frame, V0};
use crate::rom::{self, KernelReading};
use crate::threads::ThreadState;
use crate::{KernelState, kernel, programs};
use core::arch::asm;

/// Stands for a call's number when an interrupt ends.
pub const PREEMPTION: u32 = 0;
const EXEC: u32 = 0x07;
const SLEEP: u32 = 0x32;
const WAIT: u32 = 0x44;

pub fn may_switch(number: u32) -> bool {
    matches!(
        number,
        EXEC | 0x21..=0x25 | 0x29 | 0x2B | 0x2D | SLEEP | 0x33 | 0x39 | 0x41 | 0x42 | WAIT
    )
}

/// Returns the frame to go on from, and leaves its place in EPC.
extern "C" fn serve(number: u32, frame: Frame, caller: u32, status: u32) -> Frame {
    const EXCEPTION_LEVEL: u32 = 2;
    let kernel = kernel();
    let (next, resume_at) = if number == PREEMPTION {
        kernel.threads.switch(frame, caller)
    } else {
        assert!(status & EXCEPTION_LEVEL == 0, "system call {number:X} cannot be negative");
        call(kernel, number, frame, caller)
    };
    // SAFETY: only `eret` uses it.
    unsafe { asm!(".set noat", "mtc0 {}, $14", ".word 0x0000040F", in(reg) resume_at) };
    next
}

fn call(kernel: &mut KernelState, number: u32, frame: Frame, caller: u32) -> (Frame, u32) {
    if number == EXEC {
        return (frame, programs::exec(kernel, frame));
    }
    let KernelState { threads, semaphores, .. } = kernel;
    let [a, b] = [frame.get(A0), frame.get(A0 + 1)];
    let outcome = match number {
        0x21 => threads.delete(a),
        0x22 => threads.start(a, b),
        0x23 => Some(threads.exit(ThreadState::Dormant)),
        0x24 => Some(threads.exit(ThreadState::Unused)),
        0x25 => threads.terminate(a),
        0x29 => threads.change_priority(a, b),
        0x2B => threads.rotate(a),
        0x2D => threads.release_wait(a),
        SLEEP => Some(threads.sleep()),
        0x33 => threads.wake(a),
        0x39 => threads.resume(a),
        0x41 => semaphores.delete(a, threads),
        0x42 => semaphores.signal(a, threads),
        _ => semaphores.wait(a, threads),
    };
    frame.set(V0, outcome.unwrap_or(u32::MAX));
    if rom::reading() == KernelReading::Second {
        for scratch in (3..16).chain([1, 24, 25]) {
            frame.set(scratch, (-0x2153_i32).cast_unsigned());
        }
    }
    let did_not_wait =
        matches!(number, SLEEP | WAIT) && threads.current().state == ThreadState::Ready;
    if outcome.is_none() || did_not_wait { (frame, caller) } else { threads.switch(frame, caller) }
}

kernel_asm!(
    ".section .text.switching, \"ax\"",
    ".macro each_fpu_register opcode",
    ".set n, 0",
    ".rept 32", ".word \\opcode << 26 | 26 << 21 | n << 16 | 0x200 + 4 * n", ".set n, n + 1", ".endr",
    ".endm",
    // The call's number is in $27.
    ".globl switch_threads",
    "switch_threads: lui $1, {entered_with} >> 16",
    "lw $26, %lo({entered_with} + 16 * 29)($1)",
    "addiu $26, $26, -{frame_size}", "ori $26, $26, 15", "xori $26, $26, 15",
    "each_other sq, 0",
    ".irp n, 1,29,31", "lq 8, ({entered_with}+16*\\n), 1", "sq 8, (16*\\n), 26", ".endr",
    "save_hi_lo_sa 0",
    // swc1; cfc1 $8, $31; and the accumulator by mtc1 $0, $f0 and madd.s $f0, $f0, $f0
    "each_fpu_register 0x39",
    ".word 0x4448F800", "sw $8, 4($26)",
    ".word 0x44800000, 0, 0x4600001C, 0xE7400008",
    "move $4, $27", "move $5, $26", "mfc0 $6, $14", "mfc0 $7, $12",
    "kernel_mode",
    "li $sp, {stack} - 32",
    "jal {serve}", "nop",
    "ori $26, $2, 15", "xori $26, $26, 15",
    // lwc1 $f0; mtc1 $0, $f1; adda.s $f0, $f1; ctc1 $8, $31; lwc1
    ".word 0xC7400008, 0x44800800, 0, 0x46010018",
    "lw $8, 4($26)", ".word 0x44C8F800",
    "each_fpu_register 0x31",
    "load_hi_lo_sa 0",
    "each_other lq, 0",
    "each_saved_on_entry lq, 0",
    "status_or 0x13",
    "eret",
    ".set pop",
    stack = const STACK,
    entered_with = const ENTERED_WITH,
    frame_size = const Frame::SIZE,
    serve = sym serve,
);
