//! The code types that Action Replay 1 and 2 and GameShark write otherwise than raw codes do.

use alloc::vec::Vec;
use ps2cheat_engine::{Line, Width, codes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    ActionReplay,
    GameShark,
}

/// One step of the operation in a type 3 line, which Action Replay counts from 1.
const OPERATION: u32 = 1 << 20;

/// Rewrites deciphered lines as raw ones. `None` if one has no sure meaning on its device.
pub fn to_raw(dialect: Dialect, mut lines: Vec<Option<Line>>) -> Option<Vec<Option<Line>>> {
    let places: Vec<_> = (0..lines.len()).filter(|&place| lines[place].is_some()).collect();
    let mut rest = &places[..];
    while let Some(&place) = rest.first() {
        let mut head = lines[place]?;
        let next = rest.get(1).copied();
        let length = match (head.first >> 28, dialect) {
            (3, Dialect::ActionReplay) if head.first & (0xF * OPERATION) == 0 => return None,
            (3, Dialect::ActionReplay) => {
                head.first -= OPERATION;
                lines[place] = Some(head);
                length_of(head)
            }
            (6, _) => {
                let [head, operand] = pointer(dialect, head, lines[next?]?)?;
                lines[place] = Some(head);
                lines[next?] = Some(operand);
                2
            }
            // A master code: `8……… address`, then the word that the game has there.
            (8, Dialect::ActionReplay) if head.second >> 28 == 0 => {
                let word = lines[next?].take()?.first;
                lines[place] = Some(Line::new(0x9000_0000 | head.second, word));
                2
            }
            // GameShark's is a test that is made while master codes are installed.
            (8, _) => return None,
            _ => length_of(head),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    Some(lines)
}

/// Lines in the code that starts with `head`, which is no pointer code.
fn length_of(head: Line) -> usize {
    codes(&[head, Line::default()]).next().map_or(1, |code| code.lines.end)
}

/// `6zaaaaaa llllllll`, `oooooooo vvvvvvvv`: stores `v` at `o` from the pointer at `a + l`.
fn pointer(dialect: Dialect, head: Line, operand: Line) -> Option<[Line; 2]> {
    let width = match (head.first >> 24 & 0xF, dialect) {
        (1, _) | (0, Dialect::GameShark) => Width::Half,
        (2, _) => Width::Word,
        // Descriptions of Action Replay disagree on whether size 0 is a byte.
        _ => return None,
    };
    let base = (head.first & 0x00FF_FFFF).checked_add(head.second)?;
    (base >> 28 == 0).then_some(Line::pointer_store(base, operand.first, width, operand.second))
}
