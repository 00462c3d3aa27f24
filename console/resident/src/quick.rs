//! The quick check, which finds out whether a frame has any work.
//!
//! In most frames every value is in place. The check uses only registers that an interrupt handler
//! may destroy, so such a frame saves none and runs no compiled code.

use crate::scan::Scan;
use crate::stubs::SAVED;
use crate::trace::Trace;
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_engine::Width;
use ps2cheat_engine::op::{Header, Kind, length};

/// How far the quick check got.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Progress {
    /// Words of the plan that have nothing to do.
    pub skip: usize,
    /// If the next operation is a run: its first store that is out of place.
    pub settled: u32,
}

impl Progress {
    /// It did not get past the pad.
    pub const NONE: Self = Self { skip: usize::MAX, settled: 0 };
    /// The whole plan is still to do.
    pub const START: Self = Self { skip: 0, settled: 0 };
}

/// What the quick check does.
#[repr(C)]
pub struct Quick {
    /// Count at the latest vblank.
    pub heartbeat: u32,
    /// The pad's buttons as last seen, in both halves of its area; zeros if there is no pad.
    pub watched: [[u32; 2]; 2],
    /// The pad, one run for each width, the trace, and the end.
    scans: [Scan; 6],
    /// Words of the plan that those runs take.
    pub leading: usize,
    /// Stands in for the operations after them.
    pub trace: Trace,
}

unsafe extern "C" {
    /// Runs the scans, then calls `vblank` if there is work. Returns through $24 and keeps $25.
    pub fn quick_check();
}

global_asm!(
    ".pushsection .text.quick, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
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
    engine = sym crate::ENGINE,
    scans = const offset_of!(crate::Engine, quick.scans),
    heartbeat = const offset_of!(crate::Engine, quick.heartbeat),
    scan_size = const size_of::<Scan>(),
    saved = const SAVED.cast_signed(),
    vblank = sym crate::vblank,
);

impl Quick {
    /// Makes every frame go to the engine.
    pub fn disable(&mut self) {
        self.scans[0] = Scan::last(true, Progress::NONE.skip);
        self.trace.forget();
    }

    /// Makes a frame go to the engine only if the pad has changed, a store at the start of
    /// `operations` is out of place, or the trace does not answer for the operations after those.
    #[inline(never)]
    pub fn enable(&mut self, operations: &[u32]) {
        let mut slots = self.scans.iter_mut();
        let mut add = |scan| slots.next().map(|slot| *slot = scan);
        if self.watched[0][0] != 0 {
            Scan::new(Width::Half, &self.watched, Progress::NONE.skip).map(&mut add);
        }
        let mut skip = 0;
        for width in [Width::Word, Width::Half, Width::Byte] {
            if let Some(stores) = operations.get(skip..).and_then(|rest| run_of(width, rest)) {
                Scan::new(width, stores, skip).map(&mut add);
                skip += 1 + 3 * stores.len();
            }
        }
        let traced = Scan::new(Width::Word, self.trace.reads(), skip).map(&mut add).is_some();
        add(Scan::last(!traced && operations.get(skip..).and_then(length).is_some(), skip));
        self.leading = skip;
    }
}

/// The stores of the first operation, if that is a run of `width`.
fn run_of(width: Width, operations: &[u32]) -> Option<&[[u32; 2]]> {
    let (&header, operands) = operations.split_first()?;
    let header = Header(header);
    (header.kind() == Kind::Run && header.width() == width).then_some(())?;
    operands.as_chunks().0.get(..header.argument())
}
