//! One pass over a plan, which runs inside a game's interrupts.
//!
//! What is inlined here is what a pass does when memory is already right. The rest is kept out of
//! line, so that the main loop has few registers to save.

use crate::data::StoreMark;
use crate::journal::Journal;
use crate::op::{DONE, JournalRecord, OpHeader, Opcode};
use crate::{Conditions, Memory, Width};
use core::ops::Range;

/// What a pass did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassOutcome {
    /// It stored nothing and no delay is running, so on the same memory the next is idle too.
    Idle,
    /// Anything else.
    Active,
}

pub struct Pass<'a, M> {
    memory: &'a mut M,
    journal: Journal<'a>,
    conditions: &'a Conditions,
    outcome: PassOutcome,
}

impl<'p, M: Memory> Pass<'p, M> {
    #[inline(always)]
    pub fn new(
        memory: &'p mut M,
        journal: &'p mut [JournalRecord],
        conditions: &'p Conditions,
    ) -> Self {
        Self { memory, journal: Journal(journal), conditions, outcome: PassOutcome::Idle }
    }

    #[inline(always)]
    pub fn run(&mut self, mut operations: &mut [u32]) -> PassOutcome {
        while let Some(rest) = self.step(operations) {
            operations = rest;
        }
        self.outcome
    }

