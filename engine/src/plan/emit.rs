//! Writing merged steps as the operations of `op`.

use super::merge::{Guard, Merged, PlanStep, PointerChain, WordPatch};
use super::records::Records;
use crate::op::{JournalRecord, OpHeader, Opcode};
use crate::{Action, Comparison, Operation, Test, Width};
use alloc::{collections::BTreeMap, vec::Vec};

/// Up to this many words are quicker to check one by one than in runs.
const FEW: usize = 2;

/// The operations of the plan, and its blank journal.
pub fn emit(merged: &Merged) -> (Vec<u32>, Vec<JournalRecord>) {
    let mut out = Emitter { words: Vec::new(), records: Records::new(&merged.stored) };
    let mut starts = Vec::with_capacity(merged.steps.len() + 1);
    for step in &merged.steps {
        starts.push(out.words.len());
        match step {
            // The resident engine checks leading runs before it saves any register.
            PlanStep::Group(patches) if starts.len() == 1 || patches.len() > FEW => {
                out.runs(patches)
            }
            PlanStep::Group(patches) => {
                for (&word, &patch) in patches.iter() {
                    out.push(
                        Opcode::Patch,
                        Width::Word,
                        out.records.of(word),
                        operands(word, patch),
                    );
                }
            }
            PlanStep::Pointer(PointerChain { base, hops }, stores) => {
                out.push(Opcode::Pointer, Width::Word, stores.len(), [*base, hops.len() as u32]);
                out.words.extend(hops);
                out.words.extend(stores.iter().flat_map(|&(at, patch)| operands(at, patch)));
            }
            PlanStep::Write(action) | PlanStep::Guard { guard: Guard::Code(action), .. } => {
                out.action(action);
            }
            PlanStep::Guard { guard: Guard::Gate(switches, needs), .. } => {
                out.push(Opcode::Gate, Width::Word, 0, [switches.0.into(), needs.start, needs.end]);
            }
            PlanStep::Guard { guard: Guard::Program(program), .. } => {
                out.push(Opcode::Gate, Width::Word, 0, [program.0, 0, 0]);
            }
        }
    }
    starts.push(out.words.len());
    for (index, step) in merged.steps.iter().enumerate() {
        if let PlanStep::Guard { end, .. } = step {
            let header = &mut out.words[starts[index]];
            let skipped = starts[*end] - starts[index + 1];
            *header = OpHeader::new(OpHeader(*header).opcode(), Width::Word, skipped).0;
        }
    }
    out.words.push(0);
    (out.words, out.records.journal)
}

/// A place with its keep and flip.
fn operands(place: u32, patch: WordPatch) -> [u32; 3] {
    [place, !patch.mask, patch.value]
}

struct Emitter {
    words: Vec<u32>,
    records: Records,
}

impl Emitter {
    fn push(
        &mut self,
        opcode: Opcode,
        width: Width,
        argument: usize,
        operands: impl IntoIterator<Item = u32>,
    ) {
        self.words.push(OpHeader::new(opcode, width, argument).0);
        self.words.extend(operands);
    }

    /// Emits a group as one run for each width, using the widest stores that fit.
    fn runs(&mut self, patches: &BTreeMap<u32, WordPatch>) {
        let mut left: Vec<_> = patches.iter().map(|(&word, &patch)| (word, patch)).collect();
        for width in [Width::Word, Width::Half, Width::Byte] {
            let mut stores = Vec::new();
            for (word, patch) in &mut left {
                for lane in (0..4).step_by(width.bytes() as usize) {
                    let mask = width.mask() << (8 * lane);
                    if patch.mask & mask == mask {
                        patch.mask &= !mask;
                        stores.push([*word + lane, (patch.value & mask) >> (8 * lane)]);
                    }
                }
            }
            if !stores.is_empty() {
                self.push(Opcode::Run, width, stores.len(), stores.iter().copied().flatten());
                self.words.extend(stores.iter().map(|store| self.records.of(store[0]) as u32));
            }
        }
    }

    fn action(&mut self, action: &Action) {
        match *action {
            Action::Modify { address, width, operation } => {
                use Operation::*;
                let (Add(operand) | Or(operand) | And(operand) | Xor(operand)) = operation;
                let WordPatch { value, mask } = WordPatch::new(address, width, operand);
                let (opcode, [first, second]) = match operation {
                    Add(_) => (Opcode::Add, [mask, value]),
                    Or(_) => (Opcode::Patch, [!value, value]),
                    And(_) => (Opcode::Patch, [!mask | value, 0]),
                    Xor(_) => (Opcode::Patch, [!0, value]),
                };
                self.push(opcode, width, self.records.of(address), [address & !3, first, second]);
            }
            Action::Series(s) => {
                let operands = [s.address, s.stride, s.value, s.step];
                self.push(Opcode::Series, s.width, s.count as usize, operands);
            }
            Action::Copy { source, destination, length } => {
                // When all three are multiples of a width, so is any overlap, and wide moves
                // repeat the same bytes as narrow ones.
                let width = Width::numbered((source | destination | length).trailing_zeros());
                self.push(Opcode::Copy, width, 0, [source, destination, length / width.bytes()]);
            }
            Action::StoreOnce { address, width, value } => {
                self.push(Opcode::Once, width, self.records.of(address), [address, value]);
            }
            Action::Delay { passes } => self.push(Opcode::Delay, Width::Word, 0, [passes, 0]),
            Action::Require(test) | Action::If { test, .. } => {
                self.push(Opcode::Test, Width::Word, 0, range_test(test));
            }
            Action::Nothing
            | Action::Hook(_)
            | Action::Store { .. }
            | Action::PointerStore { .. } => {
                unreachable!("merging drops or groups these")
            }
        }
    }
}

/// Any test as `(word & mask) - low <= span`, wrapping, which the executor runs without a branch.
fn range_test(test: Test) -> [u32; 4] {
    const NEVER: (u32, u32, u32) = (0, 1, 0);
    const ALWAYS: (u32, u32, u32) = (0, 0, 0);
    let shift = 8 * (test.address & 3);
    let lane = test.width.mask() << shift;
    let value = test.value << shift;
    let other_than = |mask, value: u32| (mask, value.wrapping_add(1), u32::MAX - 1);
    let (mask, low, span) = match test.comparison {
        Comparison::Equal => (lane, value, 0),
        Comparison::Unequal => other_than(lane, value),
        Comparison::Less if value == 0 => NEVER,
        Comparison::Less => (lane, 0, value - 1),
        Comparison::Greater if value == lane => NEVER,
        Comparison::Greater => (lane, value + 1, lane - value - 1),
        Comparison::Nand => (value, 0, 0),
        Comparison::And => other_than(value, 0),
        Comparison::Nor if value != 0 => NEVER,
        Comparison::Nor => (lane, 0, 0),
        Comparison::Or if value != 0 => ALWAYS,
        Comparison::Or => other_than(lane, 0),
    };
    [test.address & !3, mask, low, span]
}
