//! Translating codes one by one, when tests count the lines that follow them.

use ps2cheat_engine::{Comparison, Line, Test, Width};

/// What one code becomes.
pub enum Part {
    Lines(Vec<Line>),
    /// A test that guards the codes before source line `end`. A word can only be tested for equality.
    Guard {
        test: Test,
        end: usize,
    },
}

/// Joins `parts`, each with the source line that it starts at, out of `length` source lines.
pub fn assemble(parts: Vec<(usize, Part)>, length: usize) -> Result<Vec<Line>, &'static str> {
    // Built from the end, so that a test can count the lines that it guards.
    let mut reversed = Vec::new();
    let mut lines_from = vec![None; length];
    for (start, part) in parts.into_iter().rev() {
        match part {
            Part::Lines(lines) => reversed.extend(lines.into_iter().rev()),
            Part::Guard { test, end } => {
                let after = lines_from.get(end).map_or(Some(0), |&known| known);
                let after = after.ok_or("a test that ends inside a code")?;
                for half in halves(test).into_iter().rev() {
                    let count = u8::try_from(reversed.len() - after)
                        .or(Err("a test over more than 255 lines"))?;
                    reversed.extend((count > 0).then(|| line(half, count)));
                }
            }
        }
        lines_from[start] = Some(reversed.len());
    }
    reversed.reverse();
    Ok(reversed)
}

fn halves(test: Test) -> Vec<Test> {
    let half =
        |offset, value| Test { address: test.address + offset, width: Width::Half, value, ..test };
    match (test.width, test.comparison) {
        (Width::Word, Comparison::Equal) => {
            vec![half(0, test.value & 0xFFFF), half(2, test.value >> 16)]
        }
        _ => vec![test],
    }
}

/// The type E line, which every engine reads alike.
fn line(test: Test, count: u8) -> Line {
    let head = 0xE000_0000 | u32::from(test.width == Width::Byte) << 24 | u32::from(count) << 16;
    Line::new(head | test.value, (test.comparison as u32) << 28 | test.address)
}
