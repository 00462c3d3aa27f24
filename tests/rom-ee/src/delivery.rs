//! The way from an interrupt to a program's handler in user mode, and back.

use crate::asm::{
    ENTERED_WITH, INTERRUPTED_AT, IS_INTERRUPTED, MUST_PREEMPT, STACK, SUSPENDED_CALL, kernel_asm,
};
use crate::hardware::{read, write};
use crate::interrupts::Callback;
use crate::rom::{self, KernelReading};

/// Where the thread that does nothing runs. The stack of handlers lies below it, and their caller above.
pub const IDLE_LOOP: u32 = 0x8_1FC0;
const CALLER_OF_HANDLERS: u32 = 0x8_1FE0;

unsafe extern "C" {
    /// Serves one interrupt, with `$at`, `$sp` and `$ra` saved.
    pub fn on_interrupt();
    /// System call 5, which goes on in the kernel after `call_user`.
    pub fn handler_returned();
    fn call_user(a: u32, b: u32, c: u32, function: u32, gp: u32) -> i32;
    fn call_user_with_interrupted_registers(a: u32, b: u32, c: u32, function: u32, gp: u32) -> i32;
    static USER_CODE: [u32; 13];
}

/// Copies the two pieces of the kernel that run in user mode to where it can see them.
pub fn install_user_code() {
    // SAFETY: nothing writes it.
    for (address, word) in (0xA000_0000 + IDLE_LOOP..).step_by(4).zip(unsafe { USER_CODE }) {
        write(address, word);
    }
}

pub fn interrupted_at() -> u32 {
    read(INTERRUPTED_AT)
}

/// It counts only inside an interrupt, since the next one starts by forgetting it.
pub fn request_preemption() {
    write(MUST_PREEMPT, 1);
}

impl Callback {
    /// Calls it in user mode, while an interrupt is being served.
    pub fn call(self, [a, b, c]: [u32; 3]) -> i32 {
        let call = match rom::reading() {
            KernelReading::First => call_user,
            KernelReading::Second => call_user_with_interrupted_registers,
        };
        // SAFETY: the function is the program's, and keeps what a C function must.
        unsafe { call(a, b, c, self.function, self.gp) }
    }
}

kernel_asm!(
    ".section .text.delivery, \"ax\"",
    ".set interrupted, {entered_with} & 0xFFFF",
    ".globl on_interrupt, handler_returned, call_user, call_user_with_interrupted_registers",
    // The FPU is not saved. Whatever mode was interrupted, user mode goes on.
    "on_interrupt: lui $26, {entered_with} >> 16",
    "each_other sq, interrupted",
    "save_hi_lo_sa interrupted",
    "mfc0 $8, $14", "sw $8, %lo({interrupted_at})($26)",
    "sw $26, %lo({is_interrupted})($26)", "sw $zero, %lo({must_preempt})($26)",
    "kernel_mode",
    "li $sp, {stack} - 16",
    "jal {serve}", "nop",
    "status_or 0x13",
    "lui $26, {entered_with} >> 16",
    "sw $zero, %lo({is_interrupted})($26)",
    "lw $8, %lo({interrupted_at})($26)", "mtc0 $8, $14", "sync_p",
    "load_hi_lo_sa interrupted",
    "each_other lq, interrupted",
    "each_saved_on_entry lq, interrupted",
    "lw $27, %lo({must_preempt})($26)",
    "bnez $27, 1f", "nop",
    "eret",
    "1: j switch_threads",
    "li $27, {preemption}",

    "call_user: lw $gp, 16($sp)",
    "lui $26, %hi({suspended_call})",
    "sw $31, %lo({suspended_call})($26)", "sw $sp, %lo({suspended_call} + 4)($26)",
    "move $3, $7",
    "li $8, {caller_of_handlers}", "mtc0 $8, $14", "sync_p",
    "status_or 0x12",
    "eret",
    "handler_returned: kernel_mode",
    "lui $26, %hi({suspended_call})",
    "lw $31, %lo({suspended_call})($26)",
    "jr $31",
    "lw $sp, %lo({suspended_call} + 4)($26)",

    // The interrupted code gets the registers that a C function must keep as the handler leaves them.
    "call_user_with_interrupted_registers: lw $8, 16($sp)",
    "addiu $sp, $sp, -112",
    "kept_on_stack sd",
    "lui $26, {entered_with} >> 16",
    "each_kept lq, interrupted",
    "jal call_user",
    "sw $8, 16($sp)",
    "lui $26, {entered_with} >> 16",
    "each_kept sq, interrupted",
    "kept_on_stack ld",
    "jr $31",
    "addiu $sp, $sp, 112",

    ".globl USER_CODE",
    "USER_CODE: 2: .rept 6", "nop", ".endr", "b 2b", "nop",
    "lui $sp, %hi({idle_loop})", "jalr $3", "addiu $sp, $sp, %lo({idle_loop})",
    "li $3, -5", "syscall",
    ".set pop",
    stack = const STACK,
    entered_with = const ENTERED_WITH,
    interrupted_at = const INTERRUPTED_AT,
    is_interrupted = const IS_INTERRUPTED,
    must_preempt = const MUST_PREEMPT,
    suspended_call = const SUSPENDED_CALL,
    idle_loop = const IDLE_LOOP,
    caller_of_handlers = const CALLER_OF_HANDLERS,
    preemption = const crate::switching::PREEMPTION,
    serve = sym crate::interrupts::serve,
);
