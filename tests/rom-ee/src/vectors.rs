//! Reset, and every way into and out of the kernel.

use crate::hardware::{read, write};
use core::arch::global_asm;

/// Entries in the table of system calls. The real one is followed by the kernel's handlers of interrupt
/// lines, which libraries replace by setting a call past its end.
const TABLE_LENGTH: u32 = 0x130;
const FIRST_LINE_HANDLER: u32 = 0x120;
/// Where the thread that does nothing runs, above the stack of handlers.
pub const IDLE_LOOP: u32 = 0x8_1FC0;

/// Non-zero while an interrupt is being served.
static mut IS_INTERRUPTED: u32 = 0;
/// Non-zero if the thread to run must be chosen again before the kernel returns to one.
static mut MUST_RESCHEDULE: u32 = 0;

unsafe extern "C" {
    /// The handler of each call. This is data.
    fn syscall_table();
    /// Jumps to `entry` in user mode, with no usable stack.
    pub fn enter_program(entry: u32) -> !;
    fn call_user(a: u32, b: u32, c: u32, function: u32, gp: u32) -> i32;
}

pub fn request_reschedule() {
    write(&raw const MUST_RESCHEDULE as u32, 1);
}

fn table_entry(index: u32) -> u32 {
    assert!(index < TABLE_LENGTH, "system call {index:X} is outside the table");
    syscall_table as *const () as u32 + 4 * index
}

pub fn set_table_entry(index: u32, function: u32) {
    write(table_entry(index), function);
}

pub fn restore_handler_of_line(line: u32, handler: extern "C" fn()) {
    set_table_entry(FIRST_LINE_HANDLER + line, handler as usize as u32);
}

pub fn kernel_handler_of_line(line: u32) -> extern "C" fn() {
    let function = read(table_entry(FIRST_LINE_HANDLER + line));
    // SAFETY: the entry is one of the kernel's functions, or what a program has put in its place.
    unsafe { core::mem::transmute(function as usize) }
}

/// Calls a program's handler, while an interrupt is being served.
pub fn call_in_user_mode(function: u32, [a, b, c]: [u32; 3], gp: u32) -> i32 {
    // SAFETY: the kernel's own registers are saved around it, and it runs in user mode.
    unsafe { call_user(a, b, c, function, gp) }
}

/// Status in a program: user mode, COP0 usable, interrupts on.
pub const USER: u32 = 0x7003_0C11;
/// Status in a handler: the same with interrupts off.
const HANDLER: u32 = 0x7002_0C10;
const KERNEL: u32 = 0x7002_0C00;
/// The exception level, which `eret` clears.
const EXL: u32 = 2;

