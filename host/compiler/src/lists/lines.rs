//! From the bytes of a text file to its lines.

use crate::ReadError;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding, UTF_8};
use std::borrow::Cow;

/// The longest line, in bytes.
pub const LINE_LIMIT: usize = 64 << 10;
/// Bytes of text that are decoded at a time.
const PIECE_LENGTH: usize = 16 << 10;

/// A line of the input, for messages. The default stands for a file that has no lines.
#[derive(Clone, Copy, Default)]
pub struct SourceLine<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// UTF-8, UTF-16 with a byte-order mark, or else the older encoding that suits the text.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = unmarked_encoding(bytes);
    if encoding == UTF_8 {
        return encoding.decode(bytes).0;
    }
    // In one piece it would take memory for the worst case, which is three times as much.
    let mut decoder = encoding.new_decoder();
    let mut text = String::with_capacity(bytes.len() + PIECE_LENGTH);
    let mut piece = String::with_capacity(PIECE_LENGTH);
    let mut rest = bytes;
    loop {
        let (result, length, _) = decoder.decode_to_string(rest, &mut piece, true);
        text.push_str(&piece);
        if result == CoderResult::InputEmpty {
            return text.into();
        }
        piece.clear();
        rest = &rest[length..];
    }
}

/// The encoding of text, unless a byte-order mark names another.
pub fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Most lines are codes, which would only take time.
    let mut rest = bytes;
    while let (ascii, after @ [_, ..]) = rest.split_at(Encoding::ascii_valid_up_to(rest)) {
        let start = memchr::memrchr(b'\n', ascii).map_or(0, |at| at + 1);
        let end = memchr::memchr(b'\n', after).map_or(rest.len(), |at| ascii.len() + at + 1);
        detector.feed(&rest[start..end], false);
        rest = &rest[end..];
    }
    detector.feed(&[], true);
    detector.guess(None, Utf8Detection::Deny)
}

pub fn check_lengths(text: &str) -> Result<(), ReadError> {
    let mut start = 0;
    while let Some(window) = text.as_bytes().get(start..=start + LINE_LIMIT) {
        let Some(end) = memchr::memrchr2(b'\n', b'\r', window) else {
            let line = TextLines::new(&text[..start]).count() + 1;
            return Err(ReadError::LongLine { line, limit: LINE_LIMIT });
        };
        start += end + 1;
    }
    Ok(())
}

/// Joined files leave byte-order marks in the middle, and DOS ends files with Ctrl-Z.
pub fn trim(line: &str) -> &str {
    match line.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => line,
        _ => line.trim_matches(|c: char| {
            c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\x1A' | '\0')
        }),
    }
}

/// Trimmed and numbered lines, which end in LF, CRLF or CR.
#[derive(Clone)]
pub struct TextLines<'a> {
    pub rest: &'a str,
    /// How many have been read.
    pub number: usize,
}

impl<'a> TextLines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0 }
    }
}

impl<'a> Iterator for TextLines<'a> {
    type Item = SourceLine<'a>;

    fn next(&mut self) -> Option<SourceLine<'a>> {
        let bytes = self.rest.as_bytes();
        if bytes.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
        let ending = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        let text = trim(&self.rest[..end]);
        self.rest = self.rest.get(end + ending..).unwrap_or_default();
        self.number += 1;
        Some(SourceLine { number: self.number, text })
    }
}
