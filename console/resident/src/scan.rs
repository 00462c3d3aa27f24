//! The inner loop, which compares stores with memory, and the quick check built on it.
//!
//! In most frames every value is in place. The quick check finds that out using only registers
//! that an interrupt handler may destroy, so such a frame saves none and runs no compiled code.

use crate::stubs::SAVED;
use core::arch::{asm, global_asm};
use core::mem::offset_of;
use ps2cheat_engine::Width;
use ps2cheat_engine::op::{Header, Kind};

/// Stores compared in one turn of the loop.
const UNROLLED: u32 = 16;
/// Bytes of code for each of them, and for the whole loop of one width.
const SLOT_BYTES: u32 = 16;
const LOOP_BYTES: u32 = UNROLLED * SLOT_BYTES + 20;

/// The arguments of the loop for one list of stores.
#[derive(Clone, Copy)]
#[repr(C)]
struct Scan {
    /// Where to enter the loop so that it ends at the end of a turn. Zero ends the quick check.
    entry: u32,
    /// Where the first turn would start if it were whole. After the last scan: zero if the frame
    /// is then done.
    start: u32,
    end: u32,
    /// The address of the first store.
    first: u32,
    /// Words of the plan that come before these stores.
    skip: usize,
}

/// How far the quick check got.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Progress {
    /// Words of the plan that have nothing to do.
    pub skip: usize,
    /// If the next operation is a run: an address in it before which all stores are in place.
    pub settled: u32,
}

impl Progress {
    /// It did not get past the pad.
    pub const NONE: Self = Self { skip: usize::MAX, settled: 0 };
}

/// What the quick check does.
#[repr(C)]
pub struct Quick {
    /// Count at the latest vblank.
    pub heartbeat: u32,
    /// The pad's buttons as last seen, in both halves of its area.
    watched: [[u32; 2]; 2],
    /// The pad, one run for each width, and the end.
    scans: [Scan; 5],
}

unsafe extern "C" {
    /// Runs the scans, then calls `vblank` if there is work. Returns through $24 and keeps $25.
    pub fn quick_check();
    /// The loops for bytes, halfwords and words.
    fn scan_loops();
}

global_asm!(
    ".pushsection .text.scan, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    // $8 is the turn's first store, $9 the end, $10 the next store's address. On return $8 is the
    // end, or the turn in which memory differs.
    ".globl scan_loops",
    "scan_loops:",
    ".irp load, lbu, lhu, lw",
    "1:",
    ".set slot, 0",
    ".rept {unrolled}",
    "lw $11, slot + 4($8)",
    "\\load $10, 0($10)",
    "bne $10, $11, 2f",
    "lw $10, slot + 8($8)",
    ".set slot, slot + 8",
    ".endr",
    "addiu $8, $8, slot",
    "bne $8, $9, 1b", "nop",
    "2: jr $12", "nop",
    ".endr",

    ".globl quick_check",
    "quick_check:",
    "mfc0 $8, $9",
    "lui $15, %hi({engine} + {scans})",
    "addiu $15, $15, %lo({engine} + {scans})",
    "sw $8, {heartbeat} - {scans}($15)",
    "1: lw $13, 0($15)",
    "beqz $13, 2f",
    "lw $8, 4($15)",
    "lw $9, 8($15)",
    "jalr $12, $13",
    "lw $10, 12($15)",
    "beq $8, $9, 1b",
    "addiu $15, $15, {scan_size}",
    "addiu $15, $15, -{scan_size}",
    "b 3f",
    "move $5, $8",
    "2: bnez $8, 3f",
    "move $5, $zero",
    "jr $24", "nop",
    "3: li $9, {saved}",
    ".irp n, 16,17,18,19,20,21,22,23,24,25,29,30,31",
    "sd $\\n, 8 * \\n($9)",
    ".endr",
    "lw $4, 16($15)",
    "jal {vblank}",
    "addiu $sp, $9, -16",
    "addiu $9, $sp, 16",
    ".irp n, 16,17,18,19,20,21,22,23,24,25,29,30",
    "ld $\\n, 8 * \\n($9)",
    ".endr",
    "jr $24",
    "ld $31, 8 * 31($9)",
    ".set pop",
    ".popsection",
    unrolled = const UNROLLED,
    engine = sym crate::ENGINE,
    scans = const offset_of!(crate::Engine, quick.scans),
    heartbeat = const offset_of!(crate::Engine, quick.heartbeat),
    scan_size = const size_of::<Scan>(),
    saved = const SAVED.cast_signed(),
    vblank = sym crate::vblank,
);

impl Scan {
    #[inline(always)]
    fn new(width: Width, stores: &[[u32; 2]], skip: usize) -> Option<Self> {
        let unused = (stores.len() as u32).wrapping_neg() % UNROLLED;
        let offset = [0, LOOP_BYTES, 2 * LOOP_BYTES][width as usize] + unused * SLOT_BYTES;
        let range = stores.as_ptr_range();
        Some(Self {
            entry: scan_loops as *const () as u32 + offset,
            start: range.start as u32 - 8 * unused,
            end: range.end as u32,
            first: stores.first()?[0],
            skip,
        })
    }

    /// Ends the quick check. If there is `more`, the engine goes on after `skip` words.
    fn last(more: bool, skip: usize) -> Self {
        Self { entry: 0, start: more.into(), end: 0, first: 0, skip }
    }
}

/// How many of `stores` come before the address `place`.
#[inline(always)]
pub fn count_before(place: u32, stores: &[[u32; 2]]) -> usize {
    (place as usize).saturating_sub(stores.as_ptr() as usize) / 8
}

/// A number of leading stores that are all in place.
#[inline(always)]
pub fn settled(width: Width, stores: &[[u32; 2]]) -> usize {
    let Some(scan) = Scan::new(width, stores, 0) else {
        return 0;
    };
    let stopped;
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
    count_before(stopped, stores)
}

impl Quick {
    /// Makes every frame go to the engine.
    pub fn disable(&mut self) {
        self.scans[0] = Scan::last(true, Progress::NONE.skip);
    }

    /// Makes a frame go to the engine only if one of the `watched` halfwords has changed, a store
    /// at the start of `operations` is out of place, or more operations follow those.
    pub fn enable(&mut self, watched: Option<[[u32; 2]; 2]>, operations: &[u32]) {
        self.watched = watched.unwrap_or_default();
        let mut pad =
            watched.and_then(|_| Scan::new(Width::Half, &self.watched, Progress::NONE.skip));
        let mut skip = 0;
        let [scans @ .., _] = &mut self.scans;
        let mut used = 0;
        for slot in scans {
            let Some(scan) = pad.take().or_else(|| leading_stores(operations, &mut skip)) else {
                break;
            };
            *slot = scan;
            used += 1;
        }
        if let Some(slot) = self.scans.get_mut(used) {
            *slot = Scan::last(skip < operations.len(), skip);
        }
    }
}

/// The scan of the operation after `skip` words, if that is plain stores. Moves `skip` past it.
fn leading_stores(operations: &[u32], skip: &mut usize) -> Option<Scan> {
    let (&header, operands) = operations.get(*skip..)?.split_first()?;
    let header = Header(header);
    let count = match header.kind() {
        Kind::Store => 1,
        Kind::Run => header.argument(),
        _ => return None,
    };
    let scan = Scan::new(header.width(), operands.as_chunks().0.get(..count)?, *skip);
    *skip += header.length();
    scan
}
