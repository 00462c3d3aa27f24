//! Raw cheats as each device prints them, for tests and benchmarks.

use crate::action_replay::{ActionReplayKey, KEY_CHANGE};
use crate::gameshark::{self, ADDRESS, INNER, OUTER, joined};
use alloc::{vec, vec::Vec};
use codebreaker::cb1;
use ps2cheat_engine::{Action, Line, Width, codes};

/// A device with its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printer {
    /// CodeBreaker 1 to 6.
    CodeBreaker1,
    /// CodeBreaker 7, with the common key.
    CodeBreaker7,
    /// Action Replay 1 or 2, with this key.
    ActionReplay(u32),
    /// GameShark 3, with a key from 1 to 4.
    GameShark3(u32),
    /// GameShark 5, which is key 4 after a checksum.
    GameShark5,
}

impl Printer {
    /// Every cipher that needs no key line.
    pub const ALL: [Self; 9] = [
        Self::CodeBreaker1,
        Self::CodeBreaker7,
        Self::ActionReplay(ActionReplayKey::FIRST.0),
        Self::ActionReplay(ActionReplayKey::COMMON.0),
        Self::GameShark3(1),
        Self::GameShark3(2),
        Self::GameShark3(3),
        Self::GameShark3(4),
        Self::GameShark5,
    ];

    /// One cheat. `None` if it has a code that the device lacks.
    pub fn print(self, raw: &[Line]) -> Option<Vec<Line>> {
        let line = |(first, second)| Line::new(first, second);
        Some(match self {
            Self::CodeBreaker1 => {
                raw.iter().map(|raw| line(cb1::encrypt_code(raw.first, raw.second))).collect()
            }
            Self::CodeBreaker7 => crate::encrypt_for_codebreaker(raw),
            Self::ActionReplay(key) => self
                .in_dialect(raw)?
                .into_iter()
                .map(|line| ActionReplayKey(key).encipher(line))
                .collect(),
            Self::GameShark3(key) => gameshark(&self.in_dialect(raw)?, key),
            Self::GameShark5 => {
                let lines = gameshark(&self.in_dialect(raw)?, 4);
                let checksum = u32::from(gameshark::checksum(&lines));
                [vec![Line::new(0x7600_0000 | checksum << 4, 0)], lines].concat()
            }
        })
    }

    fn in_dialect(self, raw: &[Line]) -> Option<Vec<Line>> {
        let is_action_replay = matches!(self, Self::ActionReplay(_));
        let mut lines = raw.to_vec();
        for code in codes(raw) {
            let at = code.lines.start;
            match (raw[at].first >> 28, code.action.ok()?) {
                (3, _) if is_action_replay => lines[at].first += 1 << 20,
                (_, Action::PointerStore { base, width, value, levels: 1, operands })
                    if width == Width::Half || width == Width::Word && is_action_replay =>
                {
                    let head = 0x6000_0000 | (width as u32) << 24 | base & 0x00FF_FFFF;
                    lines[at] = Line::new(head, base & 0x0100_0000);
                    lines[at + 1] = Line::new(operands[0].second, value);
                }
                (6..=8, _) => return None,
                _ => {}
            }
        }
        Some(lines)
    }
}

/// The line that gives an Action Replay `key`.
pub fn key_line(key: u32) -> Line {
    ActionReplayKey::FIRST.encipher(Line::new(KEY_CHANGE, key))
}

impl ActionReplayKey {
    /// Every method works on each byte alone, so each can be found by trial.
    fn encipher(self, raw: Line) -> Line {
        let mut line = Line::default();
        for byte in 0..=0xFF {
            let trial = byte * 0x0101_0101;
            let [first, second] = self.decipher([trial; 2]);
            for lane in [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000] {
                if (first ^ raw.first) & lane == 0 {
                    line.first |= trial & lane;
                }
                if (second ^ raw.second) & lane == 0 {
                    line.second |= trial & lane;
                }
            }
        }
        line
    }
}

fn gameshark(raw: &[Line], key: u32) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut is_operand = false;
    for &line in raw {
        lines.push(if is_operand { operand(line, key) } else { head(line, key) });
        is_operand = !is_operand && gameshark::has_operand(line);
    }
    lines
}

fn head(line: Line, key: u32) -> Line {
    let address = line.first & ADDRESS;
    let (address, value) = match key {
        1 => {
            let bits = scatter((address ^ INNER).into(), &gameshark::ADDRESS_BITS);
            (bits as u32 ^ OUTER << 8, line.second)
        }
        2 => {
            let mixed = joined(address ^ INNER << 8, line.second ^ INNER);
            let bits = scatter(mixed, &gameshark::CODE_BITS);
            ((bits >> 32) as u32 ^ OUTER << 1, bits as u32 ^ OUTER << 16)
        }
        _ => {
            let mixed = address ^ INNER << 4;
            let low = substitute(mixed) as u16;
            let low = if key == 3 { low.swap_bytes() } else { low };
            let hidden_value = substitute(line.second ^ INNER << 5) ^ OUTER << 9;
            let value = if key == 3 { line.second } else { hidden_value };
            ((mixed & !0xFFFF | u32::from(low)) ^ OUTER << 8, value)
        }
    };
    Line::new(line.first & 0xF000_0000 | key << 25 | address, value)
}

fn operand(line: Line, key: u32) -> Line {
    if key > 2 {
        let first = substitute(line.first ^ INNER << 16) ^ OUTER << 3;
        return Line::new(first, substitute(line.second ^ INNER << 5) ^ OUTER << 9);
    }
    let bits = scatter(joined(line.first ^ INNER << 3, line.second ^ INNER), &gameshark::LINE_BITS);
    Line::new((bits >> 32) as u32 ^ OUTER << 2, bits as u32 ^ OUTER << 13)
}

fn scatter(bits: u64, table: &[u8]) -> u64 {
    table.iter().enumerate().fold(0, |scattered, (from, to)| scattered | (bits >> from & 1) << to)
}

fn substitute(word: u32) -> u32 {
    u32::from_le_bytes(word.to_le_bytes().map(|byte| gameshark::BYTES[usize::from(byte)]))
}
