//! Codes among other text, and what is left of a code that was damaged.

use crate::lists::hex::hex;
use ps2cheat_engine::WRITABLE;
use std::ops::Range;

/// The fewest digits that two damaged words are taken to keep.
const RESIDUE: usize = 11;
/// Characters that may stand between them.
const GAP: usize = 3;

/// Where in `text` a whole code stands apart from the words around it.
pub fn find_code(text: &str) -> Option<Range<usize>> {
    let is_word = |run: &Range<usize>| {
        let digits = &text[run.clone()];
        let is_apart = !text[..run.start].ends_with(char::is_alphanumeric)
            && !text[run.end..].starts_with(char::is_alphanumeric);
        is_apart && digits.len() == 8 && !digits.contains(['O', 'o', 'I', 'l'])
    };
    let runs = runs(text);
    let pair = runs.windows(2).find(|pair| {
        let gap = &text[pair[0].end..pair[1].start];
        is_word(&pair[0])
            && is_word(&pair[1])
            && hex(&text[pair[0].clone()]).is_some()
            && gap.trim().is_empty()
    })?;
    Some(pair[0].start..pair[1].end)
}

/// Whether a line that is no code was meant as one. As a title it would split its cheat, and each part
/// would run alone.
pub fn is_damaged(text: &str) -> bool {
    // Markup that we do not know may stand anywhere in it.
    let outside = text.split(['<', '>', '[', ']']).step_by(2);
    has_residue(text) || text.contains(['<', '[']) && has_residue(&outside.collect::<String>())
}

/// Whether a line starts as a code does, and goes on in words, as `201000C4 nop` does.
pub fn has_word_for_value(text: &str) -> bool {
    let Some((first, rest)) = text.split_once([' ', '\t']) else { return false };
    let Some(word) = hex(first).filter(|_| first.len() == 8) else { return false };
    let rest = rest.trim_start();
    // `10500000 Points` is a title.
    let is_amount = first.parse::<u32>().is_ok_and(|amount| amount % 100 == 0)
        && rest.starts_with(char::is_uppercase);
    matches!(word >> 28, 0..=2 | 0xD)
        && WRITABLE.contains(&(word & 0x0FFF_FFFF))
        && rest.starts_with(char::is_alphanumeric)
        && !is_amount
}

/// Whether all that looks like a code in a line stands in parentheses after a title.
pub fn quotes_digits(text: &str) -> bool {
    let Some((title, rest)) = text.split_once('(') else { return false };
    let Some((inside, after)) = rest.rsplit_once(')') else { return false };
    inside.bytes().filter(u8::is_ascii_digit).count() >= 6
        && title.contains(char::is_alphabetic)
        && is_damaged(inside)
        && find_code(inside).is_none_or(|code| code.len() < inside.trim().len())
        && !is_damaged(title)
        && !is_damaged(after)
}

/// The first letter that keeps a line from being a code, and the digit that it looks like.
pub fn look_alike(text: &str) -> Option<(char, char)> {
    const LETTERS: &str = "OoОоΟIlіSАВСЕасе";
    const DIGITS: &str = "000001115ABCEACE";
    let digit = |letter| LETTERS.chars().zip(DIGITS.chars()).find(|pair| pair.0 == letter);
    let mut words = text.split_whitespace();
    let words = [words.next()?, words.next()?];
    let is_word = |word: &str| {
        word.chars().count() == 8
            && word.chars().all(|c| c.is_ascii_hexdigit() || digit(c).is_some())
    };
    let is_code = words.into_iter().all(is_word) && text.contains(|c: char| c.is_ascii_digit());
    text.chars().find_map(digit).filter(|pair| is_code && words.concat().contains(pair.0))
}

fn has_residue(text: &str) -> bool {
    let runs = runs(text);
    let digits = |run: &Range<usize>| &text[run.clone()];
    let is_near = |one: &Range<usize>, other: &Range<usize>| {
        let gap = &text[one.end..other.start];
        // `00002710 = 10000` is an entry of a table.
        gap.trim().len() <= GAP && (!gap.contains('=') || one.len().min(other.len()) >= 8)
    };
    runs.chunk_by(is_near).any(|near| {
        let length: usize = near.iter().map(Range::len).sum();
        let all = &text[near[0].start..near[near.len() - 1].end];
        let is_alone = !text.replacen(all, "", 1).contains(char::is_alphanumeric);
        let is_telling = near.iter().any(|run| is_codelike(digits(run)));
        if !is_alone {
            return is_telling && length >= RESIDUE
                || near.iter().filter(|run| run.len() >= 8).count() > 1;
        }
        // `EF2000`, `x1000000` and `999,999,999,999` are titles.
        let is_word =
            length >= 8 && !all.starts_with(['x', 'X']) || length >= 6 && all.starts_with("00");
        let has_word = near.len() > 1 && near.iter().any(|run| run.len() >= 8);
        let is_scattered =
            length >= RESIDUE + 3 && !all.contains(',') && all.contains(char::is_numeric);
        is_telling && is_word || has_word || is_scattered
    })
}

/// Whether digits are a word of a code, or most of one, and not an amount such as 9999999 or 5000000.
fn is_codelike(digits: &str) -> bool {
    let is_decimal = !digits.starts_with('0') && digits.bytes().all(|digit| digit.is_ascii_digit());
    let is_amount = digits.bytes().all(|digit| digit == b'9')
        || is_decimal && digits.len() != 8 && digits.len() < RESIDUE;
    let is_capitals =
        digits.len() >= 8 && digits.bytes().filter(|d| (b'A'..=b'F').contains(d)).count() >= 6;
    digits.len() >= 6 && !is_amount && (is_capitals || digits.contains(char::is_numeric))
}

/// Whether `byte` is a hex digit, a blank, or a letter that gets typed for a digit.
pub const fn may_be_digit(byte: u8) -> bool {
    byte.is_ascii_hexdigit()
        || matches!(byte, b'?' | b'x'..=b'z' | b'X'..=b'Z' | b'O' | b'o' | b'I' | b'l')
}

/// The runs of such bytes.
fn runs(text: &str) -> Vec<Range<usize>> {
    let is_digit = |&byte: &u8| may_be_digit(byte);
    let mut runs = Vec::new();
    let mut start = 0;
    for chunk in text.as_bytes().chunk_by(|one, other| is_digit(one) == is_digit(other)) {
        let end = start + chunk.len();
        let is_in_word = text.as_bytes()[..start].last().is_some_and(u8::is_ascii_alphabetic)
            || text.as_bytes().get(end).is_some_and(u8::is_ascii_alphabetic);
        let is_wordy = is_in_word || chunk.iter().any(u8::is_ascii_lowercase);
        let is_text = is_wordy && chunk.len() < 8 && !chunk.iter().any(u8::is_ascii_digit);
        if is_digit(&chunk[0]) && !is_text {
            runs.push(start..end);
        }
        start = end;
    }
    runs
}
