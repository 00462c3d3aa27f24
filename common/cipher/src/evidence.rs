//! How much lines look like the codes that people write.
//!
//! Evidence is in bits: a cheat with `n` is about 2 to the power of `n` times as likely to be a real one
//! as to be noise. Each number here is the logarithm of how much commoner a feature is in real codes.

use crate::codebreaker::MARK;
use alloc::vec::Vec;
use ps2cheat_engine::{Action, Fault, Line, RAM_SIZE, WRITABLE, codes};

/// For each code type.
const TYPES: [i32; 16] = [2, 2, 2, -5, -1, -5, -4, -4, -7, -2, -5, -5, -5, 0, 0, -3];
/// For an address that is not in memory, which is a slip of the finger if it is raw at all.
const MISTYPED: i32 = -10;
/// The same, where it has the mark of CodeBreaker's first cipher.
const MISTYPED_WITH_MARK: i32 = -22;
const MISALIGNED: i32 = -9;
const SURPLUS_DIGITS: i32 = -8;
const CUT_OFF: i32 = -12;
/// For an address that repeats an earlier one. Each bit of distance takes one off.
const NEAREST: i32 = 19;
/// The opcodes of the usual instructions: special, jumps, branches, constants, floats, loads and stores.
const OPCODES: [u32; 14] = [0, 2, 3, 4, 5, 9, 13, 15, 17, 35, 40, 41, 43, 57];
const RETURN: u32 = 0x03E0_0008;

/// The addresses that a new one may be near.
#[derive(Clone, Default)]
pub struct NearbyAddresses<'a> {
    /// Those of the list's plainly raw stores, in order.
    known: &'a [u32],
    recent: [u32; 4],
}

/// The evidence for a cheat, taken alone.
pub fn plausibility(lines: &[Line]) -> i32 {
    NearbyAddresses::default().weigh(lines)
}

/// Whether every line is some code with an address in memory, whatever else is wrong with it.
pub fn is_in_range(lines: &[Line]) -> bool {
    codes(lines).all(|code| {
        let head = lines[code.lines.start];
        match code.action {
            Err(Fault::Enciphered(_) | Fault::ImplausibleHook) => false,
            Err(Fault::CutOff { .. }) => head.first & Line::SPARE_BITS == 0,
            _ => true,
        }
    })
}

/// Where a cheat's plain stores go.
pub fn stored_addresses(lines: &[Line]) -> Vec<u32> {
    let addresses = codes(lines).filter_map(|code| match code.action {
        Ok(Action::Store { address, .. }) => Some(address),
        _ => None,
    });
    addresses.collect()
}

impl<'a> NearbyAddresses<'a> {
    pub fn new(known: &'a [u32]) -> Self {
        Self { known, recent: [0; 4] }
    }

    /// The evidence for a cheat, whose addresses are then the recent ones.
    pub fn weigh(&mut self, lines: &[Line]) -> i32 {
        let mut bits = 0;
        for code in codes(lines) {
            let head = lines[code.lines.start];
            let after = lines.len() - code.lines.end;
            bits += TYPES[head.first as usize >> 28] + self.head(head, after);
            for operand in &lines[code.lines.start + 1..code.lines.end] {
                bits += word(operand.first) + word(operand.second);
            }
            if matches!(code.action, Err(Fault::CutOff { .. })) {
                bits += CUT_OFF;
            }
        }
        bits
    }

    /// What any cipher that works on single bytes would keep: first words that are alike.
    pub fn weigh_unknown(&mut self, lines: &[Line]) -> i32 {
        lines.iter().map(|line| self.nearness(line.first & 0x0FFF_FFFF)).sum()
    }

