//! What a line of text is, as far as that shows without its neighbours.

use super::directive::Directive;
use super::map::{header, is_range, table_row};
use super::{code_line, pasted};
use crate::lists::draft::Content;
use crate::lists::lines::{SourceLine, TextLines};
use crate::lists::naming::HeaderField;
use ps2cheat_engine::Line;
use std::borrow::Cow;

pub enum Token<'a> {
    Blank,
    /// What follows the comment's mark.
    Comment(&'a str),
    Directive(Result<Directive<'a>, String>),
    /// A title in quotes.
    Game(&'a str),
    /// A code line, or something meant as one.
    Code(Content<'a>),
    /// A title, a map's header or a map's entry, less any trailing comment and any markup.
    Text(Cow<'a, str>),
    /// A title that Markdown marks.
    Heading(String),
    /// Text, and then a code.
    TitledCode(String, Content<'a>),
    /// A number and a title, and then a code.
    Row(String, Content<'a>),
    /// What is left of a code line, unless it is a row of a table.
    Damaged(Cow<'a, str>),
    /// The name in a line such as `by Somebody`.
    Credit(String),
    Field(HeaderField),
    /// A game's title, unless a code follows it.
    LikelyGame {
        title: String,
        written: String,
    },
}

#[derive(Clone)]
pub struct Tokens<'a> {
    pub lines: TextLines<'a>,
    in_block_comment: bool,
    /// How many bytes follow the last `*/`. A `/*` among them starts no comment.
    after_last_block: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let last_end = memchr::memmem::find_iter(text.as_bytes(), "*/").last();
        let after_last_block = last_end.map_or(usize::MAX, |end| text.len() - end);
        Self { lines: TextLines::new(text), in_block_comment: false, after_last_block }
    }

    /// Takes the next line if it is a clean code and nothing else. Half of all lines are, and this is
    /// the short way for them.
    #[inline]
    pub fn next_clean_code(&mut self) -> Option<(SourceLine<'a>, Line)> {
        let (text, after) = self.lines.rest.split_at_checked(code_line::CLEAN_LENGTH)?;
        let rest = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n"))?;
        if self.in_block_comment {
            return None;
        }
        let line = code_line::clean(text)?;
        self.lines = TextLines { rest, number: self.lines.number + 1 };
        Some((SourceLine { number: self.lines.number, text }, line))
    }

    /// Whether the lines to come are the body of a map. `[code]` is then its header and not a forum's tag,
    /// unless a closing tag follows them.
    fn has_map_ahead(&self) -> bool {
        let texts = self.lines.clone().map(|line| line.text);
        let is_entry = |text: &str| text.starts_with("//@entry ");
        let mut texts =
            texts.filter(|text| is_entry(text) || !text.is_empty() && !text.starts_with("//"));
        let is_body = |text: &str| {
            is_entry(text) || !text.contains("[/") && (is_range(text) || table_row(text).is_some())
        };
        texts.next().is_some_and(is_body)
            && texts.clone().next().and_then(code_line::clean).is_none()
            && !texts.find(|text| !is_body(text)).is_some_and(|text| text.contains("[/"))
    }

    /// The tokens to come that give a list its structure.
    pub fn ahead(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        self.clone().map(|(_, token)| token).filter(|token| match token {
            Token::Blank | Token::Comment(_) | Token::Credit(_) | Token::Directive(Err(_)) => false,
            Token::Directive(Ok(directive)) => !directive.describes_entry(),
            _ => true,
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (SourceLine<'a>, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let source = self.lines.next()?;
        let closes_later = self.lines.rest.len() >= self.after_last_block;
        let mut text = source.text;
        while self.in_block_comment
            || text.starts_with("/*") && (closes_later || text.contains("*/"))
        {
            let after = text.split_once("*/").map(|(_, after)| after.trim_start());
            self.in_block_comment = after.is_none();
            match after.filter(|after| after.contains(char::is_alphanumeric)) {
                Some(after) => text = after,
                None => return Some((source, Token::Comment(text.trim_matches(['/', '*', ' '])))),
            }
        }
        let token = match classify(text) {
            Token::Comment("") if header(text).is_some() && self.has_map_ahead() => {
                Token::Text(text.into())
            }
            // A map's name may hold a serial, or many digits.
            Token::Field(_) | Token::LikelyGame { .. } | Token::Damaged(_)
                if header(text).is_some() && self.has_map_ahead() =>
            {
                Token::Text(text.into())
            }
            token => token,
        };
        if closes_later && matches!(token, Token::Code(_)) {
            let code = text.split("//").next().unwrap_or(text);
            let opened = code.rsplit_once(" /*").or(code.rsplit_once("\t/*"));
            self.in_block_comment = opened.is_some() && !text.contains("*/");
        }
        Some((source, token))
    }
}

pub fn classify(line: &str) -> Token<'_> {
    match line.as_bytes() {
        [] => return Token::Blank,
        [b'/', b'/', b'@', b'a'..=b'z', ..] => {
            return Token::Directive(Directive::parse(&line[3..]));
        }
        [b'/', b'/', ..] => return Token::Comment(&line[2..]),
        // `#1 Driver` is a title, but `#20123456 00000001` is a code that was switched off.
        [b'#', b'0'..=b'9', ..] if code_line::parse(&line[1..]).is_none() => {}
        [b'#', b'#', ..] if let Some(title) = pasted::heading(line) => {
            return Token::Heading(title);
        }
        [b'#' | b';', ..] => return Token::Comment(&line[1..]),
        [b'"' | 0xE2, ..] if let Some(title) = game_title(line) => {
            return Token::Game(title.trim());
        }
        _ => {}
    }
    match code_line::parse(line) {
        Some(content @ (Content::Code(_) | Content::Max(_))) => Token::Code(content),
        None if pasted::is_ordinary(line) => Token::Text(line.into()),
        broken => pasted::classify(without_comment(line), broken),
    }
}

pub fn without_comment(line: &str) -> &str {
    let mut slashes = memchr::memchr_iter(b'/', line.as_bytes());
    let start =
        slashes.find(|&at| line[at..].starts_with("//") && line[..at].ends_with([' ', '\t']));
    start.map_or(line, |at| line[..at].trim_end())
}

fn game_title(line: &str) -> Option<&str> {
    let title = enclosed(line, '"', '"').or_else(|| enclosed(line, '“', '”'))?;
    code_line::parse(title).is_none().then_some(title)
}

/// What stands between `open` and `close`, if nothing but a comment follows.
pub fn enclosed(line: &str, open: char, close: char) -> Option<&str> {
    let rest = line.strip_prefix(open)?;
    rest.match_indices(close).find_map(|(at, mark)| {
        let after = rest[at + mark.len()..].trim_start();
        (after.is_empty() || after.starts_with("//") || after.starts_with('#')).then(|| &rest[..at])
    })
}
