//! The quick check, which finds out whether a frame has any work.
//!
//! In most frames every value is in place. The check uses only scratch registers, and none of a system
//! call's arguments, so such a frame saves none and runs no compiled code.

use crate::rewriting::Rewriting;
use crate::scan::{STEP, StoreScan};
use crate::trace::Trace;
use crate::{finish_plan, finish_run, review, whole_frame};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::map::SAVED_REGISTERS;
use ps2cheat_engine::op::{OpHeader, Opcode, length};
use ps2cheat_engine::{Width, longest_data};

/// The fewest stores to data that are worth a check of their own, unless they are a whole run.
const LEAST_HELD: usize = 8;

/// Where the quick check goes on after compiled code.
#[repr(u32)]
pub enum GoOn {
    Nowhere,
    AtNext,
    /// At its start, since it has been set up afresh.
    AtFirst,
}

/// Compiled code for what a check finds. It gets the check's `skip`, the place of the store that differs, and
/// the end of the check's stores.
type Repair = extern "C" fn(usize, usize, usize) -> GoOn;

/// One part of the quick check. The last either ends it or always differs.
#[derive(Clone, Copy)]
#[repr(C)]
struct QuickCheck {
    scan: StoreScan,
    work: Option<Repair>,
    /// Words of the plan that earlier checks have seen to.
    skip: usize,
}

const _: () = assert!(size_of::<QuickCheck>() == STEP);

/// What the quick check does.
pub struct Quick {
    /// The pad's buttons as last seen, in both halves of its area; zeros if there is no pad.
    pub watched: [[u32; 2]; 2],
    /// The pad, the wait for a review, one run for each width in up to three parts, the trace, and the end.
    checks: [QuickCheck; 13],
    /// Words of the plan that those runs take.
    pub leading: usize,
    /// Stands in for the operations after them.
    pub trace: Trace,
    pub rewriting: Rewriting,
}

unsafe extern "C" {
    /// Runs the checks. It returns through $24, and keeps $4, $5, $25 and $31. It needs the upper half of
    /// the core's addresses in $15.
    pub fn quick_check();
    /// Takes the place of a scan's loop, and has the engine see to the whole frame.
    fn answer_bell();
}

global_asm!(
    ".pushsection .text.quick, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    ".macro each_kept operation",
    "lui $9, %hi({saved})",
    ".irp n, 4,5,15,16,17,18,19,20,21,22,23,24,25,29,30,31",
    "\\operation $\\n, %lo({saved} + 8 * \\n)($9)",
    ".endr",
    ".endm",
    ".globl quick_check, answer_bell",
    "3: lui $15, %hi({engine})",
    "quick_check:",
    "addiu $15, $15, %lo({engine} + {checks})",
    // Enter the scan at $15. It comes back here only if it, or a later one, differs.
    "1: lw $13, 0($15)",
    "lw $8, 4($15)",
    "lw $9, 8($15)",
    "jalr $12, $13",
    "lw $14, 12($15)",
    "lw $13, {work}($15)",
    // Save what compiled code may spoil, and call the work.
    "2: move $6, $9",
    "each_kept sd",
    "lw $4, {skip}($15)",
    "move $5, $8",
    "jalr $13",
    "addiu $sp, $9, %lo({saved} - 16)",
    "each_kept ld",
    "addiu $2, $2, -{at_next}",
    "beqz $2, 1b",
    "addiu $15, $15, {step}",
    "bgtz $2, 3b", "nop",
    "jr $24", "nop",

    "answer_bell:",
    "la $13, {whole_frame}",
    "b 2b", "nop",
    ".set pop",
    ".popsection",
    engine = sym crate::ENGINE,
    whole_frame = sym whole_frame,
    checks = const offset_of!(crate::Engine, quick.checks),
    at_next = const GoOn::AtNext as u32,
    step = const STEP,
    work = const offset_of!(QuickCheck, work),
    skip = const offset_of!(QuickCheck, skip),
    saved = const SAVED_REGISTERS.cast_signed(),
);

impl Quick {
    /// An address and a word. Writing that there, at any moment, makes the next frame go to the engine.
    pub fn bell(&self) -> [u32; 2] {
        [&raw const self.checks as u32, answer_bell as *const () as u32]
    }

    /// Makes every frame go to the engine.
    pub fn disable(&mut self) {
        self.checks[0] =
            QuickCheck { scan: StoreScan::differing(), work: Some(whole_frame), skip: 0 };
        self.trace.forget();
    }

    /// Makes a frame go to the engine only if the pad has changed, a store at the start of
    /// `operations` is out of place, or the trace does not answer for the operations after those.
    #[inline(never)]
    pub fn enable(&mut self, operations: &[u32]) {
        let mut checks = Checks(self.checks.iter_mut());
        if self.watched[0][0] != 0 {
            checks.add(Some(StoreScan::watching_two(self.watched)), whole_frame, 0);
        }
        checks.add(self.rewriting.wait_for_review(), review, 0);
        let mut skip = 0;
        for width in [Width::Word, Width::Half, Width::Byte] {
            if let Some((stores, marks)) =
                operations.get(skip..).and_then(|rest| run_of(width, rest))
            {
                checks.add_run(width, stores, marks, skip);
                skip += 1 + 3 * stores.len();
            }
        }
        let is_traced = checks.add(StoreScan::watching(self.trace.reads()), finish_plan, skip);
        let is_done = is_traced || operations.get(skip..).and_then(length).is_none();
        checks.add(
            Some(if is_done { StoreScan::ending() } else { StoreScan::differing() }),
            finish_plan,
            skip,
        );
        self.leading = skip;
    }
}

/// The checks that are still to be set up.
struct Checks<'a>(core::slice::IterMut<'a, QuickCheck>);

impl Checks<'_> {
    /// Adds a check if there is a `scan`, and says whether there was.
    #[inline(never)]
    fn add(&mut self, scan: Option<StoreScan>, work: Repair, skip: usize) -> bool {
        let Some(scan) = scan else { return false };
        if let Some(slot) = self.0.next() {
            *slot = QuickCheck { scan, work: Some(work), skip };
        }
        true
    }

    /// Adds the stores of a run: those before its longest stretch of data, that stretch, and those after it.
    #[inline(never)]
    fn add_run(
        &mut self,
        width: Width,
        stores: &[[u32; 2]],
        marks: &[u32],
        skip: usize,
    ) -> Option<()> {
        let mut data = longest_data(marks.get(..stores.len())?);
        if data.len() < LEAST_HELD.min(stores.len()) {
            data = 0..0;
        }
        let compared =
            |start, end| StoreScan::comparing(width, stores.get(start..end)?, marks.get(start..)?);
        self.add(compared(0, data.start), finish_run, skip);
        self.add(StoreScan::holding(width, stores.get(data.clone())?), finish_run, skip);
        self.add(compared(data.end, stores.len()), finish_run, skip);
        Some(())
    }
}

/// The stores and the marks of the first operation, if that is a run of `width`.
fn run_of(width: Width, operations: &[u32]) -> Option<(&[[u32; 2]], &[u32])> {
    let (&header, operands) = operations.split_first()?;
    let header = OpHeader(header);
    (header.opcode() == Opcode::Run && header.width() == width).then_some(())?;
    let (stores, marks) = operands.split_at_checked(2 * header.argument())?;
    Some((stores.as_chunks().0, marks))
}
