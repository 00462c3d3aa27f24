//! Learning which words of a run are data, so that holding them costs a plain store.
//!
//! A word that the game rewrites in pass after pass, among words that are not instructions, needs neither
//! cache upkeep nor the journal. A review from time to time checks that it still is, since code may have
//! been loaded in its place.

use crate::op::{OpHeader, Opcode, length};
use crate::{Memory, Width};
use core::ops::Range;

/// Passes in a row in which the game must have changed a word.
const STREAK: u32 = 8;
/// A streak wraps after this.
const LONGEST_STREAK: u32 = 0x7F;
/// The streak of a word that was found among code, which gets its next look 64 passes later.
const AMONG_CODE: u32 = LONGEST_STREAK + 1 + STREAK - 64;
const CACHE_LINE: u32 = 64;

/// How far a word that was taken for data is doubted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    /// It must have changed since the last pass.
    Brief,
    /// It must also still be among words that are not instructions.
    Thorough,
}

/// What a review has found of the words that were taken for data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reviewed {
    /// None is any more, or there was none.
    NoData,
    /// Some still are.
    LessData,
    /// All still are.
    SameData,
}

/// What a run keeps for a store: its journal record, and in the top byte what has been learnt of it.
#[derive(Clone, Copy)]
pub struct StoreMark(pub u32);

impl StoreMark {
    const DATA: u32 = 1 << 31;
    const STREAK_SHIFT: u32 = 24;

    /// The number of its record.
    #[inline(always)]
    pub fn record(self) -> usize {
        (self.0 & ((1 << Self::STREAK_SHIFT) - 1)) as usize
    }

    #[inline(always)]
    pub fn is_data(self) -> bool {
        self.0 & Self::DATA != 0
    }

    /// It, for a word that has changed in so many passes in a row.
    #[inline(always)]
    pub fn with_streak(self, passes: u32) -> u32 {
        self.record() as u32 | passes << Self::STREAK_SHIFT
    }

    /// It, once the game has changed its `word` again. `is_in_a_row` says that the pass before had to
    /// correct its run too.
    #[inline(always)]
    pub fn after_change(self, memory: &mut impl Memory, word: u32, is_in_a_row: bool) -> Self {
        let streak = if is_in_a_row { (self.0 >> Self::STREAK_SHIFT) + 1 } else { 1 };
        Self(match streak {
            _ if self.is_data() => self.0,
            STREAK if is_among_code(memory, word) => self.with_streak(AMONG_CODE),
            STREAK => self.with_streak(0) | Self::DATA,
            _ => self.with_streak(streak & LONGEST_STREAK),
        })
    }
}

/// Whether the rest of a word's cache line has a return, or two instructions of the kinds that most code
/// is made of. Small numbers, pointers and most floats look like neither.
#[inline(never)]
fn is_among_code(memory: &mut impl Memory, word: u32) -> bool {
    const RETURN: u32 = 0x03E0_0008;
    /// By their top six bits: `jal`, `beq`, `bne`, `addiu`, `slti`, `sltiu`, `andi` and `ori`.
    const COMMON_LOW: u32 = 0b11_1110_0011_1000;
    /// From 32 up: the loads and stores of bytes, halfwords and words, `ld` and `swc1`.
    const COMMON_HIGH: u32 = 0b10_1000_0000_0000_1011_0011_1011;
    let line = word & !(CACHE_LINE - 1);
    let mut instructions = 0;
    for address in (0..CACHE_LINE / 4).map(|index| line + 4 * index) {
        let found = memory.load(address, Width::Word);
        if found == 0 || address == word {
            continue;
        }
        let common = if found.cast_signed() < 0 { COMMON_HIGH } else { COMMON_LOW };
        instructions += if found == RETURN { 2 } else { common >> (found >> 26 & 31) & 1 };
    }
    instructions >= 2
}

/// Makes the stores of the leading runs that were taken for data, with their cache upkeep, ahead of a pass.
/// A word that fails is data again only after its next change.
pub fn review(mut operations: &mut [u32], memory: &mut impl Memory, depth: Review) -> Reviewed {
    let mut has_kept = false;
    let mut has_dropped = false;
    while let Some((width, stores, marks)) = take_run(&mut operations) {
        for (&[address, value], mark) in stores.iter().zip(marks) {
            if !StoreMark(*mark).is_data() {
                continue;
            }
            let word = address & !3;
            let shift = 8 * (address & 3);
            let before = memory.load(word, Width::Word);
            let after = before & !(width.mask() << shift) | value << shift;
            memory.store(word, Width::Word, after);
            if after == before || depth == Review::Thorough && is_among_code(memory, word) {
                *mark = StoreMark(*mark).with_streak(STREAK - 1);
                has_dropped = true;
            } else {
                has_kept = true;
            }
        }
    }
    match (has_kept, has_dropped) {
        (false, _) => Reviewed::NoData,
        (true, true) => Reviewed::LessData,
        (true, false) => Reviewed::SameData,
    }
}

/// The places of the longest stretch of a run's stores that are all to data, by their `marks`.
#[inline]
pub fn longest_data(marks: &[u32]) -> Range<usize> {
    let mut longest = 0..0;
    let mut start = 0;
    for (index, &mark) in marks.iter().enumerate() {
        if !StoreMark(mark).is_data() {
            start = index + 1;
        } else if index - start >= longest.end - longest.start {
            longest = start..index + 1;
        }
    }
    longest
}

/// Forgets what has been learnt of the leading runs.
pub fn forget(mut operations: &mut [u32]) {
    while let Some((_, _, marks)) = take_run(&mut operations) {
        for mark in marks {
            *mark = StoreMark(*mark).with_streak(0);
        }
    }
}

/// The width, the stores and the marks of a run.
type StoreRun<'a> = (Width, &'a [[u32; 2]], &'a mut [u32]);

/// The first of `operations`, if that is a run. It is then taken off them.
#[inline(never)]
fn take_run<'a>(operations: &mut &'a mut [u32]) -> Option<StoreRun<'a>> {
    let (&mut header, operands) =
        operations.split_off_mut(..length(operations)?)?.split_first_mut()?;
    if OpHeader(header).opcode() != Opcode::Run {
        return None;
    }
    let (stores, marks) = operands.split_at_mut_checked(2 * OpHeader(header).argument())?;
    Some((OpHeader(header).width(), stores.as_chunks().0, marks))
}
