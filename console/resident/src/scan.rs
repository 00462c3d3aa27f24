//! The inner loop, which compares stores with memory, and makes those that are to data.

use crate::quick::CHECK_BYTES;
use crate::trace::MOST_READS;
use core::arch::{asm, global_asm};
use ps2cheat_engine::Width;

/// Stores compared in one turn of the loop.
const UNROLLED: u32 = 16;
/// Bytes of code for each of them, and for the whole loop of one width.
const SLOT_BYTES: u32 = 16;
const LOOP_BYTES: u32 = UNROLLED * SLOT_BYTES + 24;

/// The marks of words that are only watched, of which none is data.
static NO_MARKS: [u32; MOST_READS] = [0; MOST_READS];

/// The arguments of the loop for one list of stores.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Scan {
    /// Where to enter the loop so that it ends at the end of a turn.
    entry: u32,
    /// Where the first turn would start if it were whole.
    start: u32,
    end: u32,
    /// Where the marks of that turn would start.
    marks: u32,
}

unsafe extern "C" {
    /// The loops for bytes, halfwords and words.
    fn scan_loops();
    /// These take the place of a loop.
    fn compare_halfwords();
    fn count_down();
    fn differ_always();
    fn end_checks();
}

global_asm!(
    ".pushsection .text.scan, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    // One slot: fetch the wanted value and what memory has, compare, and fetch the next address. A scan
    // enters at that last instruction of the slot before its first.
    ".macro compare load, number, address, next",
    "lw $11, 8 * \\number + 4($8)",
    "\\load $3, 0(\\address)",
    "bne $3, $11, differs_\\load + 20 * \\number",
    "lw \\next, 8 * \\number + 8($8)",
    ".endm",
    // Where a slot that differs goes: if its mark says data, make the store and go on with the next slot.
    // Otherwise return with $8 at its store.
    ".macro differ load, store, number, address",
    "lb $3, 4 * \\number + 3($14)",
    "bltzl $3, turn_\\load + {slot_bytes} * (\\number + 1)",
    "\\store $11, 0(\\address)",
    "jr $12",
    "addiu $8, $8, 8 * \\number",
    ".endm",
    ".macro exits load, store",
    "differs_\\load:",
    ".irp even, 0, 2, 4, 6, 8, 10, 12, 14",
    "differ \\load, \\store, \\even, $10",
    "differ \\load, \\store, (\\even + 1), $13",
    ".endr",
    ".endm",

    // $8 is the turn's first store, $14 its first mark, and $9 the end. The stores' addresses are in $10
    // and $13 by turns. On return $8 is the end and $15 has moved on by a check, or $8 is the store at
    // which memory differs.
    ".globl scan_loops",
    "scan_loops:",
    ".irp load, lbu, lhu, lw",
    "lw $10, 0($8)",
    "turn_\\load:",
    ".irp even, 0, 2, 4, 6, 8, 10, 12, 14",
    "compare \\load, \\even, $10, $13",
    "compare \\load, (\\even + 1), $13, $10",
    ".endr",
    "addiu $8, $8, 8 * {unrolled}",
    "bne $8, $9, turn_\\load",
    "addiu $14, $14, 4 * {unrolled}",
    "jr $12",
    "addiu $15, $15, {check}",
    ".endr",
    "exits lbu, sb",
    "exits lhu, sh",
    "exits lw, sw",

    ".globl compare_halfwords, count_down, differ_always, end_checks",
    "compare_halfwords:",
    "lhu $10, 0($8)",
    "lhu $11, 0($9)",
    "sll $11, $11, 16",
    "or $10, $10, $11",
    "bne $10, $14, differ_always", "nop",
    "move $8, $9",
    "jr $12",
    "addiu $15, $15, {check}",
    "count_down:",
    "lw $10, 0($8)",
    "addiu $10, $10, -1",
    "beqz $10, differ_always",
    "sw $10, 0($8)",
    "move $8, $9",
    "addiu $15, $15, {check}",
    "differ_always: jr $12", "nop",
    "end_checks: jr $24", "nop",
    ".set pop",
    ".popsection",
    unrolled = const UNROLLED,
    slot_bytes = const SLOT_BYTES,
    check = const CHECK_BYTES,
);

impl Scan {
    /// For `stores`, each of which has one of `marks`.
    #[inline(always)]
    pub fn new(width: Width, stores: &[[u32; 2]], marks: &[u32]) -> Option<Self> {
        stores.first()?;
        let unused = (stores.len() as u32).wrapping_neg() % UNROLLED;
        let offset = [0, LOOP_BYTES, 2 * LOOP_BYTES][width as usize] + unused * SLOT_BYTES;
        let range = stores.as_ptr_range();
        Some(Self {
            entry: scan_loops as *const () as u32 + offset,
            start: range.start as u32 - 8 * unused,
            end: range.end as u32,
            marks: marks.as_ptr() as u32 - 4 * unused,
        })
    }

    /// For at most [`MOST_READS`] `words` that are only compared.
    #[inline(always)]
    pub fn watching(words: &[[u32; 2]]) -> Option<Self> {
        Self::new(Width::Word, words, &NO_MARKS)
    }

    /// For two halfwords at different addresses that are only compared.
    pub fn watching_two([[start, low], [end, high]]: [[u32; 2]; 2]) -> Self {
        Self { end, marks: high << 16 | low, ..Self::without_loop(compare_halfwords, start) }
    }

    /// One that lowers `frames` each time, and differs when that reaches zero.
    pub fn counting_down(frames: *mut u32) -> Self {
        Self::without_loop(count_down, frames as u32)
    }

    /// One that always differs.
    pub fn differing() -> Self {
        Self::without_loop(differ_always, 1)
    }

    /// One that returns from the quick check.
    pub fn ending() -> Self {
        Self::without_loop(end_checks, 0)
    }

    fn without_loop(entry: unsafe extern "C" fn(), start: u32) -> Self {
        Self { entry: entry as usize as u32, start, end: 0, marks: 0 }
    }
}

/// How many leading stores are in place, once those that are marked as data have been made.
#[inline(always)]
pub fn settle(width: Width, stores: &[[u32; 2]], marks: &[u32]) -> usize {
    let Some(scan) = Scan::new(width, stores, marks) else {
        return 0;
    };
    let stopped: usize;
    // SAFETY: the loop reads the stores, the word after them and their marks, and reaches the addresses that
    // they name.
    unsafe {
        asm!(
            ".set noat",
            "jalr $12, $13",
            inout("$13") scan.entry => _,
            inout("$8") scan.start => stopped, in("$9") scan.end, inout("$14") scan.marks => _,
            out("$3") _, out("$10") _, out("$11") _, out("$12") _, out("$15") _,
            options(nostack),
        );
    }
    (stopped - stores.as_ptr() as usize) / 8
}