    /// Runs the first operation, and returns the ones to go on with.
    #[inline(always)]
    fn step<'a>(&mut self, operations: &'a mut [u32]) -> Option<&'a mut [u32]> {
        let &[header, a, b, c] = operations.first_chunk()?;
        let argument = OpHeader(header).argument();
        match OpHeader(header).opcode() {
            Opcode::Patch => {
                let before = self.word(a);
                if before & b ^ c != before {
                    self.store(argument, a, [before, before & b ^ c]);
                }
                operations.get_mut(4..)
            }
            Opcode::Test => {
                let (&mut [.., span], rest) = operations.split_first_chunk_mut::<5>()?;
                let holds = (self.word(a) & b).wrapping_sub(c) <= span;
                if holds { Some(rest) } else { rest.get_mut(argument..) }
            }
            Opcode::Add => {
                let before = self.word(a);
                if c != 0 {
                    self.write(a, Width::Word, before & !b | before.wrapping_add(c) & b);
                }
                operations.get_mut(4..)
            }
            Opcode::Pointer => {
                let (hops, rest) = operations.get_mut(3..)?.split_at_mut_checked(b as usize)?;
                let (stores, rest) = rest.split_at_mut_checked(3 * argument)?;
                self.store_through(a, hops, stores);
                Some(rest)
            }
            Opcode::Gate => {
                let off = self.conditions.closes(a) || self.conditions.is_taken(b, c);
                operations.get_mut(if off { 4 + argument } else { 4 }..)
            }
            Opcode::Delay if b < a => {
                *operations.get_mut(2)? = b + 1;
                self.outcome = PassOutcome::Active;
                operations.get_mut(3 + argument..)
            }
            Opcode::Delay => operations.get_mut(3..),
            Opcode::Once => {
                if a & DONE == 0 {
                    *operations.get_mut(1)? = a | DONE;
                    self.store_once(OpHeader(header), a, b);
                }
                operations.get_mut(3..)
            }
            Opcode::Run => {
                let (run, rest) = operations.split_at_mut_checked(1 + 3 * argument)?;
                self.store_each(run, argument);
                Some(rest)
            }
            Opcode::Series => {
                let (series, rest) = operations.split_first_chunk_mut()?;
                self.series(series);
                Some(rest)
            }
            Opcode::Copy => {
                let (copy, rest) = operations.split_first_chunk_mut()?;
                self.copy(copy);
                Some(rest)
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, address: u32) -> u32 {
        self.memory.load(address, Width::Word)
    }

    #[inline(always)]
    fn write(&mut self, address: u32, width: Width, value: u32) {
        self.outcome = PassOutcome::Active;
        self.memory.store(address, width, value);
    }

    /// Stores a word that differs from what is there.
    #[inline(always)]
    fn store(&mut self, record: usize, address: u32, [before, after]: [u32; 2]) {
        self.write(address, Width::Word, after);
        self.journal.note(record, before, after);
    }

    #[inline(never)]
    fn store_once(&mut self, header: OpHeader, address: u32, value: u32) {
        let shift = 8 * (address & 3);
        let before = self.word(address & !3);
        let after = before & !(header.width().mask() << shift) | value << shift;
        if after != before {
            self.store(header.argument(), address & !3, [before, after]);
        }
    }

    #[inline(never)]
    fn store_each(&mut self, run: &mut [u32], count: usize) {
        self.finish_run(run, 0..count, |_, _, mark| mark);
    }

    /// As [`Self::finish_run`], and learns which stores are to data. True if one has turned out to be.
    #[inline(always)]
    pub fn correct_run(
        &mut self,
        operations: &mut [u32],
        stores: Range<usize>,
        is_in_a_row: bool,
    ) -> bool {
        let mut has_found_data = false;
        self.finish_run(operations, stores, |pass, word, known| {
            let mark = known.after_change(pass.memory, word, is_in_a_row);
            if mark.is_data() && !known.is_data() {
                pass.journal.note_changing(mark.record());
                has_found_data = true;
            }
            mark
        });
        has_found_data
    }

    /// Makes the stores of the run at the start of `operations` that have these `numbers`. `learn` gives the
    /// new mark for a word that had to be stored.
    #[inline(always)]
    fn finish_run(
        &mut self,
        operations: &mut [u32],
        numbers: Range<usize>,
        mut learn: impl FnMut(&mut Self, u32, StoreMark) -> StoreMark,
    ) -> Option<()> {
        let (&mut header, operands) = operations.split_first_mut()?;
        let width = OpHeader(header).width();
        let count = OpHeader(header).argument();
        let (stores, marks) = operands.split_at_mut_checked(2 * count)?;
        let stores = stores.as_chunks().0.get(..numbers.end)?;
        let mut next = numbers.start;
        let mask = width.mask();
        loop {
            let [address, value] = *stores.get(next)?;
            let mark = marks.get_mut(next)?;
            let word = address & !3;
            let shift = 8 * (address & 3);
            let before = self.word(word);
            let after = before & !(mask << shift) | value << shift;
            next += 1;
            if after != before {
                let known = StoreMark(*mark);
                self.write(word, Width::Word, after);
                self.journal.note(known.record(), before, after);
                *mark = learn(self, word, known).0;
                // Values that a game changes tend to lie together.
                if !known.is_data() {
                    continue;
                }
            }
            next += self.memory.settle(width, stores.get(next..)?, marks.get(next..)?);
        }
    }

    #[inline(always)]
    fn store_through(&mut self, base: u32, hops: &[u32], mut stores: &[u32]) -> Option<()> {
        // Any store may change the chain, so it is followed again after each.
        loop {
            let mut pointer = self.pointer(base)?;
            for &hop in hops {
                pointer = self.pointer(self.conditions.admit(pointer.wrapping_add(hop))?)?;
            }
            loop {
                let (&[offset, keep, flip], rest) = stores.split_first_chunk()?;
                stores = rest;
                if let Some(address) = self.conditions.admit(pointer.wrapping_add(offset))
                    && let before = self.word(address)
                    && before & keep ^ flip != before
                {
                    break self.write(address, Width::Word, before & keep ^ flip);
                }
            }
        }
    }

    /// The pointer at `address`, unless it is null, to which a large offset could be added.
    #[inline(always)]
    fn pointer(&mut self, address: u32) -> Option<u32> {
        Some(self.word(address) & !3).filter(|pointer| pointer << 4 != 0)
    }

    #[inline(never)]
    fn series(&mut self, &[header, start, stride, first, step]: &[u32; 5]) {
        for_width::<M>(OpHeader(header).width(), |width| {
            let mut address = start;
            let mut value = first;
            for _ in 0..OpHeader(header).argument() {
                self.set(address, width, value & width.mask());
                address = address.wrapping_add(stride);
                value = value.wrapping_add(step);
            }
        });
    }

    #[inline(never)]
    fn copy(&mut self, &[header, source, destination, count]: &[u32; 4]) {
        for_width::<M>(OpHeader(header).width(), |width| {
            for offset in (0..count).map(|index| index << width as u32) {
                let value = self.memory.load(source + offset, width);
                self.set(destination + offset, width, value);
            }
        });
    }

    #[inline(always)]
    fn set(&mut self, address: u32, width: Width, value: u32) {
        if self.memory.load(address, width) != value {
            self.write(address, width, value);
        }
    }
}

/// Compiles `body` once for each width, so that its loop does not ask which.
#[inline(always)]
fn for_width<M: Memory>(width: Width, mut body: impl FnMut(Width)) {
    match width {
        _ if !M::NEEDS_SPEED => body(width),
        Width::Byte => body(Width::Byte),
        Width::Half => body(Width::Half),
        Width::Word => body(Width::Word),
    }
}
