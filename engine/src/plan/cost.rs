//! Estimating how long a pass takes on a console.
//!
//! The estimate is for a pass in which every condition holds and plain stores find their values
//! in place. It charges a miss for each distinct cache line of the plan and of game memory.

use crate::RAM_SIZE;
use crate::op::{OpHeader, Opcode, length};
use alloc::{boxed::Box, vec, vec::Vec};

const CACHE_LINE: u32 = 64;
/// Cycles to fetch a line from main memory.
const MISS: u64 = 40;
/// Cycles to enter and leave the engine.
const ENTRY: u64 = 250;
/// Cycles to reach and run an operation.
const OPERATION: u64 = 50;
/// Cycles to check one store of a run.
const RUN_STORE: u64 = 7;
/// Cycles for one element of a series or copy, or one link of a pointer chain.
const ELEMENT: u64 = 20;
/// Cycles for a store that changes memory, with its cache upkeep.
const CHANGE: u64 = 40;

const PAGE_WORDS: usize = 16;

/// The cache lines of game memory that have been counted, one bit each.
struct Touched {
    /// Pages of bits are made as they are needed, since the in-game menu plans in little memory.
    pages: Vec<Option<Box<[u32; PAGE_WORDS]>>>,
    lines: u64,
}

impl Touched {
    fn touch(&mut self, address: u32) {
        let line = address / CACHE_LINE;
        let index = line as usize / 32;
        let page = self.pages[index / PAGE_WORDS].get_or_insert_with(|| Box::new([0; PAGE_WORDS]));
        let word = &mut page[index % PAGE_WORDS];
        let bit = 1 << (line % 32);
        self.lines += u64::from(*word & bit == 0);
        *word |= bit;
    }

    /// Touches `count` addresses `stride` apart. Past the budget the exact total does not matter,
    /// so the rest are charged without looking.
    fn touch_each(&mut self, address: u32, stride: u32, count: u32) {
        let (stride, count) = match stride {
            0..CACHE_LINE => {
                (CACHE_LINE, (address % CACHE_LINE + (count - 1) * stride) / CACHE_LINE + 1)
            }
            _ => (stride, count),
        };
        if self.lines * MISS > super::CYCLE_BUDGET {
            self.lines += u64::from(count);
        } else {
            for n in 0..count {
                self.touch(address + n * stride);
            }
        }
    }
}

pub fn cycles(mut operations: &[u32]) -> u64 {
    let pages = vec![None; (RAM_SIZE / CACHE_LINE / 32) as usize / PAGE_WORDS];
    let mut touched = Touched { pages, lines: 0 };
    let mut cycles = ENTRY;
    let mut words_read = 0;
    while let Some(length) = length(operations) {
        let header = OpHeader(operations[0]);
        let operands = &operations[1..];
        let count = header.argument();
        let size = header.width().bytes();
        words_read += length;
        cycles += OPERATION;
        match header.opcode() {
            Opcode::Patch if operands[1] & operands[2] != 0 => {
                // An XOR changes memory in every pass.
                touched.touch(operands[0]);
                cycles += CHANGE;
            }
            Opcode::Patch | Opcode::Test | Opcode::Once => touched.touch(operands[0]),
            Opcode::Add => {
                touched.touch(operands[0]);
                cycles += CHANGE;
            }
            Opcode::Run => {
                for &address in operands[..2 * count].iter().step_by(2) {
                    touched.touch(address);
                }
                cycles += RUN_STORE * count as u64;
                words_read -= count;
            }
            Opcode::Series => {
                touched.touch_each(operands[0], operands[1], count as u32);
                cycles += ELEMENT * count as u64;
            }
            Opcode::Copy => {
                touched.touch_each(operands[0], size, operands[2]);
                touched.touch_each(operands[1], size, operands[2]);
                cycles += ELEMENT * u64::from(operands[2]);
            }
            Opcode::Pointer => {
                touched.touch(operands[0]);
                cycles += (ELEMENT + MISS) * (count as u64 + u64::from(operands[1]));
            }
            Opcode::Delay | Opcode::Gate => {}
        }
        operations = &operations[length..];
    }
    cycles + MISS * (touched.lines + (4 * words_read as u64).div_ceil(CACHE_LINE.into()))
}