// The stacks of positive calls, negative calls and interrupts end at 0x80020000, 0x8001C000 and
// 0x80018000. The word above the last holds the kernel's stack pointer while a handler runs.
global_asm!(
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    ".macro sync_p", ".word 0x0000040F", ".endm",
    ".macro set_status value", "li $26, \\value", "mtc0 $26, $12", "sync_p", ".endm",
    ".macro copy from, to",
    "li $8, \\from", "li $9, \\to", "li $10, \\to + 0x10000",
    "1: lw $11, 0($8)", "addiu $8, $8, 4", "sw $11, 0($9)", "addiu $9, $9, 4", "bne $9, $10, 1b", "nop",
    ".endm",
    // `sq` is opcode 0x1F and `lq` 0x1E. Each works on a context at $27.
    ".macro quad opcode, n, slot", ".word \\opcode << 26 | 27 << 21 | \\n << 16 | 16 * \\slot", ".endm",
    ".macro each_kept opcode",
    ".irp n, 16,17,18,19,20,21,22,23,30", "quad \\opcode, \\n, \\n", ".endr",
    ".endm",
    ".macro each_register opcode",
    "each_kept \\opcode",
    ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25,28,29,31", "quad \\opcode, \\n, \\n", ".endr",
    ".endm",
    // What a C function must keep, at 32($sp) and up.
    ".macro kept_on_stack operation",
    ".irp n, 16,17,18,19,20,21,22,23", "\\operation $\\n, 8 * \\n - 96($sp)", ".endr",
    "\\operation $30, 96($sp)", "\\operation $31, 104($sp)",
    ".endm",
    // Saves everything in the current context, and goes on in kernel mode on the interrupts' stack.
    ".macro save_context",
    "la $27, {context}",
    "each_register 0x1F",
    // pmfhi $8; pmflo $9; mfsa $10
    ".word 0x70004209, 0x70004A49, 0x00005028",
    "quad 0x1F, 8, 26", "quad 0x1F, 9, 27", "sw $10, 0($27)",
    "mfc0 $8, $14", "sw $8, 4($27)",
    "mfc0 $8, $12", "sw $8, 8($27)",
    "set_status {kernel}",
    "li $sp, 0x80018000 - 16",
    ".endm",

    // Both processors start here.
    ".section .reset, \"ax\"",
    ".globl reset",
    "reset: mfc0 $26, $15", "nop",
    "slti $26, $26, 0x59",
    "beqz $26, 2f", "nop",
    "copy 0xBFC20000, 0x10000",
    "lui $26, 1", "jr $26", "nop",
    "2: li $26, 0x73003", "mtc0 $26, $16", "sync_p",
    "set_status {kernel}",
    "copy 0xBFC10000, 0xA0000000",
    "la $26, boot", "jr $26", "nop",

    ".section .vectors, \"ax\"",
    "j exception", "nop",
    ".org 0x180",
    "mfc0 $26, $13", "andi $26, $26, 0x7C", "xori $26, $26, 8 << 2",
    "beqz $26, syscall", "nop",
    "j exception", "nop",
    ".org 0x200",
    "j interrupt", "nop",
    // Programs find the table by reading the instructions at 0x2F0 and 0x2F8, and the return
    // address at 8($sp), so these are where the real dispatcher has them.
    ".org 0x280",
    "syscall: bltz $3, negative",
    "mfc0 $27, $14",
    "bltz $27, 3f",
    "move $26, $zero",
    "lui $26, %hi({is_interrupted})", "lw $26, %lo({is_interrupted})($26)",
    "bnez $26, 3f",
    "li $26, 1",
    "mfc0 $26, $12", "ori $26, $26, 0x1B", "xori $26, $26, 0x1B", "mtc0 $26, $12", "sync_p",
    "move $26, $sp", "lui $sp, 0x8002", "addiu $sp, $sp, -16",
    "sw $31, 0($sp)", "sw $26, 4($sp)",
    "addiu $27, $27, 4", "sw $27, 8($sp)", "mtc0 $27, $14", "sync_p",
    "sll $3, $3, 2",
    ".org 0x2F0",
    "lui $26, %hi(syscall_table)",
    "addu $26, $26, $3",
    "lw $26, %lo(syscall_table)($26)",
    "jalr $26", "nop",
    "lui $27, %hi({must_reschedule})", "lw $27, %lo({must_reschedule})($27)",
    "mfc0 $26, $12", "ori $26, $26, 0x13",
    "leave: mtc0 $26, $12", "sync_p",
    "lw $26, 8($sp)", "mtc0 $26, $14", "sync_p",
    "lw $31, 0($sp)", "lw $sp, 4($sp)",
    "bnez $27, 5f", "nop",
    "eret",
    "5: j leave_for_another_thread", "nop",
    "3: j misuse", "nop",

    // A negative call keeps the caller's mode and thread.
    "negative: li $26, -5",
    "beq $3, $26, 4f",
    "move $26, $sp",
    "li $sp, 0x8001C000",
    "sw $31, 0($sp)", "sw $26, 4($sp)", "addiu $27, $27, 4", "sw $27, 8($sp)",
    "mfc0 $26, $12", "sw $26, 12($sp)",
    "ori $26, $26, 0x1B", "xori $26, $26, 0x1B", "mtc0 $26, $12", "sync_p",
    "subu $3, $zero, $3", "sll $3, $3, 2",
    "lui $26, %hi(syscall_table)", "addu $26, $26, $3", "lw $26, %lo(syscall_table)($26)",
    "jalr $26", "nop",
    "move $27, $zero",
    "b leave",
    "lw $26, 12($sp)",
    "4: j handler_returned", "nop",

    ".section .table, \"aw\"",
    ".globl syscall_table",
    "syscall_table:",
    ".set number, 0",
    ".rept {table_length}",
    ".if number == {alarm_handler}", ".word {ring}", ".else", ".word entries + 8 * number", ".endif",
    ".set number, number + 1",
    ".endr",

    ".section .text.vectors, \"ax\"",
    "entries:",
    ".set number, 0",
    ".rept {table_length}", "b serve", "addiu $3, $zero, number", ".set number, number + 1", ".endr",
    "serve: addiu $sp, $sp, -112",
    "kept_on_stack sd",
    "sw $8, 16($sp)", "sw $3, 20($sp)",
    "jal {serve}",
    "sw $gp, 24($sp)",
    "kept_on_stack ld",
    // No caller may count on what a C function may destroy.
    ".irp n, 1,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25", "li $\\n, -0x2153", ".endr",
    "jr $31",
    "addiu $sp, $sp, 112",

    "interrupt: save_context",
    "lui $8, %hi({is_interrupted})",
    "jal {serve_interrupt}",
    "sw $8, %lo({is_interrupted})($8)",
    "lui $8, %hi({is_interrupted})", "sw $zero, %lo({is_interrupted})($8)",
    "lui $8, %hi({must_reschedule})", "lw $8, %lo({must_reschedule})($8)",
    "bnez $8, reschedule", "nop",
    "b resume", "nop",

    "leave_for_another_thread: save_context",
    "reschedule: lui $8, %hi({must_reschedule})",
    "jal {switch_threads}",
    "sw $zero, %lo({must_reschedule})($8)",
    "resume: la $27, {context}",
    "lw $8, 8($27)", "ori $8, $8, {exl}", "mtc0 $8, $12", "sync_p",
    "lw $8, 4($27)", "mtc0 $8, $14", "sync_p",
    "quad 0x1E, 8, 26", "quad 0x1E, 9, 27", "lw $10, 0($27)",
    // pmthi $8; pmtlo $9; mtsa $10
    ".word 0x71000229, 0x71200269, 0x01400029",
    "each_register 0x1E",
    "eret",

    // A handler finds the registers that a C function must keep as the interrupted code has them, and
    // that code gets them back as the handler leaves them: the real kernel is not known to do more.
    ".globl call_user",
    "call_user: lw $gp, 16($sp)",
    "addiu $sp, $sp, -112",
    "kept_on_stack sd",
    "li $8, 0x80018000", "sw $sp, 0($8)",
    "la $27, {context}",
    "each_kept 0x1E",
    "move $3, $7",
    "li $sp, {idle_loop}",
    "li $8, 0x81FE0", "mtc0 $8, $14",
    "set_status {handler} | {exl}",
    "eret",
    "handler_returned: mfc0 $8, $12", "andi $8, $8, 0x18",
    "beqz $8, misuse",
    "li $26, 2",
    "set_status {kernel}",
    "la $27, {context}",
    "each_kept 0x1F",
    "li $8, 0x80018000", "lw $sp, 0($8)",
    "kept_on_stack ld",
    "jr $31",
    "addiu $sp, $sp, 112",

    // The two pieces that run in user mode: the idle thread, and the caller of handlers.
    "user_code: .rept 6", "nop", ".endr", "b user_code", "nop",
    "jalr $3", "nop", "li $3, -5", "syscall",

    "boot: la $8, user_code", "li $9, 0xA0000000 + {idle_loop}",
    ".irp offset, 0,4,8,12,16,20,24,28,32,36,40,44", "lw $10, \\offset($8)", "sw $10, \\offset($9)", ".endr",
    "j {boot}",
    "lui $sp, 0x8002",

    ".globl enter_program",
    "enter_program: mtc0 $4, $14",
    "lui $8, %hi({must_reschedule})", "sw $zero, %lo({must_reschedule})($8)",
    "set_status {user} | {exl}",
    // Start-up code takes anything else in $a0 for a debugger's block of arguments.
    "move $4, $zero",
    "move $sp, $zero",
    "eret",

    "exception: mfc0 $4, $13", "mfc0 $5, $14", "mfc0 $6, $8",
    "j {exception}",
    "lui $sp, 0x8002",
    "misuse: move $4, $26", "move $5, $27",
    "j {misuse}",
    "lui $sp, 0x8002",
    ".set pop",
    user = const USER,
    handler = const HANDLER,
    kernel = const KERNEL,
    exl = const EXL,
    table_length = const TABLE_LENGTH,
    alarm_handler = const FIRST_LINE_HANDLER + crate::alarms::LINE,
    idle_loop = const IDLE_LOOP,
    is_interrupted = sym IS_INTERRUPTED,
    must_reschedule = sym MUST_RESCHEDULE,
    context = sym crate::context::CURRENT,
    ring = sym crate::alarms::ring,
    serve_interrupt = sym crate::interrupts::serve,
    switch_threads = sym crate::switch_threads,
    serve = sym crate::syscalls::serve,
    boot = sym crate::boot,
    exception = sym crate::exception,
    misuse = sym crate::misuse,
);
