//! What a line of text is, as far as that shows without its neighbours.

use super::code_line;
use crate::lists::diagnostic::Problem;
use crate::lists::draft::{Source, Template};

#[derive(Clone)]
pub enum Token<'a> {
    /// A title in quotes.
    Game(&'a str),
    /// A code line, or something meant as one.
    Code(Result<Template<'a>, Problem>),
    /// A title, a map's header or a map's entry, less any trailing comment.
    Text { text: &'a str, after_blank: bool },
}

/// The lines of `text` that are neither blank nor comments.
pub fn tokens(text: &str) -> impl Iterator<Item = (Source<'_>, Token<'_>)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let mut blank_seen = false;
    lines.zip(1..).filter_map(move |(line, number)| {
        // Joined files leave byte-order marks in the middle, and DOS ends files with Ctrl-Z.
        let text = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}' || c == '\x1A');
        blank_seen |= text.is_empty();
        if text.is_empty() || is_comment(text) {
            return None;
        }
        Some((Source { number, text }, classify(text, std::mem::take(&mut blank_seen))))
    })
}

/// `#1 Driver` is a title, but `#20123456 00000001` is a code that was switched off.
fn is_comment(line: &str) -> bool {
    let is_title = |rest: &str| {
        rest.starts_with(|c: char| c.is_ascii_digit()) && code_line::parse(rest).is_none()
    };
    line.starts_with("//") || line.strip_prefix('#').is_some_and(|rest| !is_title(rest))
}

fn classify(line: &str, after_blank: bool) -> Token<'_> {
    if let Some(content) = code_line::parse(line) {
        return Token::Code(content);
    }
    if let Some(title) = enclosed(line, '"', '"') {
        return Token::Game(title.trim());
    }
    let comment = line.match_indices("//").find(|&(at, _)| line[..at].ends_with([' ', '\t']));
    Token::Text { text: comment.map_or(line, |(at, _)| line[..at].trim_end()), after_blank }
}

/// What stands between `open` and `close`, if nothing but a comment follows.
fn enclosed(line: &str, open: char, close: char) -> Option<&str> {
    let rest = line.strip_prefix(open)?;
    rest.match_indices(close).map(|(at, _)| at).find_map(|at| {
        let after = rest[at + 1..].trim_start();
        (after.is_empty() || after.starts_with("//") || after.starts_with('#')).then(|| &rest[..at])
    })
}

/// The name in a line such as `[Car]`: its first word.
pub fn map_name(line: &str) -> Option<&str> {
    enclosed(line, '[', ']')?.split_whitespace().next()
}

/// A line such as `84=Stinger`.
#[derive(Clone, Copy)]
pub struct EntryLine<'a> {
    pub value: u32,
    pub label: &'a str,
    hyphenated: bool,
}

impl<'a> EntryLine<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (digits, label) = line.split_once([':', '=', '-'])?;
        let hyphenated = line[digits.len()..].starts_with('-')
            && !digits.ends_with(char::is_whitespace)
            && !label.starts_with(char::is_whitespace);
        Some(Self { value: code_line::hex(digits.trim_end())?, label: label.trim(), hyphenated })
    }

    /// Whether it could as well be a heading such as `2-Player Codes`.
    pub fn reads_as_words(&self) -> bool {
        self.hyphenated
    }
}
