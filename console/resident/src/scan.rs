//! The inner loop, which compares stores with memory.

use core::arch::{asm, global_asm};
use ps2cheat_engine::Width;

/// Stores compared in one turn of the loop.
const UNROLLED: u32 = 16;
/// Bytes of code for each of them, and for the whole loop of one width.
const SLOT_BYTES: u32 = 16;
const LOOP_BYTES: u32 = UNROLLED * SLOT_BYTES + 20;

/// The arguments of the loop for one list of stores.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Scan {
    /// Where to enter the loop so that it ends at the end of a turn.
    entry: u32,
    /// Where the first turn would start if it were whole.
    start: u32,
    end: u32,
    /// The address of the first store.
    first: u32,
}

unsafe extern "C" {
    /// The loops for bytes, halfwords and words.
    fn scan_loops();
}

global_asm!(
    ".pushsection .text.scan, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    // $8 is the turn's first store, $9 the end, $10 the next store's address. On return $8 is the
    // end, or the store at which memory differs.
    ".globl scan_loops",
    "scan_loops:",
    ".irp load, lbu, lhu, lw",
    "1:",
    ".set slot, 0",
    ".rept {unrolled}",
    // One slot: fetch the wanted value and what memory has, compare, and fetch the next address.
    "lw $11, slot + 4($8)",
    "\\load $10, 0($10)",
    "bne $10, $11, differs + slot",
    "lw $10, slot + 8($8)",
    ".set slot, slot + 8",
    ".endr",
    "addiu $8, $8, slot",
    "bne $8, $9, 1b", "nop",
    "jr $12", "nop",
    ".endr",
    // One exit for each slot, which moves $8 to that slot's store.
    "differs:",
    ".set slot, 0",
    ".rept {unrolled}",
    "jr $12",
    "addiu $8, $8, slot",
    ".set slot, slot + 8",
    ".endr",
    ".set pop",
    ".popsection",
    unrolled = const UNROLLED,
);

impl Scan {
    /// No scan at all.
    pub const NONE: Self = Self { entry: 0, start: 0, end: 0, first: 0 };

    #[inline(always)]
    pub fn new(width: Width, stores: &[[u32; 2]]) -> Option<Self> {
        let unused = (stores.len() as u32).wrapping_neg() % UNROLLED;
        let offset = [0, LOOP_BYTES, 2 * LOOP_BYTES][width as usize] + unused * SLOT_BYTES;
        let range = stores.as_ptr_range();
        Some(Self {
            entry: scan_loops as *const () as u32 + offset,
            start: range.start as u32 - 8 * unused,
            end: range.end as u32,
            first: stores.first()?[0],
        })
    }
}

/// How many leading stores are in place.
#[inline(always)]
pub fn settled(width: Width, stores: &[[u32; 2]]) -> usize {
    let Some(scan) = Scan::new(width, stores) else {
        return 0;
    };
    let stopped: usize;
    // SAFETY: the loop reads the stores, the word after them, and the addresses that they name.
    unsafe {
        asm!(
            ".set noat",
            "jalr $12, {entry}",
            entry = in(reg) scan.entry,
            inout("$8") scan.start => stopped, in("$9") scan.end, inout("$10") scan.first => _,
            out("$11") _, out("$12") _,
            options(nostack, readonly),
        );
    }
    (stopped - stores.as_ptr() as usize) / 8
}
