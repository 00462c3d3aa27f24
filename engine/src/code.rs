//! What a decoded code does. Every address in here is aligned and within `WRITABLE`.

use crate::{Line, Width};

/// The effect of one code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants' comments cover their fields")]
pub enum Action<'a> {
    /// A line whose first word is zero.
    Nothing,
    /// Types 0, 1 and 2.
    Store { address: u32, width: Width, value: u32 },
    /// Types 3 and 7: read, change, write back.
    Modify { address: u32, width: Width, operation: Operation },
    /// Types 4 and 8.
    Series(Series),
    /// Type 5: `length` bytes, one at a time, ascending.
    Copy { source: u32, destination: u32, length: u32 },
    /// Type 6: follows `levels` pointers from `base`. The offsets are the words of `operands`,
    /// less the first.
    PointerStore { base: u32, width: Width, value: u32, levels: usize, operands: &'a [Line] },
    /// Types 9 and F.
    Hook(Hook),
    /// Type A: a store, once for each start of the game.
    StoreOnce { address: u32, width: Width, value: u32 },
    /// Type B: holds back the rest of the cheat for the first `passes`.
    Delay { passes: u32 },
    /// Type C: skips the rest of the cheat if the test fails.
    Require(Test),
    /// Types D and E: skips the next `lines` if the test fails.
    If { test: Test, lines: usize },
}

impl Action<'_> {
    /// Whether the code can change memory.
    pub fn writes(&self) -> bool {
        !matches!(
            self,
            Self::Nothing | Self::Hook(_) | Self::Delay { .. } | Self::Require(_) | Self::If { .. }
        )
    }
}

/// A change to a value in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Wrapping addition; a subtraction adds the negated amount.
    Add(u32),
    /// Bitwise OR.
    Or(u32),
    /// Bitwise AND.
    And(u32),
    /// Bitwise XOR.
    Xor(u32),
}

/// Evenly spaced stores of evenly rising values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    /// Where the first element goes.
    pub address: u32,
    /// Size of each element.
    pub width: Width,
    /// Number of elements, at least one.
    pub count: u32,
    /// Bytes from one element to the next.
    pub stride: u32,
    /// The first element.
    pub value: u32,
    /// What each element adds to the one before.
    pub step: u32,
}

impl Series {
    /// Each address with its value, in order.
    pub fn stores(self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.count).map(move |n| {
            let value = self.value.wrapping_add(n.wrapping_mul(self.step));
            (self.address + n * self.stride, value & self.width.mask())
        })
    }
}

/// A master code: a place in the game that older devices patch to get themselves called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the variants' comments cover their fields")]
pub enum Hook {
    /// Type 9. The game has `word` at `address`, so it doubles as a signature.
    Checked { address: u32, word: u32 },
    /// Type F, which says nothing about what is there.
    Unchecked { address: u32, mode: u32 },
}

impl Hook {
    /// The hook as a list writes it.
    pub fn line(self) -> Line {
        match self {
            Self::Checked { address, word } => Line::new(0x9000_0000 | address, word),
            Self::Unchecked { address, mode } => Line::new(0xF000_0000 | address, mode),
        }
    }
}

/// A comparison of memory with a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    /// What to read.
    pub address: u32,
    /// How much to read.
    pub width: Width,
    /// How to compare.
    pub comparison: Comparison,
    /// The constant.
    pub value: u32,
}

/// The eight unsigned tests, in the order that codes number them. `m` is memory, `v` the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `m == v`
    Equal,
    /// `m != v`
    Unequal,
    /// `m < v`
    Less,
    /// `m > v`
    Greater,
    /// `m & v == 0`
    Nand,
    /// `m & v != 0`
    And,
    /// `m | v == 0`
    Nor,
    /// `m | v != 0`
    Or,
}
