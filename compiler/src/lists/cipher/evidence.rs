//! How sure we can be that lines are raw codes, and not noise that happens to decode.

use ps2cheat_engine::{Action, Fault, Line, Warning, Width, check, codes};

/// The bits of a first word that no address has.
pub const SPARE_BITS: u32 = 0x0E00_0000;
/// Top bytes of the usual values: MIPS jumps, branches, constants, loads and stores, and floats.
const USUAL_TOP_BYTES: [u8; 16] = [
    0x03, 0x08, 0x0C, 0x10, 0x24, 0x34, 0x3C, 0x3F, 0x40, 0x41, 0x42, 0x43, 0x44, 0x8C, 0xAC, 0xFF,
];

/// One way to read a cheat, from the least believable to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Some line is no code at all.
    Noise,
    /// They are codes, with a fault.
    Faulty,
    /// They run, with a warning.
    Odd,
    /// Nothing is wrong. Noise looks this good about once in 2 to the power of this number.
    Plain(u32),
}

impl Evidence {
    /// It as a number, to which a cipher may add bits for other signs.
    pub fn score(self) -> i64 {
        match self {
            Self::Noise => -100,
            Self::Faulty => -4,
            Self::Odd => 0,
            Self::Plain(bits) => bits.into(),
        }
    }
}

/// Whether three quarters of `readings` are plain, with `needed` bits between them.
pub fn is_mostly_plain(readings: impl IntoIterator<Item = Evidence>, needed: u64) -> bool {
    let mut count = 0;
    let mut plain = 0;
    let mut total = 0;
    for evidence in readings {
        count += 1;
        if let Evidence::Plain(bits) = evidence {
            plain += 1;
            total += u64::from(bits);
        }
    }
    4 * plain >= 3 * count && total >= needed
}

/// A code that is cut off, but whose address is none, was never a code of that length.
pub fn explain(fault: Fault, head: Line) -> Fault {
    match fault {
        Fault::CutOff { .. } if head.first & SPARE_BITS != 0 => Fault::Enciphered(head.first),
        _ => fault,
    }
}

pub fn weigh(lines: &[Line]) -> Evidence {
    let mut bits = 0_u32;
    for code in codes(lines) {
        let zero_bytes = |word: u32| word.to_le_bytes().iter().filter(|&&b| b == 0).count() as u32;
        let head = lines[code.lines.start];
        let value = head.second;
        let usual = USUAL_TOP_BYTES.contains(&value.to_be_bytes()[0]);
        let of_value = 6 * zero_bytes(value) + 4 * u32::from(usual);
        bits = bits.saturating_add(match code.action.map_err(|fault| explain(fault, head)) {
            Err(Fault::Enciphered(_) | Fault::ImplausibleHook) => return Evidence::Noise,
            Ok(Action::Store { width: Width::Word, .. }) => 7 + of_value,
            Ok(Action::Store { .. } | Action::If { .. } | Action::Hook(_)) => 4 + of_value,
            _ => 2 + of_value,
        });
    }
    let mut odd = false;
    match check(lines, |warning| odd |= warning.what != Warning::NotPortable) {
        Err(fault) if fault.what != Fault::NoEffect => Evidence::Faulty,
        _ if odd => Evidence::Odd,
        _ => Evidence::Plain(bits),
    }
}
