//! The kinds of file that a patch was found in. They tell whom it was made for.

use alloc::vec::Vec;
use core::fmt;

/// One or more kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoundIn(u8);

/// Each kind, with its word in `//@from` and its name for the player.
const KINDS: [(FoundIn, &str, &str); 3] = [
    (FoundIn::OPL, "opl", "an OPL file"),
    (FoundIn::PNACH, "pnach", "a PCSX2 pnach"),
    (FoundIn::LIST, "list", "a cheat list"),
];

impl FoundIn {
    /// OPL's `.cht`, which is made for consoles.
    pub const OPL: Self = Self(1);
    /// PCSX2's pnach.
    pub const PNACH: Self = Self(2);
    /// Any other list. Those are for cheat devices, and so for consoles.
    pub const LIST: Self = Self(4);

    /// Whether it has all the kinds of `other`.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The kinds of both.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Its number in a blob.
    pub fn bits(self) -> u32 {
        self.0.into()
    }

    /// What has that number.
    pub fn from_bits(bits: u32) -> Option<Self> {
        (1..8).contains(&bits).then_some(Self(bits as u8))
    }

    /// Its words in `//@from`.
    pub fn words(self) -> Vec<&'static str> {
        KINDS.iter().filter(|(kind, ..)| self.contains(*kind)).map(|&(_, word, _)| word).collect()
    }

    /// Reads such words.
    pub fn parse(words: &str) -> Option<Self> {
        let mut bits = 0;
        for word in words.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            bits |= KINDS.iter().find(|(_, own, _)| own.eq_ignore_ascii_case(word))?.0.bits();
        }
        Self::from_bits(bits)
    }
}

impl Default for FoundIn {
    fn default() -> Self {
        Self::LIST
    }
}

impl fmt::Display for FoundIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = KINDS.iter().filter(|(kind, ..)| self.contains(*kind));
        match kinds.map(|&(.., name)| name).collect::<Vec<_>>()[..] {
            [ref earlier @ .., last] if !earlier.is_empty() => {
                write!(f, "{} and {last}", earlier.join(", "))
            }
            ref only => f.write_str(&only.concat()),
        }
    }
}
