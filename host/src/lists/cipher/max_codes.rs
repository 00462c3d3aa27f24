//! Action Replay MAX's code types, as raw codes that do exactly the same.

use ps2cheat_engine::Line;

const ADDRESS: u32 = 0x01FF_FFFF;
/// The line that ends a block of guarded lines.
const END_OF_BLOCK: [u32; 2] = [0, 0x4000_0000];
const HOOK: u32 = 0xC4;
const WORD_EQUAL: u32 = 0x0C;

/// One code: raw lines, or a test that guards the codes up to MAX line `end`.
enum Part {
    Lines(Vec<Line>),
    /// Halfword or byte tests, with a count of zero, all of which must pass.
    Tests {
        tests: Vec<Line>,
        end: usize,
    },
}

/// The error names what cannot be translated.
pub fn to_raw(lines: &[[u32; 2]]) -> Result<Vec<Line>, &'static str> {
    // Built from the end, so that a test can count the raw lines that it guards.
    let mut parts = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let (length, part) = part(lines, at)?;
        parts.push((at, part));
        at += length;
    }
    let mut reversed = Vec::new();
    let mut raw_after = vec![None; lines.len() + 1];
    raw_after[lines.len()] = Some(0);
    for (at, part) in parts.into_iter().rev() {
        match part {
            Part::Lines(raw) => reversed.extend(raw.into_iter().rev()),
            Part::Tests { tests, end } => {
                let after = raw_after[end.min(lines.len())].ok_or("test that splits a code")?;
                for test in tests.into_iter().rev() {
                    match u8::try_from(reversed.len() - after).or(Err("test over so many lines"))? {
                        0 => {}
                        count => reversed
                            .push(Line { first: test.first | u32::from(count) << 16, ..test }),
                    }
                }
            }
        }
        raw_after[at] = Some(reversed.len());
    }
    reversed.reverse();
    Ok(reversed)
}

/// The code at line `at`, and how many lines it has.
fn part(lines: &[[u32; 2]], at: usize) -> Result<(usize, Part), &'static str> {
    let [first, value] = lines[at];
    let (address, size, operation, variant) =
        (first & ADDRESS, first >> 25 & 3, first >> 27 & 7, first >> 30);
    let opcode = |word: u32| word >> 24 & 0xFE;
    let (low, high) = match size {
        0 => (value & 0xFF, value >> 8),
        1 => (value & 0xFFFF, value >> 16),
        _ => (value, 0),
    };
    let one = |raw: &[Line]| Ok((1, Part::Lines(raw.into())));
    let next = lines.get(at + 1);
    match (operation, variant) {
        _ if lines[at] == END_OF_BLOCK => one(&[]),
        _ if first == 0 => Ok((2, series(value, *next.ok_or("cut-off code")?)?)),
        _ if opcode(first) == HOOK => one(&[Line::new(0xF000_0000 | address, address + 3)]),
        _ if opcode(first) == WORD_EQUAL && next.is_some_and(|n| n[0] == HOOK << 24 | address) => {
            Ok((2, Part::Lines(vec![Line::new(0x9000_0000 | address, value)])))
        }
        _ if size == 3 => Err("float or device code"),
        (0, 0) if high == 0 => one(&[Line::new(size << 28 | address, low)]),
        (0, 0) => Err("fill, whose length converters disagree on,"),
        (0, 1) if size == 1 && high != 0 => Err("halfword offset, which converters disagree on,"),
        (0, 1) => one(&[Line::new(0x6000_0000 | address, low), Line::new(size << 16 | 1, high)]),
        (0, 2) if size == 2 => one(&[Line::new(0x3040_0000, address), Line::new(value, 0)]),
        (0, 2) => one(&[Line::new(0x3000_0000 | size << 21 | low, address)]),
        (0, _) => Err("device code"),
        (3 | 4, _) => Err("signed test"),
        (_, 3) => Err("test that stops all later cheats"),
        _ => {
            let comparison = [0, 0, 1, 0, 0, 2, 3, 5][operation as usize] << 28;
            let test = |byte: bool, address: u32, value: u32| {
                Line::new(0xE000_0000 | u32::from(byte) << 24 | value, comparison | address)
            };
            let tests = match size {
                2 if operation != 1 => return Err("32-bit test other than equality"),
                2 => vec![
                    test(false, address, value & 0xFFFF),
                    test(false, address + 2, value >> 16),
                ],
                _ => vec![test(size == 0, address, low)],
            };
            let block =
                || lines[at..].iter().take(1024).take_while(|l| **l != END_OF_BLOCK).count();
            let end = at + if variant == 2 { block() } else { 2 + variant as usize };
            Ok((1, Part::Tests { tests, end }))
        }
    }
}

/// `00000000 8saaaaaa`, then the value, and its step, the count and the address's step.
fn series(head: u32, [value, steps]: [u32; 2]) -> Result<Part, &'static str> {
    let (address, size, step) = (head & ADDRESS, head >> 25 & 3, steps >> 24);
    if head >> 27 != 0x10 || size == 3 {
        return Err("special code");
    }
    if step >= 0x80 || steps & 0x8000 != 0 || steps >> 16 & 0xFF == 0 {
        return Err("series that counts down or has no elements");
    }
    let (kind, value) = match size {
        2 => (0x4000_0000, value),
        1 => (0x8000_0000, 0x1000_0000 | value & 0xFFFF),
        _ => (0x8000_0000, value & 0xFF),
    };
    Ok(Part::Lines(vec![Line::new(kind | address, steps & 0x00FF_FFFF), Line::new(value, step)]))
}
