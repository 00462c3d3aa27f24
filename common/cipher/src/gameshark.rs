//! The cipher of GameShark 3 to 5 and Xploder 4 and 5. Each code names its key in its spare bits.

use crate::dialect::{Dialect, to_raw};
use alloc::vec::Vec;
use crc::{CRC_16_XMODEM, Crc};
use ps2cheat_engine::Line;

/// The device's three constants: one seeds its tables, and the others are mixed in on each side.
const SEED: u32 = 0x6C27;
pub const OUTER: u32 = 0x1D38;
pub const INNER: u32 = 0x7FE1;
pub const ADDRESS: u32 = 0x01FF_FFFF;

/// The top bytes of a line with the checksum of its cheat, and of one that identifies the disc.
const VERIFIER: u32 = 0x76;
const DISC_MARK: u32 = 0x77;

/// Entry `n` is where enciphering moves bit `n`, or what it makes of the byte `n`.
pub static LINE_BITS: [u8; 64] = shuffled(SEED >> 5);
pub static CODE_BITS: [u8; 57] = shuffled(SEED >> 4);
pub static ADDRESS_BITS: [u8; 25] = shuffled(SEED >> 3);
pub static BYTES: [u8; 256] = shuffled(SEED);

/// The raw lines of a cheat, whether a checksum vouches for them, and whether any key hid a value.
pub fn read(written: &[Line]) -> Option<(Vec<Option<Line>>, bool, bool)> {
    let mut lines = Vec::with_capacity(written.len());
    let mut is_verified = false;
    let mut hides_values = false;
    let mut operand_key = None;
    for (index, &line) in written.iter().enumerate() {
        if let Some(key) = operand_key.take() {
            lines.push(Some(operand(line, key)));
        } else if is_verifier(&line) {
            is_verified = true;
            let rest = &written[index + 1..];
            let length = rest.iter().take_while(|line| !is_verifier(line)).count();
            if line.first >> 4 & 0xFFFF != u32::from(checksum(&rest[..length])) {
                return None;
            }
            lines.push(None);
        } else if line.first >> 24 == DISC_MARK && written.iter().any(is_verifier) {
            lines.push(None);
        } else {
            let key = (line.first & Line::SPARE_BITS) >> 25;
            hides_values |= matches!(key, 2 | 4);
            operand_key = has_operand(line).then_some(key);
            lines.push(Some(head(line, key)?));
        }
    }
    Some((to_raw(Dialect::GameShark, lines)?, is_verified, hides_values))
}

fn is_verifier(line: &Line) -> bool {
    line.first & 0xFFF0_000F == VERIFIER << 24 && line.second == 0
}

/// The cipher takes the line after any code of these types for its operand.
pub fn has_operand(head: Line) -> bool {
    matches!(head.first >> 28, 3..=6)
}

pub fn checksum(lines: &[Line]) -> u16 {
    static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);
    let mut digest = CRC.digest();
    for line in lines {
        digest.update(&joined(line.first, line.second).to_be_bytes());
    }
    digest.finalize()
}

fn head(line: Line, key: u32) -> Option<Line> {
    let address = line.first & ADDRESS;
    let (address, value) = match key {
        0 => (address, line.second),
        1 => (gather((address ^ OUTER << 8).into(), &ADDRESS_BITS) as u32 ^ INNER, line.second),
        2 => {
            let bits = gather(joined(address ^ OUTER << 1, line.second ^ OUTER << 16), &CODE_BITS);
            ((bits >> 32) as u32 ^ INNER << 8, bits as u32 ^ INNER)
        }
        3 | 4 => {
            let mixed = address ^ OUTER << 8;
            let low = restore_bytes(mixed) as u16;
            let low = if key == 3 { low.swap_bytes() } else { low };
            let hidden_value = restore_bytes(line.second ^ OUTER << 9) ^ INNER << 5;
            let value = if key == 3 { line.second } else { hidden_value };
            ((mixed & !0xFFFF | u32::from(low)) ^ INNER << 4, value)
        }
        _ => return None,
    };
    Some(Line::new(line.first & 0xF000_0000 | address & ADDRESS, value))
}

fn operand(line: Line, key: u32) -> Line {
    match key {
        1 | 2 => {
            let bits =
                gather(joined(line.first ^ OUTER << 2, line.second ^ OUTER << 13), &LINE_BITS);
            Line::new((bits >> 32) as u32 ^ INNER << 3, bits as u32 ^ INNER)
        }
        3 | 4 => Line::new(
            restore_bytes(line.first ^ OUTER << 3) ^ INNER << 16,
            restore_bytes(line.second ^ OUTER << 9) ^ INNER << 5,
        ),
        _ => line,
    }
}

pub fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// Fetches each bit back from where `table` moved it.
fn gather(bits: u64, table: &[u8]) -> u64 {
    table.iter().rev().fold(0, |gathered, &from| gathered << 1 | bits >> from & 1)
}

fn restore_bytes(word: u32) -> u32 {
    let restore = |byte| BYTES.iter().position(|&made| made == byte).unwrap_or_default() as u8;
    u32::from_le_bytes(word.to_le_bytes().map(restore))
}

/// The numbers below `N`, after `2 × N` random swaps.
const fn shuffled<const N: usize>(seed: u32) -> [u8; N] {
    let mut table = [0; N];
    let mut index = 0;
    while index < N {
        table[index] = index as u8;
        index += 1;
    }
    let mut random = Twister::new(seed);
    let mut swaps = 0;
    while swaps < 2 * N {
        let one = random.next() as usize % N;
        let other = random.next() as usize % N;
        table.swap(one, other);
        swaps += 1;
    }
    table
}

/// The Mersenne Twister MT19937 with its seeding of 1999. It runs only while compiling.
struct Twister {
    state: [u32; Self::SIZE],
    index: usize,
}

impl Twister {
    const SIZE: usize = 624;
    const MIDDLE: usize = 397;

    const fn new(mut seed: u32) -> Self {
        let mut state = [0; Self::SIZE];
        let mut half = 0;
        while half < 2 * Self::SIZE {
            state[half / 2] = state[half / 2] << 16 | seed >> 16;
            seed = seed.wrapping_mul(69_069).wrapping_add(1);
            half += 1;
        }
        Self { state, index: 0 }
    }

    const fn next(&mut self) -> u32 {
        let index = self.index;
        self.index = (index + 1) % Self::SIZE;
        let pair = self.state[index] & 0x8000_0000 | self.state[self.index] & 0x7FFF_FFFF;
        let twist = if pair & 1 == 1 { 0x9908_B0DF } else { 0 };
        let mut word = self.state[(index + Self::MIDDLE) % Self::SIZE] ^ pair >> 1 ^ twist;
        self.state[index] = word;
        word ^= word >> 11;
        word ^= word << 7 & 0x9D2C_5680;
        word ^= word << 15 & 0xEFC6_0000;
        word ^ word >> 18
    }
}
