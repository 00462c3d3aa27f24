//! The inner loops, which compare stores with memory, and make those that are to data.
//!
//! Each takes the four words of a [`StoreScan`] in $13, $8, $9 and $14, and its address in $15. If all is in place it
//! goes straight on to the scan that lies [`STEP`] bytes further. Otherwise it jumps to $12, with $8 at
//! the store that differs.

use crate::trace::MOST_READS;
use core::arch::{asm, global_asm};
use ps2cheat_engine::Width;

/// Bytes from one scan to the next.
pub const STEP: usize = 24;

/// Stores in one turn of a loop.
const UNROLLED: u32 = 16;

/// The three loops of one kind, with the bytes of code for each store and for the rest of a loop.
struct Loops(unsafe extern "C" fn(), u32, u32);

const COMPARING: Loops = Loops(comparing_loops, 16, 40);
const HOLDING: Loops = Loops(holding_loops, 12, 36);

/// The marks of words that are only watched, of which none is data. The variables have more room than the code.
#[unsafe(link_section = ".bss.no_marks")]
static NO_MARKS: [u32; MOST_READS] = [0; MOST_READS];

/// The arguments of the loop for one list of stores.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct StoreScan {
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
    fn comparing_loops();
    fn holding_loops();
    /// These take the place of a loop.
    fn compare_halfwords();
    fn count_down();
    fn differ_always();
    fn end_checks();
}

global_asm!(
    ".pushsection .text.scan, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    // Its first instruction may stand in a delay slot.
    ".macro next_scan",
    "lw $13, {step}($15)",
    "lw $8, {step} + 4($15)",
    "lw $9, {step} + 8($15)",
    "lw $14, {step} + 12($15)",
    "jr $13",
    "addiu $15, $15, {step}",
    ".endm",
    // $8 is the turn's first store, $14 its first mark, and $9 the end. The stores' addresses are in $10
    // and $13 by turns. Each slot ends by fetching the next, so a scan enters at the last instruction of the
    // slot before its first.
    ".macro turn slot, operation",
    "lw $10, 0($8)",
    "\\slot\\()_\\operation:",
    ".irp even, 0, 2, 4, 6, 8, 10, 12, 14",
    "\\slot \\operation, \\even, $10, $13",
    "\\slot \\operation, (\\even + 1), $13, $10",
    ".endr",
    "addiu $8, $8, 8 * {unrolled}",
    "bne $8, $9, \\slot\\()_\\operation",
    ".ifc \\slot, compare", "addiu $14, $14, 4 * {unrolled}", ".endif",
    "next_scan",
    ".endm",
    ".macro compare load, number, address, next",
    "lw $11, 8 * \\number + 4($8)",
    "\\load $3, 0(\\address)",
    "bne $3, $11, differs_\\load + 20 * \\number",
    "lw \\next, 8 * \\number + 8($8)",
    ".endm",
    ".macro hold store, number, address, next",
    "lw $11, 8 * \\number + 4($8)",
    "\\store $11, 0(\\address)",
    "lw \\next, 8 * \\number + 8($8)",
    ".endm",
    // Where a slot that differs goes: if its mark says data, make the store and go on with the next slot.
    ".macro differ load, store, number, address",
    "lb $3, 4 * \\number + 3($14)",
    "bltzl $3, compare_\\load + {comparing_bytes} * (\\number + 1)",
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

    ".globl comparing_loops, holding_loops, compare_halfwords, count_down, differ_always, end_checks",
    "comparing_loops:",
    ".irp load, lbu, lhu, lw", "turn compare, \\load", ".endr",
    "holding_loops:",
    ".irp store, sb, sh, sw", "turn hold, \\store", ".endr",
    "exits lbu, sb",
    "exits lhu, sh",
    "exits lw, sw",

    "compare_halfwords:",
    "lhu $10, 0($8)",
    "lhu $11, 0($9)",
    "sll $11, $11, 16",
    "or $10, $10, $11",
    "bne $10, $14, differ_always",
    "next_scan",
    "count_down:",
    "lw $10, 0($8)",
    "addiu $10, $10, -1",
    "beqz $10, differ_always",
    "sw $10, 0($8)",
    "next_scan",
    "differ_always: jr $12", "nop",
    "end_checks: jr $24", "nop",
    ".set pop",
    ".popsection",
    unrolled = const UNROLLED,
    comparing_bytes = const COMPARING.1,
    step = const STEP,
);

