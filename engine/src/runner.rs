//! A plan with the state that it keeps between passes.

use crate::execute::Pass;
use crate::journal::Journal;
use crate::op::{DONE, JournalRecord, OpHeader, Opcode, length};
use crate::{Conditions, Memory, PassOutcome, Review, Reviewed, Switches, data};
use core::ops::Range;

/// A plan, ready to run. Nothing that it does allocates or panics.
pub struct Runner<'a> {
    operations: &'a mut [u32],
    pub(crate) journal: &'a mut [JournalRecord],
}

impl<'a> Runner<'a> {
    /// Views the two parts of a plan.
    #[inline]
    pub fn new(operations: &'a mut [u32], journal: &'a mut [JournalRecord]) -> Self {
        Self { operations, journal }
    }

    /// Applies every cheat once.
    #[inline]
    pub fn pass(&mut self, memory: &mut impl Memory, conditions: &Conditions) -> PassOutcome {
        Pass::new(memory, self.journal, conditions).run(self.operations)
    }

    /// Runs only the first operation, which is a leading run, and only its `stores` with these numbers.
    /// `is_in_a_row` says that the pass before had to do so too.
    ///
    /// True if a word has turned out to be data, which [`Memory::settle`] may store from now on. The plan
    /// then needs a [review](Self::review) from time to time.
    #[inline]
    pub fn correct_run(
        &mut self,
        memory: &mut impl Memory,
        stores: Range<usize>,
        is_in_a_row: bool,
    ) -> bool {
        let conditions = Conditions::default();
        Pass::new(memory, self.journal, &conditions).correct_run(
            self.operations,
            stores,
            is_in_a_row,
        )
    }

    /// Makes the stores to words that were taken for data, visibly to instruction fetch, and doubts those
    /// that the game has not changed since the last pass.
    pub fn review(&mut self, memory: &mut impl Memory, depth: Review) -> Reviewed {
        data::review(self.operations, memory, depth)
    }

    /// Restores the code patched by the cheats on `switches`, or by all cheats.
    ///
    /// Injected routines stay, and so does any value that the game has been changing. Write-once
    /// codes that were undone run again when their cheat does.
    pub fn undo(&mut self, memory: &mut impl Memory, switches: Option<Switches>) {
        let mut switched = 0..0;
        self.each_operation(&mut |index, header, [first, ..]| match header.opcode() {
            Opcode::Gate if switches.is_some_and(|off| off.0 & *first as u8 != 0) => {
                switched = index..index + 4 + header.argument();
            }
            Opcode::Once if switches.is_none() || switched.contains(&index) => *first &= !DONE,
            _ => {}
        });
        Journal(self.journal).undo(memory, switches);
    }

    /// Returns to the state before the first pass, for a new start of the game.
    pub fn rewind(&mut self) {
        self.each_operation(&mut |_, header, [address, waited, _]| match header.opcode() {
            Opcode::Once => *address &= !DONE,
            Opcode::Delay => *waited = 0,
            _ => {}
        });
        data::forget(self.operations);
        Journal(self.journal).clear();
    }

    /// Whether some cheat stays off because a loader has the memory it needs.
    pub fn is_crowded_out(&mut self, conditions: &Conditions) -> bool {
        let mut crowded = false;
        let mut skipped_to = 0;
        self.each_operation(&mut |index, header, [mask, start, end]| {
            if header.opcode() != Opcode::Gate || index < skipped_to {
                return;
            }
            if *mask & conditions.absent.0 != 0 {
                skipped_to = index + 4 + header.argument();
            }
            crowded |= conditions.is_taken(*start, *end);
        });
        crowded
    }

    /// Visits each operation's place, header and first operands.
    #[inline(never)]
    pub(crate) fn each_operation(&mut self, visit: &mut dyn FnMut(usize, OpHeader, &mut [u32; 3])) {
        let mut index = 0;
        while let Some(rest) = self.operations.get_mut(index..)
            && let Some(length) = length(rest)
            && let Some([header, operands @ ..]) = rest.first_chunk_mut::<4>()
        {
            visit(index, OpHeader(*header), operands);
            index += length;
        }
    }
}
