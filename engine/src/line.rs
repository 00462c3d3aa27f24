//! One line of a cheat.

use crate::Width;
use core::fmt;

/// Two 32-bit words. The top digit of the first is the code type, unless the line is an operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    /// The left word, usually a type and an address.
    pub first: u32,
    /// The right word, usually a value.
    pub second: u32,
}

impl Line {
    /// The bits of a first word that neither the type nor an address has.
    pub const SPARE_BITS: u32 = 0x0E00_0000;
    /// What a type A line has in those bits if it stores less than a word.
    pub(crate) const ONCE_BYTE: u32 = 0x0C00_0000;
    pub(crate) const ONCE_HALF: u32 = 0x0E00_0000;

    /// The line of type 0, 1 or 2 that stores `value`.
    pub const fn store(address: u32, width: Width, value: u32) -> Self {
        Self::new((width as u32) << 28 | address, value)
    }

    /// The code of type 6 that stores `value` at `offset` from the pointer at `base`.
    pub const fn pointer_store(base: u32, offset: u32, width: Width, value: u32) -> [Self; 2] {
        [Self::new(0x6000_0000 | base, value), Self::new((width as u32) << 16 | 1, offset)]
    }

    /// The line of type A that stores `value`.
    pub const fn store_once(address: u32, width: Width, value: u32) -> Self {
        let mark = match width {
            Width::Byte => Self::ONCE_BYTE,
            Width::Half => Self::ONCE_HALF,
            Width::Word => 0,
        };
        Self::new(0xA000_0000 | mark | address, value)
    }

    /// The line `first second`.
    pub const fn new(first: u32, second: u32) -> Self {
        Self { first, second }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08X} {:08X}", self.first, self.second)
    }
}
