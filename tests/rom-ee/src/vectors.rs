//! Reset, the exception vectors, and the dispatcher of system calls.

use crate::asm::{ENTERED_WITH, IS_INTERRUPTED, STACK, kernel_asm};
use crate::hardware::write;
use crate::tables::{EXCEPTIONS, INTERRUPTS, SYSCALLS};

/// Status at boot: kernel mode, every coprocessor usable, `ei` and `di` allowed to programs.
const FIRST_STATUS: u32 = 0x7002_0C00;

unsafe extern "C" {
    /// The dispatcher.
    pub fn on_syscall();
    /// Reports any other exception.
    pub fn on_exception();
    /// The addresses of the instructions that store a call's return address and reload EPC from there.
    static RETURN_ADDRESS_KEEPERS: [u32; 4];
}

/// Makes the dispatcher keep a call's return address in EPC alone.
pub fn forget_return_addresses() {
    const UNCACHED: u32 = 0xA000_0000;
    // SAFETY: nothing writes the list.
    for instruction in unsafe { RETURN_ADDRESS_KEEPERS } {
        write(instruction | UNCACHED, 0);
    }
}

kernel_asm!(
    ".macro copy from, to",
    "li $8, \\from", "li $9, \\to", "li $10, \\to + 0x10000",
    "1: lw $11, 0($8)", "addiu $8, $8, 4", "sw $11, 0($9)", "addiu $9, $9, 4", "bne $9, $10, 1b", "nop",
    ".endm",
    ".macro by_exception_code",
    "mfc0 $26, $13", "andi $26, $26, 0x7C", "lui $27, %hi({exceptions})", "addu $26, $26, $27",
    "lw $26, %lo({exceptions})($26)", "jr $26", "nop",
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
    "li $26, {first_status}", "mtc0 $26, $12", "sync_p",
    "copy 0xBFC10000, 0xA0000000",
    "li $sp, {stack} - 16",
    "la $26, {boot}", "jr $26", "nop",

    ".section .vectors, \"ax\"",
    "by_exception_code",
    ".org 0x180",
    "by_exception_code",
    // The DMA controller, which is interrupt 3, goes before the interrupt controller, which is 2.
    ".org 0x200",
    "lui $26, {entered_with} >> 16",
    "each_saved_on_entry sq, ({entered_with}&0xFFFF)",
    "mfc0 $26, $13", "andi $26, $26, 0x800", "srl $26, $26, 9",
    "lui $27, %hi({interrupts})", "addu $26, $26, $27",
    "lw $26, %lo({interrupts} + 8)($26)", "jr $26", "nop",

    // A positive call runs on the kernel's stack, and returns in user mode with interrupts allowed.
    ".org 0x280",
    ".globl on_syscall",
    "on_syscall: bltzl $3, negative",
    "negu $3, $3",
    "j check_caller",
    "lui $26, {entered_with} >> 16",
    "checked: each_saved_on_entry sq, ({entered_with}&0xFFFF)",
    "mfc0 $1, $12", "li $26, -0x1C", "and $1, $1, $26", "mtc0 $1, $12", "sync_p",
    "move $26, $sp", "li $sp, {stack} - 16",
    "sw $31, 0($sp)", "sw $26, 4($sp)", "sw $zero, 8($sp)",
    "mfc0 $26, $14", "addiu $26, $26, 4",
    "store_positive: sw $26, 8($sp)",
    "mtc0 $26, $14", "sync_p",
    // Programs find the table by reading the instructions at 0x2F0 and 0x2F8.
    ".org 0x2EC",
    "sll $3, $3, 2",
    "lui $26, %hi({syscalls})", "addu $26, $26, $3", "lw $26, %lo({syscalls})($26)",
    "jalr $26", "nop",
    "lw $26, 8($sp)", "lw $31, 0($sp)", "lw $sp, 4($sp)",
    "reload_positive: mtc0 $26, $14", "sync_p",
    "status_or 0x13",
    "eret",

    // A negative call runs on the caller's stack at the exception level, and leaves Status alone.
    "negative: addiu $sp, $sp, -16",
    "sw $31, 0($sp)", "sw $zero, 4($sp)",
    "mfc0 $26, $14", "addiu $26, $26, 4",
    "store_negative: sw $26, 4($sp)",
    "mtc0 $26, $14", "sync_p",
    "sll $3, $3, 2",
    "lui $26, %hi({syscalls})", "addu $26, $26, $3", "lw $26, %lo({syscalls})($26)",
    "jalr $26", "nop",
    "lw $26, 4($sp)", "lw $31, 0($sp)", "addiu $sp, $sp, 16",
    "reload_negative: mtc0 $26, $14", "sync_p",
    "eret",

    // A console would crash later, and for no visible reason.
    "check_caller: lw $27, %lo({is_interrupted})($26)",
    "bnez $27, 3f",
    "mfc0 $27, $14",
    "bgez $27, checked", "nop",
    "3: move $4, $27", "lw $5, %lo({is_interrupted})($26)",
    "li $sp, {stack} - 16",
    "j {misuse}", "nop",

    ".globl on_exception",
    "on_exception: mfc0 $4, $13", "mfc0 $5, $14", "mfc0 $6, $8",
    "li $sp, {stack} - 16",
    "j {exception}", "nop",

    ".section .rodata.keepers, \"a\"",
    ".balign 4",
    ".globl RETURN_ADDRESS_KEEPERS",
    "RETURN_ADDRESS_KEEPERS: .word store_positive, reload_positive, store_negative, reload_negative",
    ".set pop",
    first_status = const FIRST_STATUS,
    stack = const STACK,
    entered_with = const ENTERED_WITH,
    is_interrupted = const IS_INTERRUPTED,
    syscalls = const SYSCALLS.address(0),
    exceptions = const EXCEPTIONS.address(0),
    interrupts = const INTERRUPTS.address(0),
    boot = sym crate::boot,
    exception = sym exception,
    misuse = sym misuse,
);

extern "C" fn exception(cause: u32, at: u32, address: u32) -> ! {
    panic!("exception {} at {at:08X}, address {address:08X}", cause >> 2 & 31)
}

extern "C" fn misuse(at: u32, is_interrupted: u32) -> ! {
    let caller = match is_interrupted {
        0 => "kernel mode, which would return in user mode,",
        _ => "an interrupt handler",
    };
    panic!("a positive system call from {caller} at {at:08X}")
}