    /// The first line of a code that has `after` lines after it.
    fn head(&mut self, Line { first, second }: Line, after: usize) -> i32 {
        let either = |is_usual: bool, usual: i32, odd: i32| if is_usual { usual } else { odd };
        match first >> 28 {
            _ if first == 0 => word(second),
            0 => self.address(first, 1) + narrow(second, 0xFF),
            1 => self.address(first, 2) + narrow(second, 0xFFFF),
            3 => {
                let operation = either(first & 0x0F8F_0000 == 0, 12, MISTYPED);
                operation + self.address(second, 1) + either(second >> 28 == 0, 4, -6)
            }
            4 | 8 => {
                let count = either(second >> 16 < 0x400, 5, -3);
                let stride = either(second & 0xFFFF < 0x100, 7, -2);
                self.address(first, if first >> 28 == 4 { 4 } else { 1 }) + count + stride
            }
            5 | 7 => self.address(first, 1) + either(second & 0xFF8F_0000 == 0, 13, -8),
            9 => self.address(first, 4) + either(second >> 22 == 0x30, 10, word(second) - 4),
            0xB => either(first == 0xB000_0000, 28, MISTYPED) + word(second),
            0xD => {
                let test = either(second & 0xFF8E_0000 == 0, 13, either(second >> 28 == 0, 0, -8));
                self.address(first, 2 - (second >> 16 & 1)) + test
            }
            0xE => {
                let count = first as usize >> 16 & 0xFFF;
                let is_sound = count & 0xE00 == 0 && (1..=after).contains(&(count & 0xFF));
                let test = either(second >> 28 < 4, 2, either(second >> 28 < 8, -2, -8));
                let reach = either(is_sound, 9, either(count & 0xE00 == 0, -1, MISTYPED));
                self.address(second, 2 - (first >> 24 & 1)) + test + reach
            }
            0xF => {
                let is_beside = second.abs_diff(first & 0x0FFF_FFFF) < 4 || first == 0xF010_0008;
                // Action Replay's stock master codes name the game's start-up code, and a mode.
                let is_stock = first >> 12 == 0xF_0100 && matches!(second, 0xE | 0x1FD);
                let is_usual = is_beside || is_stock;
                self.address(first, 1) + either(second < RAM_SIZE, either(is_usual, 24, 6), -8)
            }
            _ => self.address(first, 4) + word(second),
        }
    }

    /// The low seven digits of `word`, as the address of `size` bytes.
    fn address(&mut self, word: u32, size: u32) -> i32 {
        let address = word & 0x0FFF_FFFF;
        let nearness = self.nearness(address);
        let region = match address {
            RAM_SIZE.. if address & Line::SPARE_BITS == MARK => MISTYPED_WITH_MARK,
            RAM_SIZE.. => MISTYPED,
            _ if address < WRITABLE.start => -3,
            // Most games keep their code and their variables in the first quarter of memory.
            _ if address < 0x0080_0000 => 5,
            _ if address < 0x0100_0000 => 2,
            _ => 1,
        };
        // A digit that is lost or added moves the others, and their alignment with them.
        let odd = if address < RAM_SIZE { MISALIGNED } else { 0 };
        let alignment = if address.is_multiple_of(size) { size.ilog2() as i32 } else { odd };
        region + nearness + alignment
    }

    fn nearness(&mut self, address: u32) -> i32 {
        let at = |distance: u32| NEAREST - (distance | 7).ilog2() as i32 - 1;
        let distance =
            self.recent.iter().map(|other| address.abs_diff(*other)).fold(u32::MAX, u32::min);
        let to_recent = at(distance).max(0);
        let [first, second, third, _] = self.recent;
        self.recent = [address, first, second, third];
        if self.known.is_empty() {
            return to_recent;
        }
        // Among many addresses, some is near by chance.
        let chance = (self.known.len() | 1).ilog2() as i32;
        let next = self.known.partition_point(|&known| known < address);
        let beside = self.known[next.saturating_sub(1)..].iter().take(2);
        beside.map(|&known| at(address.abs_diff(known)) - chance).fold(to_recent, i32::max)
    }
}

/// The value of a store that writes the bits of `mask`.
fn narrow(value: u32, mask: u32) -> i32 {
    let zeros = mask.leading_zeros() as i32;
    if value > mask { SURPLUS_DIGITS + word(value) } else { (zeros - 1).max(word(value) + 1) }
}

/// A word's value: a small or round number, a pattern, an instruction or a float.
fn word(value: u32) -> i32 {
    let is_round = |number: u32| number.is_multiple_of(1000);
    match value {
        0 | 1 | u32::MAX => return 27,
        RETURN | 99 | 999 | 9_999 | 99_999 | 999_999 | 9_999_999 | 99_999_999 | 999_999_999 => {
            return 25;
        }
        2..0x100 => return 21,
        0x100..0x1_0000 => return 13,
        _ => {}
    }
    let high = value >> 16;
    let low = value & 0xFFFF;
    let plain_bytes = value.to_le_bytes().into_iter().filter(|byte| matches!(byte, 0 | 0xFF));
    let mut bits = 6 * plain_bytes.count() as i32 - 3;
    if OPCODES.contains(&(value >> 26)) || matches!(value >> 24, 0x3E..=0x4B) {
        // The base or source register is mostly zero, or one of the first few.
        let register = high >> 5 & 0x1F;
        let by_register = if register == 0 { 3 } else { i32::from(register < 8) };
        let by_offset = if low < 0x1000 { 2 } else { 0 };
        bits = (bits + 3).max(1 + by_register + by_offset) + by_register / 2;
    }
    if high == low {
        bits = bits.max(12);
    }
    if is_round(value) || is_round(value + 1) {
        bits = bits.max(5);
    }
    bits
}