impl StoreScan {
    /// For `stores`, each of which has one of `marks`.
    #[inline(always)]
    pub fn comparing(width: Width, stores: &[[u32; 2]], marks: &[u32]) -> Option<Self> {
        Self::of_loop(COMPARING, width, stores, marks)
    }

    /// For `stores` that are all to data, and are made without a look.
    #[inline(always)]
    pub fn holding(width: Width, stores: &[[u32; 2]]) -> Option<Self> {
        Self::of_loop(HOLDING, width, stores, &[])
    }

    #[inline(always)]
    fn of_loop(
        Loops(loops, slot_bytes, other_bytes): Loops,
        width: Width,
        stores: &[[u32; 2]],
        marks: &[u32],
    ) -> Option<Self> {
        stores.first()?;
        let unused = (stores.len() as u32).wrapping_neg() % UNROLLED;
        let loop_bytes = UNROLLED * slot_bytes + other_bytes;
        let offset = [0, loop_bytes, 2 * loop_bytes][width as usize] + unused * slot_bytes;
        let range = stores.as_ptr_range();
        Some(Self {
            entry: loops as usize as u32 + offset,
            start: range.start as u32 - 8 * unused,
            end: range.end as u32,
            marks: (marks.as_ptr() as u32).wrapping_sub(4 * unused),
        })
    }

    /// For at most [`MOST_READS`] `words` that are only compared.
    #[inline(always)]
    pub fn watching(words: &[[u32; 2]]) -> Option<Self> {
        Self::comparing(Width::Word, words, &NO_MARKS)
    }

    /// For two halfwords at different addresses that are only compared.
    pub fn watching_two([[start, low], [end, high]]: [[u32; 2]; 2]) -> Self {
        Self { start, end, marks: high << 16 | low, ..Self::without_loop(compare_halfwords) }
    }

    /// One that lowers `frames` each time, and differs when that reaches zero.
    pub fn counting_down(frames: *mut u32) -> Self {
        Self { start: frames as u32, ..Self::without_loop(count_down) }
    }

    /// One that always differs.
    pub fn differing() -> Self {
        Self::without_loop(differ_always)
    }

    /// One that returns from the quick check.
    pub fn ending() -> Self {
        Self::without_loop(end_checks)
    }

    fn without_loop(entry: unsafe extern "C" fn()) -> Self {
        Self { entry: entry as usize as u32, start: 0, end: 0, marks: 0 }
    }
}

/// How many leading stores are in place, once those that are marked as data have been made.
#[inline(always)]
pub fn settle(width: Width, stores: &[[u32; 2]], marks: &[u32]) -> usize {
    let Some(scan) = StoreScan::comparing(width, stores, marks) else {
        return 0;
    };
    // The scan after it comes back here too, as if the store after the last had differed.
    let last = StoreScan { start: scan.end, ..StoreScan::differing() };
    let stopped: usize;
    // SAFETY: the loop reads the stores, the word after them, their marks and the last scan, and reaches the
    // addresses that the stores name.
    unsafe {
        asm!(
            ".set noat",
            "jalr $12, $13",
            inout("$13") scan.entry => _, inout("$8") scan.start => stopped, inout("$9") scan.end => _,
            inout("$14") scan.marks => _, inout("$15") (&raw const last as usize).wrapping_sub(STEP) => _,
            out("$3") _, out("$10") _, out("$11") _, out("$12") _,
            options(nostack),
        );
    }
    (stopped - stores.as_ptr() as usize) / 8
}
