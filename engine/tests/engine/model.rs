//! The oracle for the planner: cheats run line by line, with none of the engine's code.

use crate::ram::SparseRam;
use ps2cheat_engine::{Conditions, Line, Selected, Switches};
use std::collections::BTreeMap;

/// How often each write-once or delay line has been reached, by cheat and line.
#[derive(Default)]
pub struct LineByLine(BTreeMap<(usize, usize), u32>);

impl LineByLine {
    pub fn pass(&mut self, cheats: &[Selected], conditions: &Conditions, ram: &mut SparseRam) {
        let mut index = 0;
        while let Some(cheat) = cheats.get(index) {
            let is_absent = cheat.program.is_some_and(|own| own.0 & conditions.absent.0 != 0);
            let is_off = is_absent || Switches::from(cheat.switch).0 & conditions.off.0 != 0;
            let stopped = !is_off && self.run(index, &cheat.lines, ram).is_none();
            index += 1 + if stopped { cheat.covers } else { 0 };
        }
    }

    /// `None` if a type B or C code stopped the cheat.
    fn run(&mut self, cheat: usize, lines: &[Line], ram: &mut SparseRam) -> Option<()> {
        let mut at = 0;
        while let Some(&Line { first: w, second: v }) = lines.get(at) {
            let a = w & 0x01FF_FFFF;
            let Line { first: w2, second: v2 } = lines.get(at + 1).copied().unwrap_or_default();
            let reached = self.0.entry((cheat, at)).or_default();
            *reached += 1;
            at += 1;
            match w >> 28 {
                _ if w == 0 => {}
                kind @ 0..=2 => ram.set(a, 1 << kind, v),
                3 => {
                    let k = w >> 20 & 7;
                    let size = 1 << (k / 2);
                    let amount = if k >= 4 { w2 } else { w & 0xFFFF };
                    let amount = if k % 2 == 0 { amount } else { amount.wrapping_neg() };
                    ram.set(v, size, ram.get(v, size).wrapping_add(amount));
                    at += usize::from(k >= 4);
                }
                kind @ (4 | 8) => {
                    let size = if kind == 4 { 4 } else { 1 + u32::from(w2 >> 28 != 0) };
                    for j in 0..(v >> 16).max(1) {
                        let value = w2.wrapping_add(v2.wrapping_mul(j));
                        ram.set(a + size * (v & 0xFFFF) * j, size, value);
                    }
                    at += 1;
                }
                5 => {
                    for j in 0..v.max(1) {
                        ram.set(w2 + j, 1, ram.get(a + j, 1));
                    }
                    at += 1;
                }
                6 => {
                    let levels = (w2 as usize & 0xFFFF).max(1);
                    let words = lines[at..].iter().flat_map(|line| [line.first, line.second]);
                    let offsets: Vec<_> = words.skip(1).take(levels).collect();
                    let size = 1 << (w2 >> 16 & 0xF).min(2);
                    if let Some(place) = follow(ram, a, &offsets, size) {
                        ram.set(place, size, v);
                    }
                    at += 1 + levels / 2;
                }
                7 => {
                    let size = 1 + (v >> 20 & 1);
                    let m = ram.get(a, size);
                    ram.set(a, size, [m | v, m & v, m ^ v, m ^ v][v as usize >> 21 & 3]);
                }
                0xA if *reached == 1 => {
                    ram.set(a, [4, 4, 1, 2][(w as usize >> 25 & 7).saturating_sub(4)], v)
                }
                0xB if *reached <= v => return None,
                0xC if ram.get(a, 4) != v => return None,
                0xD => at += skipped(ram, a, [v >> 24, v >> 20, v >> 16, v]),
                0xE => at += skipped(ram, v & 0x01FF_FFFF, [w >> 16 & 0xFF, v >> 28, w >> 24, w]),
                _ => {}
            }
        }
        Some(())
    }
}

fn skipped(ram: &SparseRam, address: u32, [lines, test, is_byte, value]: [u32; 4]) -> usize {
    let (size, v) = if is_byte & 1 == 1 { (1, value & 0xFF) } else { (2, value & 0xFFFF) };
    let m = ram.get(address, size);
    let outcomes = [m == v, m != v, m < v, m > v, m & v == 0, m & v != 0, m | v == 0, m | v != 0];
    if outcomes[test as usize & 7] { 0 } else { lines.max(1) as usize }
}

fn follow(ram: &SparseRam, mut place: u32, offsets: &[u32], size: u32) -> Option<u32> {
    for (level, offset) in offsets.iter().enumerate() {
        let pointer = ram.get(place, 4) & !3;
        let target = pointer.wrapping_add(*offset);
        place = target & 0x0FFF_FFFF;
        let good = pointer & 0x0FFF_FFFF != 0
            && [0, 2, 3, 8].contains(&(target >> 28))
            && (0x8_2000..0x200_0000).contains(&place)
            && place.is_multiple_of(if level + 1 == offsets.len() { size } else { 4 });
        good.then_some(())?;
    }
    Some(place)
}
