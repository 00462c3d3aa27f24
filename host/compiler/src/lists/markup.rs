//! What forums, wikis and web pages leave in a pasted line.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

/// Tags of HTML and BBCode. Any other is part of a title, as in `<M>` or `[Hard]`.
const TAGS: [&str; 40] = [
    "img",
    "small",
    "sub",
    "sup",
    "table",
    "th",
    "wbr",
    "a",
    "b",
    "big",
    "blockquote",
    "br",
    "center",
    "code",
    "color",
    "del",
    "div",
    "em",
    "font",
    "h1",
    "h2",
    "h3",
    "h4",
    "hr",
    "i",
    "li",
    "list",
    "p",
    "pre",
    "quote",
    "size",
    "span",
    "spoiler",
    "strong",
    "td",
    "tr",
    "tt",
    "u",
    "ul",
    "url",
];
/// Those that can stand inside a word.
const INLINE_TAGS: [&str; 10] =
    ["wbr", "a", "b", "color", "em", "font", "i", "span", "strong", "u"];

/// A line without its tags, entities, bullets and emphasis.
pub fn plain(line: &str) -> Cow<'_, str> {
    let has_marks =
        line.bytes().any(|byte| matches!(byte, b'<' | b'[' | b'&' | b'*' | b'_' | b'`'));
    if !has_marks && line.starts_with(char::is_alphanumeric) && !line.ends_with(char::is_whitespace)
    {
        return line.into();
    }
    let mut text = line.to_owned();
    if line.contains(['<', '[']) {
        text = without_tags(&text);
    }
    if line.contains('&') {
        text = html_escape::decode_html_entities(&text).replace('\u{A0}', " ");
    }
    for mark in ["**", "__", "`"] {
        if text.matches(mark).count() >= 2 && text.contains(char::is_alphanumeric) {
            text = text.replace(mark, "");
        }
    }
    let mut bare = text.trim();
    while let Some(rest) = ["> ", "- ", "* ", "• "].iter().find_map(|mark| bare.strip_prefix(mark))
    {
        bare = rest.trim_start();
    }
    let is_frame = |c: char| matches!(c, '=' | '*' | '~' | '-');
    let is_framed =
        bare.starts_with("==") || bare.starts_with("--") || bare.starts_with(['*', '~']);
    if is_framed && bare.ends_with(is_frame) && bare.contains(char::is_alphanumeric) {
        bare = bare.trim_matches(is_frame).trim();
    }
    if bare == line { line.into() } else { bare.to_owned().into() }
}

/// `text` with full-width digits and letters as ASCII, and no invisible characters.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let is_invisible =
        |c: &char| matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}');
    text.nfkc().filter(|c| !is_invisible(c)).collect::<String>().into()
}

/// Whether a line only draws a rule, or fences code.
pub fn is_rule(line: &str) -> bool {
    let draws = |c: char| "-=*_~#+|:`. ─━═—–".contains(c);
    let is_fence = line.strip_prefix("```").is_some_and(|rest| !rest.contains([' ', '`']));
    is_fence || line.chars().count() >= 3 && line.chars().all(draws) && !line.starts_with('.')
}

fn without_tags(line: &str) -> String {
    // `Press [B]` names a button, unless the line closes a tag too.
    let closes = line.contains("[/") || line.contains("</");
    let mut text = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(start) = rest.find(['<', '[']) {
        text.push_str(&rest[..start]);
        rest = &rest[start..];
        match tag(rest) {
            Some((name, length)) if closes || name.len() > 1 || name != name.to_uppercase() => {
                let is_inline = INLINE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
                text.push_str(if is_inline { "" } else { " " });
                rest = &rest[length..];
            }
            _ => {
                text.push_str(&rest[..1]);
                rest = &rest[1..];
            }
        }
    }
    text + rest
}

/// The name and the length of the tag that `text` starts with.
fn tag(text: &str) -> Option<(&str, usize)> {
    const LONGEST: usize = 200;
    let is_html = text.starts_with('<');
    let close = if is_html { b'>' } else { b']' };
    let end = text.bytes().take(LONGEST).position(|byte| byte == close)?;
    let inside = text[1..end].trim_matches('/');
    let ends_name: &[char] = if is_html { &[' '] } else { &['='] };
    let name = inside.split(ends_name).next()?;
    // `[Color]` and `[Size]` head value maps.
    let is_header =
        !is_html && name.len() > 1 && name != name.to_lowercase() && name != name.to_uppercase();
    let needs_value =
        !is_html && ["color", "size", "list"].contains(&text[1..end].to_lowercase().as_str());
    let is_known = TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
    (is_known && !is_header && !needs_value).then_some((name, end + 1))
}
