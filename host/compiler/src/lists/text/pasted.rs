//! Lines as forums, web pages and other tools' exports have them.

use super::damage::{find_code, has_word_for_value, is_damaged, may_be_digit, quotes_digits};
use super::{Token, code_line, rows};
use crate::lists::comments::credit;
use crate::lists::draft::Content;
use crate::lists::markup::{is_rule, narrowed, plain};
use crate::lists::naming::{self, HeaderField, split_serial};
use std::borrow::Cow;

/// What may stand between a title and the code on its line.
pub const JOINERS: [char; 10] = [' ', '\t', ':', '-', '–', '=', '|', ',', '>', '：'];
/// Bytes past which a line is prose, whatever serial or code it mentions.
const TITLE_LENGTH: usize = 120;
const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '«', '»'];
/// Words after a closing quote that show the line to be a game's title.
const EDITIONS: [&str; 10] =
    ["pal", "ntsc", "usa", "europe", "japan", "jap", "ps2", "disc", "demo", "version"];

/// A quick test that most titles pass: nothing here could read it as anything else.
pub fn is_ordinary(line: &str) -> bool {
    /// Bytes within which a key such as `Game ID:` or a credit such as `Hacked by` ends.
    const LEAD: usize = 14;
    /// Bytes in a row that may be what is left of a code's word.
    const DIGIT_RUN: u32 = 7;
    let bytes = line.as_bytes();
    let mut kinds = 0;
    let mut digit_run = 0;
    let mut longest_run = 0;
    for &byte in bytes {
        let kind = BYTE_KINDS[usize::from(byte)];
        kinds |= kind;
        digit_run = (digit_run + 1) * u32::from(kind & kind::DIGIT);
        longest_run = longest_run.max(digit_run);
    }
    if kinds & kind::MARK != 0 || longest_run >= DIGIT_RUN || !bytes[0].is_ascii_alphanumeric() {
        return false;
    }
    let lead = &bytes[..bytes.len().min(LEAD)];
    let is_by = |pair: &[u8]| pair.eq_ignore_ascii_case(b"by");
    if kinds & kind::PUNCTUATION != 0 && (lead.contains(&b':') || line.contains("//"))
        || kinds & kind::LETTER_B != 0 && lead.windows(2).any(is_by)
    {
        return false;
    }
    if kinds & kind::NUMERAL == 0 {
        return true;
    }
    let count = |test: fn(&u8) -> bool| bytes.iter().filter(|byte| test(byte)).count();
    count(u8::is_ascii_digit) < 5 && count(|&byte| byte == b'-') < 2
}

/// What a byte may mean in a title.
mod kind {
    /// It [may be a digit](super::may_be_digit) of a code. This is the lowest bit.
    pub const DIGIT: u8 = 1;
    pub const NUMERAL: u8 = 2;
    /// It may be markup.
    pub const MARK: u8 = 4;
    /// It may end a key or start a comment.
    pub const PUNCTUATION: u8 = 8;
    pub const LETTER_B: u8 = 16;
}

const BYTE_KINDS: [u8; 256] = {
    let mut kinds = [0; 256];
    let mut index = 0;
    while index < kinds.len() {
        let byte = index as u8;
        kinds[index] = match byte {
            b'0'..=b'9' => kind::NUMERAL,
            b'<' | b'[' | b'*' | b'_' | b'`' | b'=' | b';' | 0x80.. => kind::MARK,
            b'/' | b':' => kind::PUNCTUATION,
            b'b' | b'B' => kind::LETTER_B,
            _ => 0,
        };
        if may_be_digit(byte) {
            kinds[index] |= kind::DIGIT;
        }
        index += 1;
    }
    kinds
};

/// The title in a Markdown heading such as `### Full Purse`.
pub fn heading(line: &str) -> Option<String> {
    let title = plain(line.trim_start_matches('#').strip_prefix(' ')?.trim_matches(['#', ' ']));
    (title.contains(char::is_alphanumeric) && !is_damaged(&title)).then(|| title.into())
}

