//! Reset, and every way into and out of the kernel.

use crate::hardware::{INTC_MASK, INTC_STAT};
use core::arch::global_asm;

/// Each interrupt line's handlers with their arguments, ending at a null.
pub static mut HANDLERS: [[[u32; 2]; 8]; 16] = [[[0; 2]; 8]; 16];

unsafe extern "C" {
    /// The handler of each call. This is data.
    pub fn syscall_table();
    /// Jumps to `entry` in user mode, with no usable stack.
    pub fn enter_program(entry: u32) -> !;
}

/// Status in a program: user mode, COP0 usable, interrupts on.
const USER: u32 = 0x7003_0C11;
/// Status in a handler: the same with interrupts off.
const HANDLER: u32 = 0x7002_0C10;
const KERNEL: u32 = 0x7002_0C00;
/// The exception level, which `eret` clears.
const EXL: u32 = 2;

// The kernel's stacks lie under 0x80020000. Above them, at 0x80021000, are an interrupted
// program's registers by number, then its EPC, its Status, the line and the next handler.
global_asm!(
    ".set push", ".set mips3", ".set noreorder", ".set noat",
    ".macro sync_p", ".word 0x0000040F", ".endm",
    ".macro set_status value", "li $26, \\value", "mtc0 $26, $12", "sync_p", ".endm",
    ".macro copy from, to",
    "li $8, \\from", "li $9, \\to", "li $10, \\to + 0x10000",
    "1: lw $11, 0($8)", "addiu $8, $8, 4", "sw $11, 0($9)", "addiu $9, $9, 4", "bne $9, $10, 1b", "nop",
    ".endm",
    // Only what a C function may destroy. Everything else, HI, LO and the FPU included, is left
    // to the handlers, because the real kernel is not known to restore it.
    ".macro each_scratch opcode",
    ".irp n, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25,29,31",
    ".word \\opcode << 26 | 27 << 21 | \\n << 16 | 16 * \\n",
    ".endr",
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
    "lui $26, 0x8002", "lw $26, 0x120C($26)",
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
    "mfc0 $26, $12", "ori $26, $26, 0x13",
    "leave: mtc0 $26, $12", "sync_p",
    "lw $26, 8($sp)", "mtc0 $26, $14", "sync_p",
    "lw $31, 0($sp)", "lw $sp, 4($sp)",
    "eret",
    "3: j misuse", "nop",

    // A negative call keeps the caller's mode.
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
    "b leave",
    "lw $26, 12($sp)",
    "4: j handler_returned", "nop",

    ".section .table, \"aw\"",
    ".globl syscall_table",
    "syscall_table:",
    ".set number, 0",
    ".rept 128", ".word entries + 8 * number", ".set number, number + 1", ".endr",

    ".section .text.vectors, \"ax\"",
    "entries:",
    ".set number, 0",
    ".rept 128", "b serve", "addiu $3, $zero, number", ".set number, number + 1", ".endr",
    "serve: addiu $sp, $sp, -112",
    ".irp n, 16,17,18,19,20,21,22,23", "sd $\\n, 8 * \\n - 104($sp)", ".endr",
    "sd $30, 88($sp)", "sd $31, 96($sp)",
    "jal {serve}",
    "sw $3, 16($sp)",
    ".irp n, 16,17,18,19,20,21,22,23", "ld $\\n, 8 * \\n - 104($sp)", ".endr",
    "ld $30, 88($sp)", "ld $31, 96($sp)",
    // No caller may count on what a C function may destroy.
    ".irp n, 1,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25", "li $\\n, -0x2153", ".endr",
    "jr $31",
    "addiu $sp, $sp, 112",

    "interrupt: li $27, 0x80021000",
    "each_scratch 0x1F",
    "mfc0 $8, $14", "sw $8, 0x200($27)",
    "mfc0 $8, $12", "sw $8, 0x204($27)",
    "li $10, {intc_stat}", "lw $8, 0($10)",
    "li $9, {intc_mask}", "lw $9, 0($9)",
    "and $8, $8, $9",
    "beqz $8, resume",
    "li $4, -1",
    "1: addiu $4, $4, 1", "srlv $9, $8, $4", "andi $9, $9, 1", "beqz $9, 1b", "nop",
    // The line is acknowledged before its handlers run.
    "sllv $9, $9, $4", "sw $9, 0($10)",
    "sw $4, 0x208($27)",
    "la $8, {handlers}", "sll $4, $4, 6", "addu $8, $8, $4",
    "next_handler: lw $3, 0($8)",
    "beqz $3, resume",
    "lw $5, 4($8)",
    "addiu $8, $8, 8", "sw $8, 0x20C($27)",
    "lw $4, 0x208($27)",
    "li $sp, 0x81FC0",
    "li $8, 0x81FE0", "mtc0 $8, $14",
    "set_status {handler} | {exl}",
    "eret",
    "handler_returned: mfc0 $8, $12", "andi $8, $8, 0x18",
    "beqz $8, misuse",
    "li $26, 2",
    "li $27, 0x80021000",
    "bgez $2, next_handler",
    "lw $8, 0x20C($27)",
    "resume: sw $zero, 0x20C($27)",
    "lw $8, 0x200($27)", "mtc0 $8, $14",
    "lw $8, 0x204($27)", "mtc0 $8, $12", "sync_p",
    "each_scratch 0x1E",
    "eret",

    // Handlers are called through this, in user mode.
    "caller: jalr $3", "nop", "li $3, -5", "syscall",

    "boot: la $8, caller", "li $9, 0xA0081FE0",
    ".irp offset, 0,4,8,12", "lw $10, \\offset($8)", "sw $10, \\offset($9)", ".endr",
    "j {boot}",
    "lui $sp, 0x8002",

    ".globl enter_program",
    "enter_program: mtc0 $4, $14",
    "set_status {user} | {exl}",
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
    intc_stat = const INTC_STAT,
    intc_mask = const INTC_MASK,
    handlers = sym HANDLERS,
    serve = sym crate::syscalls::serve,
    boot = sym crate::boot,
    exception = sym crate::exception,
    misuse = sym crate::misuse,
);
