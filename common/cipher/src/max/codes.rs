//! Action Replay MAX's code types, as raw codes that do exactly the same.

use super::Translation;
use alloc::{vec, vec::Vec};
use ps2cheat_engine::guards::{Part, assemble};
use ps2cheat_engine::{Comparison, Line, Test, Width};

const ADDRESS: u32 = 0x01FF_FFFF;
/// The line that ends a block of guarded lines.
const END_OF_BLOCK: [u32; 2] = [0, 0x4000_0000];
const HOOK: u32 = 0xC4;
const WORD_EQUAL: u32 = 0x0C;

/// The error gives a line, and what in it cannot be translated.
pub fn to_raw(lines: &[[u32; 2]]) -> Result<Translation, (usize, &'static str)> {
    let mut parts = Vec::new();
    let mut assumption = None;
    let mut at = 0;
    while at < lines.len() {
        let (length, part) = part(lines, at).map_err(|what| (at, what))?;
        assumption = assumption.or(assumed_in(lines[at]));
        parts.push((at, part));
        at += length;
    }
    let raw = assemble(parts, lines.len()).map_err(|what| (0, what))?;
    Ok(Translation { lines: raw, is_folder: lines.is_empty(), assumption })
}

/// Descriptions of the device differ on two codes. We follow those of Datel's other devices that have
/// this layout.
fn assumed_in([first, value]: [u32; 2]) -> Option<&'static str> {
    const FILL: &str = "an Action Replay MAX fill is assumed to write once more than its count";
    match first >> 24 & 0xFE {
        0x00 if first != 0 && value > 0xFF => Some(FILL),
        0x02 if value > 0xFFFF => Some(FILL),
        0x42 if value > 0xFFFF => Some(
            "the offset of an Action Replay MAX halfword pointer is assumed to count halfwords",
        ),
        _ => None,
    }
}

/// `count` bytes or halfwords of one value. A copy goes up a byte at a time, so it repeats its start.
fn fill(address: u32, width: Width, value: u32, count: u32) -> [Line; 3] {
    [
        Line::store(address, width, value),
        Line::new(0x5000_0000 | address, (count - 1) * width.bytes()),
        Line::new(address + width.bytes(), 0),
    ]
}

/// The code at line `at`, and how many lines it has.
fn part(lines: &[[u32; 2]], at: usize) -> Result<(usize, Part), &'static str> {
    let [first, value] = lines[at];
    let address = first & ADDRESS;
    let size = first >> 25 & 3;
    let operation = first >> 27 & 7;
    let variant = first >> 30;
    let opcode = |word: u32| word >> 24 & 0xFE;
    let (low, high) = match size {
        0 => (value & 0xFF, value >> 8),
        1 => (value & 0xFFFF, value >> 16),
        _ => (value, 0),
    };
    let one = |raw: &[Line]| Ok((1, Part::Lines(raw.into())));
    let next = lines.get(at + 1);
    let width = [Width::Byte, Width::Half, Width::Word][size.min(2) as usize];
    match (operation, variant) {
        _ if lines[at] == END_OF_BLOCK => one(&[]),
        _ if first == 0 => Ok((2, series(value, *next.ok_or("a cut-off code")?)?)),
        // Master codes set up the device itself with a hook that has no address.
        _ if first == HOOK << 24 => one(&[]),
        _ if opcode(first) == HOOK => one(&[Line::new(0xF000_0000 | address, address + 3)]),
        _ if opcode(first) == WORD_EQUAL && next.is_some_and(|n| n[0] == HOOK << 24 | address) => {
            Ok((2, Part::Lines(vec![Line::new(0x9000_0000 | address, value)])))
        }
        _ if size == 3 => Err("a float or device code"),
        (0, 0) if high == 0 => one(&[Line::new(size << 28 | address, low)]),
        (0, 0) => one(&fill(address, width, low, high + 1)),
        (0, 1) => one(&Line::pointer_store(address, high * width.bytes(), width, low)),
        (0, 2) if size == 2 => one(&[Line::new(0x3040_0000, address), Line::new(value, 0)]),
        (0, 2) => one(&[Line::new(0x3000_0000 | size << 21 | low, address)]),
        (0, _) => Err("a device code"),
        (3 | 4, _) => Err("a signed test"),
        (_, 3) => Err("a test that stops all later cheats"),
        _ => {
            let comparison = match operation {
                1 => Comparison::Equal,
                2 => Comparison::Unequal,
                5 => Comparison::Less,
                6 => Comparison::Greater,
                _ => Comparison::And,
            };
            let test = Test { address, width, comparison, value: low };
            let block =
                || lines[at..].iter().take(1024).take_while(|l| **l != END_OF_BLOCK).count();
            let end = at + if variant == 2 { block() } else { 2 + variant as usize };
            Ok((1, Part::Guard { test, end }))
        }
    }
}

/// `00000000 8saaaaaa`, then the value, and its step, the count and the address's step.
fn series(head: u32, [value, steps]: [u32; 2]) -> Result<Part, &'static str> {
    let address = head & ADDRESS;
    let size = head >> 25 & 3;
    let step = steps >> 24;
    if head >> 27 != 0x10 || size == 3 {
        return Err("a special code");
    }
    if step >= 0x80 || steps & 0x8000 != 0 || steps >> 16 & 0xFF == 0 {
        return Err("a series that counts down or has no elements");
    }
    let (kind, value) = match size {
        2 => (0x4000_0000, value),
        1 => (0x8000_0000, 0x1000_0000 | value & 0xFFFF),
        _ => (0x8000_0000, value & 0xFF),
    };
    Ok(Part::Lines(vec![Line::new(kind | address, steps & 0x00FF_FFFF), Line::new(value, step)]))
}
