//! What can be wrong with a cheat's lines.

use thiserror::Error;

/// Something found at one line of a cheat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Located<T> {
    /// Index of the line in its cheat.
    pub line: usize,
    /// What was found.
    pub what: T,
}

/// Why a cheat cannot be run at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Fault {
    #[error("the code is cut off: it needs {needed} lines")]
    CutOff { needed: usize },
    #[error("{0:08X} is not a PS2 address, so the code is probably still enciphered")]
    Enciphered(u32),
    #[error("address {address:08X} is not a multiple of {size}")]
    Misaligned { address: u32, size: u32 },
    #[error("address {0:08X} belongs to the kernel or the cheat engine, not to the game")]
    Forbidden(u32),
    #[error("the code runs past the end of memory")]
    PastEnd,
    #[error("type 3 has operations 0 to 5, not {0:X} (Action Replay numbers them from 1)")]
    UnknownOperation(u32),
    #[error("the condition ends in the middle of a code")]
    SplitsCode,
    #[error("this is not a plausible master code")]
    ImplausibleHook,
    #[error("the cheat changes nothing: it has no code that writes")]
    NoEffect,
}

/// Something odd in a cheat that still runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Warning {
    #[error("the value is wider than the code writes, so its high digits are dropped")]
    SurplusBits,
    #[error("a count of 0 acts as 1")]
    ZeroCount,
    #[error("pointer codes have sizes 0 to 2, so this one writes a word")]
    UnknownSize,
    #[error("type 7 has operations 0 to 5, so only the low three bits count")]
    UnknownOperation,
    #[error("type 8 is Cheat Device's series code, which OPL and PCSX2 do not run")]
    NotPortable,
    #[error("the condition reaches past the end of its cheat, and is cut short there")]
    Overrun,
    #[error("the test or size digit is out of range, so only its low bits count")]
    UnknownTest,
}
