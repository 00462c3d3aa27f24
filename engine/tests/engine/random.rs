//! Random cheats that crowd into a few words, so that they overlap and alias.
//!
//! The PCSX2 scenarios compile this file too.

use fastrand::Rng;
use ps2cheat_engine::{Line, check};

/// Bytes that the cheats of one [`Dice`] and its pointers stay within.
pub const WINDOW: u32 = 0x100;
/// Where in the window codes and pointers aim.
const CROWD: u32 = 0x30;
/// Where in the window portable cheats keep their pointers, out of every write's reach.
const POINTERS: u32 = WINDOW - 0x10;

pub struct Dice {
    pub rng: Rng,
    /// The start of the window.
    pub base: u32,
    /// Whether to keep to what PCSX2's own engine runs the same way.
    pub portable: bool,
}

impl Dice {
    /// The words of the window.
    pub fn memory(&mut self) -> Vec<[u32; 2]> {
        let base = self.base;
        let word = |offset| match offset {
            POINTERS if self.portable => [base + offset, self.address(4)],
            POINTERS.. if self.portable => [base + offset, base + POINTERS],
            _ => [base + offset, self.value()],
        };
        (0..WINDOW).step_by(4).map(word).collect()
    }

    /// A usable cheat.
    pub fn cheat(&mut self) -> Vec<Line> {
        loop {
            let count = self.rng.usize(1..8);
            let words: Vec<_> = (0..count).flat_map(|_| self.code()).collect();
            let lines: Vec<_> = words.as_chunks().0.iter().map(|&[a, b]| Line::new(a, b)).collect();
            let mut odd = false;
            if check(&lines, |_| odd = true).is_ok() && !(odd && self.portable) {
                return lines;
            }
        }
    }

    fn address(&mut self, size: u32) -> u32 {
        self.base + (self.rng.u32(..CROWD) & !(size - 1))
    }

    /// Few enough values that tests hold as often as not, with pointers good and bad among them.
    fn value(&mut self) -> u32 {
        match self.rng.u8(..8) {
            0..3 => self.rng.u32(..3) * 0x0101_0101,
            3 => self.rng.u32(..),
            4 => u32::MAX,
            5 => self.rng.u32(..16) << 28 | self.address(1),
            _ => self.address(4),
        }
    }

    fn code(&mut self) -> Vec<u32> {
        let kinds: &[u32] = match self.portable {
            true => &[0, 0, 0, 3, 4, 5, 6, 7, 0xD, 0xE],
            false => &[0, 0, 0, 0, 0, 0, 3, 4, 5, 6, 6, 6, 7, 8, 9, 0xA, 0xB, 0xC, 0xD, 0xD, 0xE],
        };
        let kind = kinds[self.rng.usize(..kinds.len())];
        let [width, flag, small] = [3, 2, 4].map(|bound| self.rng.u32(..bound));
        let size = 1 << width;
        let value = self.value();
        let head = kind << 28;
        let narrow = |size: u32| value & u32::MAX >> (32 - 8 * size);
        let series = self.rng.u32(..6) << 16 | small;
        match kind {
            0 => vec![width << 28 | self.address(size), narrow(size)],
            3 if width == 2 => vec![head | (4 + flag) << 20, self.address(4), value, 0],
            3 => vec![head | (2 * width + flag) << 20 | narrow(size), self.address(size)],
            4 => vec![head | self.address(4), series, value, self.value()],
            5 => vec![head | self.address(size), size * self.rng.u32(..7), self.address(size), 0],
            6 if self.portable => {
                let start = head | (self.base + POINTERS + 4 * flag);
                let hops = [vec![small * size], vec![0, small * size, 0]];
                [&[start, narrow(size), width << 16 | (1 + flag)], &hops[flag as usize][..]]
                    .concat()
            }
            6 => {
                let levels = [1, 1, 0, 1, 2, 3][self.rng.usize(..6)];
                let start = [head | (self.base + 4 * flag), value, width << 16 | levels];
                let offsets = (0..levels | 1).map(|_| self.rng.i32(-2..8) * size as i32);
                start.into_iter().chain(offsets.map(i32::cast_unsigned)).collect()
            }
            7 => vec![head | self.address(1 + flag), (2 * width + flag) << 20 | narrow(1 + flag)],
            8 => vec![head | self.address(1 + flag), series, flag << 28 | narrow(2), small],
            0xA if width < 2 => vec![0xAC00_0000 | width << 25 | self.address(size), narrow(size)],
            0xB => vec![head, small],
            0xD | 0xE => {
                let test = self.rng.u32(..8);
                let address = self.address(2 - flag);
                let value = narrow(2 - flag);
                match kind {
                    0xD => vec![head | address, small << 24 | test << 20 | flag << 16 | value],
                    _ => vec![head | flag << 24 | small << 16 | value, test << 28 | address],
                }
            }
            _ => vec![head | self.address(4), value],
        }
    }
}