/// Reads a line that is neither a clean code nor an ordinary title. It may be a `broken` code.
pub fn classify<'a>(line: &'a str, broken: Option<Content<'a>>) -> Token<'a> {
    let text = plain(line);
    if text.is_empty() || is_rule(&text) {
        return Token::Comment("");
    }
    let narrow = narrowed(&text);
    let bare = narrow.trim_matches(|c: char| !c.is_alphanumeric() && !"?${}".contains(c));
    if bare != line
        && let Some(content) = code_line::parse(bare)
        && (broken.is_none() || !matches!(content, Content::Broken(_)))
    {
        return Token::Code(content.borrowed_from(line));
    }
    if let Some((lead, content)) = rows::parse(&narrow) {
        return Token::Row(lead.into(), content.borrowed_from(line));
    }
    if let Some(token) = about_game(&text) {
        return token;
    }
    if quotes_digits(&narrow) {
        return Token::Damaged(text);
    }
    if let Some((title, content)) = title_and_code(&narrow) {
        return Token::TitledCode(title.into(), content.borrowed_from(line));
    }
    if let Some(content) = broken {
        return Token::Code(content);
    }
    if is_damaged(&narrow) || has_word_for_value(&narrow) {
        return Token::Damaged(text);
    }
    if let Some(author) = credit(&text) {
        return Token::Credit(author.into());
    }
    Token::Text(text)
}

fn title_and_code(text: &str) -> Option<(&str, Content<'_>)> {
    let max_start = || text.rfind(' ').filter(|&at| text[at + 1..].matches('-').count() == 2);
    let start = find_code(text).map(|code| code.start).or_else(|| Some(max_start()? + 1))?;
    let title = text[..start].trim_matches(JOINERS);
    let is_title =
        title.contains(char::is_alphabetic) && title.len() <= TITLE_LENGTH && !is_damaged(title);
    let content = code_line::parse(text[start..].trim_end_matches(JOINERS))?;
    is_title.then_some((title, content))
}

/// A line that names a game or its disc, or nearly starts a game.
fn about_game(text: &str) -> Option<Token<'static>> {
    if let Some(field) = naming::field(text) {
        return Some(Token::Field(field));
    }
    let unquoted = text.replace(['"', '“', '”', '„', '«', '»'], " ");
    let words: Vec<_> = unquoted.trim_matches(QUOTES).split_whitespace().collect();
    let title = words.join(" ");
    let has_serial = naming::serials(&title).next().is_some();
    let is_marked = text.contains("/ID") || split_serial(&title).0 != title;
    if has_serial && (is_marked || text.starts_with(QUOTES)) {
        return Some(Token::Field(HeaderField::Title(title)));
    }
    let quotes = text.matches(['"', '“', '”']).count();
    let is_unclosed = quotes == 1 && text.starts_with(['"', '“']);
    let after = text.rsplit(['"', '”']).next().unwrap_or_default().to_lowercase();
    let names_edition = after.split(|c: char| !c.is_alphanumeric()).any(|w| EDITIONS.contains(&w));
    let is_edition = quotes == 2 && text.starts_with(['"', '“']) && names_edition;
    let is_prose = text.len() > TITLE_LENGTH || text.contains('|') || text.ends_with('.');
    ((has_serial || is_unclosed || is_edition) && !is_prose)
        .then(|| Token::LikelyGame { title, written: text.into() })
}

/// A title as the converters' `.cmp` files have it, `+Title by Author , CRYPT_RAW`, and its author.
pub fn exported_title(title: Cow<'_, str>, is_export: bool) -> (Cow<'_, str>, String) {
    let spaced = title.replace('\u{A0}', " ");
    let tagged = spaced.rsplit_once("CRYPT_").map(|(rest, _)| rest.trim_end_matches([' ', ',']));
    if tagged.is_none() && !is_export {
        return (title, String::new());
    }
    let bare = tagged.unwrap_or(&spaced);
    let bare = bare.strip_prefix('+').unwrap_or(bare);
    let (name, author) = bare.rsplit_once(" by ").unwrap_or((bare, ""));
    (name.trim().to_owned().into(), author.trim().into())
}
