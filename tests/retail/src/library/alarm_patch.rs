//! The alarms that games from 2001 on put in place of the kernel's.
//!
//! Alarms wait in a queue, by their 16-bit targets on timer 3. An interrupt fires the first and those
//! with the same target, and sets the timer for the next without looking at the count. So an alarm
//! whose line has passed by then waits 65,536 lines, with all others behind it.

use super::patches;
use crate::hardware::read;
use core::arch::global_asm;

const ADDRESS: u32 = 0x8007_6000;
const BYTES: u32 = 0x740;
/// The code that calls an alarm's handler in user mode.
const CALLER: u32 = 0x8_2000;
const CALLER_BYTES: u32 = 0x28;
/// Two calls that set, two that release, the handler of timer 3, and the way back from user mode.
const CALLS: [u32; 6] = [0xFC, 0xFE, 0xFD, 0xFF, 0x12C, 8];

// These are data until they are copied.
unsafe extern "C" {
    safe fn alarm_patch();
    safe fn alarm_caller();
}

/// Installs the patch, unless an alarm is pending.
pub fn install() {
    const TIMER_MODE: u32 = 0x1000_1810;
    const INTERRUPTS_WHEN_REACHED: u32 = 0x100;
    if read::<u32>(TIMER_MODE) & INTERRUPTS_WHEN_REACHED == 0 {
        let patch = [ADDRESS, alarm_patch as *const () as u32, BYTES];
        let caller = [CALLER, alarm_caller as *const () as u32, CALLER_BYTES];
        patches::install(&[patch, caller], &CALLS);
    }
}

