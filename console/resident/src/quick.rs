//! The quick check, which finds out whether a frame has any work.
//!
//! In most frames every value is in place. The check uses only registers that an interrupt handler
//! may destroy, so such a frame saves none and runs no compiled code.

use crate::clock::Silence;
use crate::rewriting::Rewriting;
use crate::scan::Scan;
use crate::trace::Trace;
use crate::{finish_plan, finish_run, review, whole_frame};
use core::arch::global_asm;
use core::mem::offset_of;
use ps2cheat_abi::map::{PAGE, SAVED_REGISTERS};
use ps2cheat_abi::resident::Page;
use ps2cheat_engine::Width;
use ps2cheat_engine::op::{Header, Opcode, length};

/// Compiled code for what a check finds. It gets the check's `skip` and the place of the store that
/// differs, and returns whether the check goes on.
type Work = extern "C" fn(usize, usize) -> bool;

/// One part of the quick check. The last either ends it or always differs.
#[derive(Clone, Copy)]
#[repr(C)]
struct Check {
    scan: Scan,
    work: Option<Work>,
    /// Words of the plan that earlier checks have seen to.
    skip: usize,
}

pub const CHECK_BYTES: usize = size_of::<Check>();

/// What the quick check does.
#[repr(C)]
pub struct Quick {
    pub silence: Silence,
    /// The pad's buttons as last seen, in both halves of its area; zeros if there is no pad.
    pub watched: [[u32; 2]; 2],
    /// The pad, one run for each width, the wait for a review, the trace, and the end.
    checks: [Check; 7],
    /// Words of the plan that those runs take.
    pub leading: usize,
    /// Stands in for the operations after them.
    pub trace: Trace,
    pub rewriting: Rewriting,
}

unsafe extern "C" {
    /// Runs the checks. Like the next two, it returns through $24 and keeps $25.
    pub fn quick_check();
    /// Notes that a vblank has come, and runs the checks.
    pub fn at_vblank();
    /// Takes the vblank whose handler has the argument $5 and does not run passes. It does from now
    /// on if the other line has been silent for a frame.
    pub fn at_other_vblank();
    /// Takes the place of a scan's loop, and has the engine see to the whole frame.
    fn answer_bell();
}

global_asm!(
    ".pushsection .text.quick, \"ax\"",
    ".set push", ".set mips3", ".set noreorder",
    ".globl quick_check, at_vblank, at_other_vblank, answer_bell",
    "quick_check:",
    "lui $15, %hi({engine} + {checks})",
    "b 5f",
    "addiu $15, $15, %lo({engine} + {checks})",

    "at_other_vblank:",
    "lui $15, %hi({engine} + {other_line})",
    "lbu $8, %lo({engine} + {other_line})($15)",
    "bnez $8, 4f",
    "li $8, 1",
    "jr $24",
    "sb $8, %lo({engine} + {other_line})($15)",
    "4: lui $9, %hi({generation})",
    "sw $5, %lo({generation})($9)",

    // $15 goes through the checks.
    "at_vblank:",
    "lui $15, %hi({engine} + {checks})",
    "addiu $15, $15, %lo({engine} + {checks})",
    "sw $zero, {silence} - {checks}($15)",
    // Enter this check's `Scan` with its four words. If all is in place it ends on the next check.
    "5: lw $13, 0($15)",
    "1: lw $8, 4($15)",
    "lw $9, 8($15)",
    "jalr $12, $13",
    "lw $14, 12($15)",
    "beq $8, $9, 1b",
    "lw $13, 0($15)",
    "lw $13, {work}($15)",
    "addiu $15, $15, {check}",
    // Save what compiled code may spoil, and call the work with `skip` and the store that differs.
    "3: lui $9, %hi({saved})",
    ".irp n, 15,16,17,18,19,20,21,22,23,24,25,29,30,31",
    "sd $\\n, %lo({saved} + 8 * \\n)($9)",
    ".endr",
    "lw $4, {skip} - {check}($15)",
    "move $5, $8",
    "jalr $13",
    "addiu $sp, $9, %lo({saved} - 16)",
    "lui $9, %hi({saved})",
    ".irp n, 15,16,17,18,19,20,21,22,23,24,25,29,30,31",
    "ld $\\n, %lo({saved} + 8 * \\n)($9)",
    ".endr",
    // The work says whether to go on.
    "bnez $2, 5b", "nop",
    "jr $24", "nop",

    "answer_bell:",
    "la $13, {whole_frame}",
    "b 3b", "nop",
    ".set pop",
    ".popsection",
    engine = sym crate::ENGINE,
    whole_frame = sym whole_frame,
    checks = const offset_of!(crate::Engine, quick.checks),
    silence = const offset_of!(crate::Engine, quick.silence),
    other_line = const offset_of!(crate::Engine, quick.silence.other_line),
    generation = const PAGE + offset_of!(Page, generation) as u32,
    check = const CHECK_BYTES,
    work = const offset_of!(Check, work),
    skip = const offset_of!(Check, skip),
    saved = const SAVED_REGISTERS.cast_signed(),
);

impl Quick {
    /// An address and a word. Writing that there, at any moment, makes the next frame go to the engine.
    pub fn bell(&self) -> [u32; 2] {
        [&raw const self.checks as u32, answer_bell as *const () as u32]
    }

    /// Makes every frame go to the engine.
    pub fn disable(&mut self) {
        self.checks[0] = Check { scan: Scan::differing(), work: Some(whole_frame), skip: 0 };
        self.trace.forget();
    }

    /// Makes a frame go to the engine only if the pad has changed, a store at the start of
    /// `operations` is out of place, or the trace does not answer for the operations after those.
    #[inline(never)]
    pub fn enable(&mut self, operations: &[u32]) {
        let mut slots = self.checks.iter_mut();
        let mut add = |scan: Option<Scan>, work: Work, skip| {
            scan.and_then(|scan| {
                slots.next().map(|slot| *slot = Check { scan, work: Some(work), skip })
            })
        };
        if self.watched[0][0] != 0 {
            add(Some(Scan::watching_two(self.watched)), whole_frame, 0);
        }
        let mut skip = 0;
        for width in [Width::Word, Width::Half, Width::Byte] {
            if let Some((stores, marks)) =
                operations.get(skip..).and_then(|rest| run_of(width, rest))
            {
                add(Scan::new(width, stores, marks), finish_run, skip);
                skip += 1 + 3 * stores.len();
            }
        }
        add(self.rewriting.wait_for_review(), review, 0);
        let traced = add(Scan::watching(self.trace.reads()), finish_plan, skip);
        let is_done = traced.is_some() || operations.get(skip..).and_then(length).is_none();
        add(Some(if is_done { Scan::ending() } else { Scan::differing() }), finish_plan, skip);
        self.leading = skip;
    }
}

/// The stores and the marks of the first operation, if that is a run of `width`.
fn run_of(width: Width, operations: &[u32]) -> Option<(&[[u32; 2]], &[u32])> {
    let (&header, operands) = operations.split_first()?;
    let header = Header(header);
    (header.opcode() == Opcode::Run && header.width() == width).then_some(())?;
    let (stores, marks) = operands.split_at_checked(2 * header.argument())?;
    Some((stores.as_chunks().0, marks))
}
