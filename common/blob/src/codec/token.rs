//! The pieces that text is coded in.

use super::coder::Coder;
use super::contexts::{SPELLING, WORD_END};
use alloc::{string::String, vec::Vec};

/// A token is the end of a text, a word's number from 1, or a numeral with its count of digits.
pub const END: u32 = 0;
pub const NUMERAL_FLAG: u32 = 1 << 31;
pub const NONE: u32 = u32::MAX;
const MOST_DIGITS: usize = 7;

#[inline]
pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'\'' || !byte.is_ascii()
}

/// The words of `text` and the runs between them, less any single space between two words.
pub fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let kind = is_word(*text.as_bytes().first()?);
        let length = text.bytes().position(|byte| is_word(byte) != kind).unwrap_or(text.len());
        let piece = &text[..length];
        let spaced = matches!(text.as_bytes()[length..], [b' ', next, ..] if is_word(next));
        text = &text[length + usize::from(spaced)..];
        Some(piece)
    })
}

pub fn number_token(piece: &str) -> Option<u32> {
    let digit = |sum: u32, byte: u8| Some(sum * 10 + char::from(byte).to_digit(10)?);
    let value = (piece.len() <= MOST_DIGITS).then(|| piece.bytes().try_fold(0, digit))??;
    Some(numeral(piece.len() as u32, value))
}

pub fn numeral(digits: u32, value: u32) -> u32 {
    NUMERAL_FLAG | (digits & 7) << 24 | value & 0xFF_FFFF
}

/// The numeral after `token`, if that is one.
#[inline]
pub fn successor(token: u32) -> u32 {
    const NINES: [u32; 8] = [0, 9, 99, 999, 9999, 99999, 999_999, 9_999_999];
    if token & NUMERAL_FLAG == 0 || token == NONE {
        return NONE;
    }
    token + 1 + (u32::from(token & 0xFF_FFFF == NINES[(token >> 24 & 7) as usize]) << 24)
}

/// Adds the digits of the numeral `token` to `text`.
#[inline]
pub fn push_numeral(text: &mut String, token: u32) {
    let mut digits = [0; MOST_DIGITS];
    let mut value = token & 0xFF_FFFF;
    let digits = &mut digits[..(token >> 24 & 7) as usize];
    for digit in digits.iter_mut() {
        *digit = (value % 10) as u8;
        value /= 10;
    }
    for digit in digits.iter().rev() {
        text.push(char::from(b'0' | digit & 15));
    }
}

/// A word's bytes, each in the light of the one before.
pub fn spell<C: Coder>(coder: &mut C, given: &[u8], budget: usize) -> Option<Vec<u8>> {
    let mut word = Vec::with_capacity(16);
    let mut class = 0;
    while word.len() < budget {
        let next = given.get(word.len()).copied().unwrap_or(0);
        let byte = coder.tree(SPELLING + 256 * class, 8, next.into()) as u8;
        word.push(byte);
        class = match byte {
            b'A'..=b'Z' if word.len() > 1 => 27,
            b'A'..=b'Z' | b'a'..=b'z' => usize::from(byte & 31),
            b'0'..=b'9' => 28,
            0x80.. => 29,
            b'\'' => 30,
            _ => 31,
        };
        if coder.bit(WORD_END + 8 * class + (word.len() - 1).min(7), word.len() == given.len()) {
            return Some(word);
        }
    }
    None
}