// An alarm has 20 bytes: its target, the line on which it was set, its id, handler, argument and $gp.
// $24 points to the variables, which the queue follows, and $25 to timer 3.
global_asm!(
    ".section .rodata.alarm_patch, \"a\"",
    ".set push", ".set mips3", ".set reorder", ".set noat",
    ".set QUEUE_BYTES, 0", ".set KERNEL_RA, 4", ".set KERNEL_SP, 8", ".set IS_TAKEN, 16", ".set QUEUE, 80",
    ".set COUNT, 0", ".set MODE, 0x10", ".set COMPARE, 0x20",
    ".macro bases", "li $24, {address} + {bytes} - QUEUE", "li $25, 0xB0001800", ".endm",
    ".macro arm target", "sw \\target, COMPARE($25)", "sync", "li $2, 0x583", "sw $2, MODE($25)", ".endm",
    ".macro move_alarm from, to",
    ".irp word, 0,4,8,12,16", "lw $2, QUEUE + \\from + \\word($9)", "sw $2, QUEUE + \\to + \\word($9)", ".endr",
    ".endm",
    ".macro entry number, label", ".word \\number, {address} + \\label - alarm_patch", ".endm",
    ".balign 16",

    // Call 0x5B.
    ".globl alarm_patch",
    "alarm_patch: li $8, {address} + 0x40",
    "1: lw $9, 0($8)", "lw $2, 4($8)", "addiu $8, $8, 8", "bne $9, $4, 1b",
    "jr $31",
    ".org 0x40",
    "entry 0xFC, .Lset", "entry 0xFE, .Lset", "entry 0xFD, .Lrelease", "entry 0xFF, .Lrelease",
    "entry 0x12C, .Lring", "entry 8, .Lresume",

    ".Lset: bases",
    "lw $10, COUNT($25)", "andi $10, $10, 0xFFFF", "andi $4, $4, 0xFFFF", "addu $11, $10, $4",
    // The lowest free id, in $12.
    "li $12, -1",
    "1: addiu $12, $12, 1", "sltiu $2, $12, 64", "beqz $2, .Lfail",
    "addu $8, $24, $12", "lbu $2, IS_TAKEN($8)", "bnez $2, 1b",
    "li $2, 1", "sb $2, IS_TAKEN($8)",
    // Its place, in $8. A target below the count is taken to lie after the timer's wrap.
    "lw $9, QUEUE_BYTES($24)", "addiu $2, $9, 20", "sw $2, QUEUE_BYTES($24)", "addu $9, $9, $24",
    "move $8, $24",
    "2: beq $8, $9, 4f",
    "lhu $13, QUEUE($8)", "sltu $2, $13, $10", "sll $2, $2, 16", "or $13, $13, $2",
    "sltu $2, $11, $13", "bnez $2, 3f",
    "addiu $8, $8, 20", "b 2b",
    "3: addiu $9, $9, -20", "move_alarm 0, 20", "bne $9, $8, 3b",
    "4: sh $11, QUEUE($8)", "sh $10, QUEUE + 2($8)", "sw $12, QUEUE + 4($8)",
    "sw $5, QUEUE + 8($8)", "sw $6, QUEUE + 12($8)", "sw $gp, QUEUE + 16($8)",
    "lhu $8, QUEUE($24)", "arm $8",
    "move $2, $12", "sync", "jr $31",
    ".Lfail: li $2, -1", "jr $31",

    // Takes the alarm at $9 out of the queue, and leaves the queue's size in $8.
    ".Lremove: lw $2, QUEUE + 4($9)", "addu $2, $2, $24", "sb $zero, IS_TAKEN($2)",
    "lw $8, QUEUE_BYTES($24)", "addiu $8, $8, -20", "sw $8, QUEUE_BYTES($24)", "addu $10, $8, $24",
    "1: beq $9, $10, 2f", "move_alarm 20, 0", "addiu $9, $9, 20", "b 1b",
    "2: jr $31",

    ".Lrelease: bases",
    "lw $8, QUEUE_BYTES($24)", "addu $8, $8, $24", "addiu $9, $24, -20",
    "1: addiu $9, $9, 20", "beq $9, $8, .Lfail", "lw $2, QUEUE + 4($9)", "bne $2, $4, 1b",
    // It is too late for an alarm whose interrupt is waiting.
    "lhu $2, QUEUE($9)", "lw $8, COMPARE($25)", "bne $2, $8, 2f",
    "li $2, 0xB000F000", "lw $2, 0($2)", "andi $2, $2, 1 << 12", "bnez $2, .Lfail",
    "2: lhu $12, QUEUE + 2($9)", "move $13, $9", "move $14, $31", "bal .Lremove", "move $31, $14",
    "bne $13, $24, 3f", "lhu $9, QUEUE($24)", "arm $9",
    "3: bnez $8, 4f", "li $2, 0x83", "sw $2, MODE($25)",
    "4: lw $2, COUNT($25)", "subu $2, $2, $12", "andi $2, $2, 0xFFFF", "sync", "jr $31",

    // The handler of timer 3. It first sets the timer for the next target that differs.
    ".Lring: addiu $sp, $sp, -32", "sd $31, 0($sp)", "sd $gp, 8($sp)", "bases",
    // With no alarm, the real one calls whatever was last in the queue. Here that stops the machine.
    "lw $8, QUEUE_BYTES($24)", "bnez $8, 6f", "break",
    "6: addu $8, $8, $24", "move $9, $24", "lhu $5, QUEUE($24)",
    "1: addiu $9, $9, 20", "beq $9, $8, 2f", "lhu $10, QUEUE($9)", "beq $10, $5, 1b",
    "arm $10",
    "2: sw $5, 16($sp)",
    "lw $4, QUEUE + 4($24)", "lw $3, QUEUE + 8($24)", "lw $6, QUEUE + 12($24)", "lw $gp, QUEUE + 16($24)",
    "move $9, $24", "bal .Lremove",
    "bal .Lcall",
    "bases",
    "lw $8, QUEUE_BYTES($24)", "beqz $8, 4f",
    "lhu $5, QUEUE($24)", "lw $2, 16($sp)", "beq $5, $2, 2b",
    "arm $5", "b 5f",
    "4: li $2, 0x483", "sw $2, MODE($25)",
    "5: ld $31, 0($sp)", "ld $gp, 8($sp)", "addiu $sp, $sp, 32",
    "sync", ".word 0x42000038", "jr $31",

    // To user mode, and back by call -8. The word is `sync.p`.
    ".Lcall: sw $31, KERNEL_RA($24)", "sw $sp, KERNEL_SP($24)",
    "li $8, {caller}", "mtc0 $8, $14", ".word 0x40F",
    "mfc0 $8, $12", "ori $8, $8, 0x12", "mtc0 $8, $12", ".word 0x40F",
    "eret",
    ".Lresume: mfc0 $8, $12", "ori $8, $8, 0x1B", "xori $8, $8, 0x1B", "mtc0 $8, $12", ".word 0x40F",
    "bases", "lw $31, KERNEL_RA($24)", "lw $sp, KERNEL_SP($24)", "jr $31",
    ".org {bytes} - QUEUE", ".space QUEUE",

    ".globl alarm_caller",
    "alarm_caller: li $sp, 0x81FC0", "jalr $3", "li $3, -8", "syscall",
    ".org {bytes} + {caller_bytes}",
    ".set pop",
    address = const ADDRESS,
    bytes = const BYTES,
    caller = const CALLER,
    caller_bytes = const CALLER_BYTES,
);
