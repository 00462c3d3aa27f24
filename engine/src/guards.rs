//! Translating codes one by one, when tests count the lines that follow them.

use crate::{Comparison, Line, Test, Width};
use alloc::{vec, vec::Vec};

/// What one code becomes.
pub enum Part {
    /// These lines.
    Lines(Vec<Line>),
    /// A test that guards the codes before source line `end`.
    Guard {
        /// It may be of a word, or of a halfword at an odd address.
        test: Test,
        /// The first source line that it does not guard.
        end: usize,
    },
}

/// What a test that lines can express skips when it fails.
#[derive(Clone, Copy)]
enum Skips {
    Everything,
    NextTest,
}

/// Joins `parts`, each with the source line that it starts at, out of `length` source lines. The error
/// names what lines cannot express.
pub fn assemble(parts: Vec<(usize, Part)>, length: usize) -> Result<Vec<Line>, &'static str> {
    Ok(assemble_traced(parts, length)?.into_iter().map(|(_, line)| line).collect())
}

/// As [`assemble`], and each line comes with the source line that its part starts at.
pub fn assemble_traced(
    parts: Vec<(usize, Part)>,
    length: usize,
) -> Result<Vec<(usize, Line)>, &'static str> {
    // Built from the end, so that a test can count the lines that it guards.
    let mut reversed = Vec::new();
    let mut lines_from = vec![None; length];
    for (start, part) in parts.into_iter().rev() {
        match part {
            Part::Lines(lines) => {
                reversed.extend(lines.into_iter().rev().map(|line| (start, line)))
            }
            Part::Guard { test, end } => {
                let after = lines_from.get(end).map_or(Some(0), |&known| known);
                let after = after.ok_or("a test that ends inside a code")?;
                let tests = if reversed.len() > after { split(test) } else { Vec::new() };
                for (test, skips) in tests.into_iter().rev() {
                    let count = match skips {
                        Skips::Everything => reversed.len() - after,
                        Skips::NextTest => 1,
                    };
                    let count = u8::try_from(count).or(Err("a test over more than 255 lines"))?;
                    reversed.push((start, line(test, count)));
                }
            }
        }
        lines_from[start] = Some(reversed.len());
    }
    reversed.reverse();
    Ok(reversed)
}

/// A test as tests of its halves, if no line can express it whole. One that is skipped holds, so a
/// test that skips only the next makes an "or".
fn split(test: Test) -> Vec<(Test, Skips)> {
    use Comparison::*;
    use Skips::*;
    let width = match test.width {
        Width::Word => Width::Half,
        Width::Half if test.address % 2 == 1 => Width::Byte,
        _ => return vec![(test, Everything)],
    };
    let low_value = test.value & width.mask();
    let high_value = test.value >> (8 * width.bytes());
    let low = |comparison| Test { width, comparison, value: low_value, ..test };
    let high_address = test.address + width.bytes();
    let high_of = |comparison, value| Test { address: high_address, width, comparison, value };
    let high = |comparison| high_of(comparison, high_value);
    match test.comparison {
        both @ (Equal | Nand | Nor) => vec![(low(both), Everything), (high(both), Everything)],
        Unequal => vec![(low(Equal), NextTest), (high(Unequal), Everything)],
        And => vec![(low(Nand), NextTest), (high(And), Everything)],
        Or => vec![(low(Nor), NextTest), (high(Or), Everything)],
        order @ (Less | Greater) => {
            let bound = if order == Less { high_value + 1 } else { high_value.wrapping_sub(1) };
            let mut tests = vec![(high(Equal), NextTest), (low(order), Everything)];
            if bound <= width.mask() {
                tests.insert(0, (high_of(order, bound), Everything));
            }
            tests
        }
    }
}

/// The type E line, which every engine reads alike.
fn line(test: Test, count: u8) -> Line {
    let head = 0xE000_0000 | u32::from(test.width == Width::Byte) << 24 | u32::from(count) << 16;
    Line::new(head | test.value, (test.comparison as u32) << 28 | test.address)
}
