//! One line of a cheat.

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
