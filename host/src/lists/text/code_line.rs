//! Code lines: whole, with references, or broken.

use crate::lists::diagnostic::Problem;
use crate::lists::draft::{NamedReference, Template};
use ps2cheat_engine::{Line, Placement, Word};

/// Reads a code line. Anything after its two words is a comment. `None` means that the line is
/// not meant as code.
pub fn parse(line: &str) -> Option<Result<Template<'_>, Problem>> {
    let mut words = line.split_whitespace().map(without_comment);
    let left = words.next()?;
    if left.len() == 16
        && let Some((first, second)) = left.split_at_checked(8)
        && let (Some(first), Some(second)) = (hex(first), hex(second))
    {
        return Some(Ok(Template { line: Line::new(first, second), references: Vec::new() }));
    }
    let right = words.next()?;
    match (field(left, Word::First), field(right, Word::Second)) {
        (Some(first), Some(second)) => Some(Ok(Template {
            line: Line::new(first.0, second.0),
            references: first.1.into_iter().chain(second.1).collect(),
        })),
        (first, second) => {
            let broken = (first.is_some() || is_code_like(left))
                && (second.is_some() || is_code_like(right));
            broken.then(|| {
                Err(Problem {
                    reason: format!("\"{left} {right}\" is not a whole code line"),
                    advice: "a code line is two words of eight hex digits",
                })
            })
        }
    }
}

/// One to eight hex digits and nothing else.
pub fn hex(digits: &str) -> Option<u32> {
    let push = |value: u32, byte: u8| Some(value << 4 | char::from(byte).to_digit(16)?);
    digits.bytes().try_fold(0, push).filter(|_| (1..=8).contains(&digits.len()))
}

fn without_comment(word: &str) -> &str {
    let end = word.bytes().position(|byte| matches!(byte, b'/' | b'#' | b';'));
    match end {
        Some(end) if !word[..end].contains('$') => &word[..end],
        _ => word.split("//").next().unwrap_or(word),
    }
}

/// Eight digits, or `$Name` after a prefix that is left-aligned in the word.
fn field(text: &str, word: Word) -> Option<(u32, Option<NamedReference<'_>>)> {
    if text.len() == 8
        && let Some(value) = hex(text)
    {
        return Some((value, None));
    }
    let (prefix, name) = text.split_once('$').filter(|(_, name)| !name.is_empty())?;
    let value = match prefix.len() {
        0 => 0,
        digits @ 1..8 => hex(prefix)? << (4 * (8 - digits)),
        _ => return None,
    };
    Some((value, Some(NamedReference { word, name, placement: Placement::LowBytes })))
}

/// Seven to nine characters, at most one of which is neither a digit nor a placeholder.
fn is_code_like(word: &str) -> bool {
    let strays = word.chars().filter(|&c| !c.is_ascii_hexdigit() && !"?xX".contains(c)).count();
    (7..=9).contains(&word.chars().count()) && strays <= 1
}
