//! Code lines: whole, with references or blanks, or broken.

use super::damage::{find_code, look_alike};
use crate::lists::cipher;
use crate::lists::draft::{Content, DraftReference, Referent, Template};
use crate::lists::hex::hex;
use crate::lists::problem::Problem;
use ps2cheat_engine::{Line, Placement, WRITABLE, Word};

pub const CLEAN_LENGTH: usize = "AAAAAAAA VVVVVVVV".len();
/// What lists write for a digit that the player has to supply.
const BLANKS: &[u8] = b"?xXyYzZnNvVwWqQrRsStTuUpPmMkKjJhHgG";

/// Reads a code line. Anything after its two words is a comment. `None` means that the line is
/// not meant as code.
#[inline]
pub fn parse(line: &str) -> Option<Content<'_>> {
    match clean(line) {
        Some(line) => Some(line.into()),
        None if could_be_code(line.as_bytes()) => parse_unclean(line),
        None => None,
    }
}

/// Reads a line that is two words of eight digits and one space, as most are.
#[inline]
pub fn clean(line: &str) -> Option<Line> {
    if line.len() != CLEAN_LENGTH || line.as_bytes()[8] != b' ' {
        return None;
    }
    Some(Line::new(hex(&line[..8])?, hex(&line[9..])?))
}

fn parse_unclean(line: &str) -> Option<Content<'_>> {
    let mut words = line.split_whitespace().map(without_comment).map(without_prefix);
    let left = words.next()?;
    if let Some(content) = cipher::max_line(left) {
        return Some(content);
    }
    let (left, right) = match left.split_at_checked(8) {
        Some((first, rest)) if hex(first).is_some() && rest.len() >= 8 && !rest.contains('$') => {
            (first, rest.strip_prefix([':', '-', ',']).unwrap_or(rest))
        }
        _ => (left, words.next()?),
    };
    let is_price =
        |word: &str| word.strip_prefix('$').is_some_and(|w| !w.contains(char::is_alphabetic));
    if is_price(left) && right.starts_with('$') {
        return None;
    }
    let after = line
        .get(left.len()..)
        .and_then(|rest| rest.split_once(right))
        .map_or("", |(_, after)| after);
    let uncommented = after.split(['/', '#', ';']).next().unwrap_or_default();
    if is_code_like(left) && hex(right).is_some() && find_code(uncommented).is_some() {
        let advice = "give each code a line of its own, or put // before a comment";
        return Some(Problem::new("one of its lines holds several codes", advice).into());
    }
    let mut references = Vec::new();
    match (word(left, Word::First, &mut references), word(right, Word::Second, &mut references)) {
        (Some(first), Some(second)) => {
            Some(Content::Code(Template { line: Line::new(first, second), references }))
        }
        (first, second) => {
            // As a title, this would split its cheat, and the first part would run alone.
            let is_cut_short = first.is_some_and(|word| WRITABLE.contains(&(word & 0x0FFF_FFFF)))
                && hex(right).is_some()
                && words.next().is_none_or(str::is_empty);
            let broken = is_cut_short
                || (first.is_some() || is_code_like(left))
                    && (second.is_some() || is_code_like(right));
            broken.then(|| not_whole(&format!("{left} {right}")))
        }
    }
}

/// A line that is meant as a code, and is none.
pub fn not_whole(text: &str) -> Content<'static> {
    if let Some((letter, digit)) = look_alike(text) {
        let alphabet = if letter.is_ascii() { "" } else { "non-Latin " };
        let reason = format!("\"{text}\" has the {alphabet}letter {letter} in place of {digit}");
        return Problem::new(reason, "codes have only the digits 0 to 9 and A to F; retype it")
            .into();
    }
    let advice = if text.contains('$') {
        "write a reference as 2404$Name, 00${Name}00 or 20100000+${Name}*1C"
    } else {
        "a code line is two words of eight hex digits; if this is a title, put //@cheat before it"
    };
    Problem::new(format!("\"{text}\" is not a whole code line"), advice).into()
}

/// A quick test that most titles fail.
fn could_be_code(line: &[u8]) -> bool {
    let mut strays =
        line.iter().take(7).filter(|&&byte| byte.is_ascii() && !is_digit_or_blank(byte));
    matches!((strays.next(), strays.next()), (Some(b'$'), _) | (_, Some(b'$') | None))
        || line.get(4) == Some(&b'-')
}

fn is_digit_or_blank(byte: u8) -> bool {
    matches!(byte | 0x20, b'a'..=b'f' | b'x'..=b'z') || matches!(byte, b'0'..=b'9' | b'?')
}

fn without_prefix(word: &str) -> &str {
    let marked = word.strip_prefix("0x").or(word.strip_prefix("0X"));
    let in_export = || word.strip_prefix('$').filter(|digits| hex(digits).is_some());
    marked.or_else(in_export).filter(|digits| digits.len() == 8).unwrap_or(word)
}

fn without_comment(word: &str) -> &str {
    let end = word.bytes().position(|byte| matches!(byte, b'/' | b'#' | b';'));
    match end {
        Some(end) if !word[..end].contains('$') => &word[..end],
        _ => word.split("//").next().unwrap_or(word),
    }
}

/// Reads one word of a code line, with zeros in place of what it adds to `references`.
pub fn word<'a>(
    text: &'a str,
    word: Word,
    references: &mut Vec<DraftReference<'a>>,
) -> Option<u32> {
    let mut refer = |target, placement| references.push(DraftReference { word, target, placement });
    if let Some((prefix, name)) = text.split_once('$')
        && !name.starts_with('{')
    {
        let value = match prefix.len() {
            0 => 0,
            digits @ 1..8 => hex(prefix)? << (4 * (8 - digits)),
            _ => return None,
        };
        refer(Referent::Named(name), Placement::LowBytes);
        return (!name.is_empty()).then_some(value);
    }
    let mut terms = text.split("+${");
    let value = fields(terms.next()?, &mut refer)?;
    for term in terms {
        let (name, size) = term.split_once('}')?;
        let stride = if size.is_empty() { 1 } else { hex(size.strip_prefix('*')?)? };
        refer(Referent::Named(name), Placement::Record { origin: 0, stride });
    }
    Some(value)
}

enum WordPart<'a> {
    Digit(u32),
    /// With its number of digits, unless it takes all that are left.
    Field(Referent<'a>, Option<usize>),
}

/// Eight digits' worth of hex digits, `${Name}`, `${Name:DIGITS}` and blanks.
fn fields<'a>(mut text: &'a str, refer: &mut impl FnMut(Referent<'a>, Placement)) -> Option<u32> {
    let mut pieces = Vec::new();
    while let Some(&byte) = text.as_bytes().first() {
        let (piece, length) = if let Some(rest) = text.strip_prefix("${") {
            let inside = &rest[..rest.find('}')?];
            let sized = inside.rsplit_once(':').and_then(|(n, w)| Some((n, w.parse::<u8>().ok()?)));
            let (name, digits) = sized.map_or((inside, None), |(n, w)| (n, Some(w.into())));
            (WordPart::Field(Referent::Named(name), digits), inside.len() + 3)
        } else if BLANKS.contains(&byte) {
            let run = text.bytes().take_while(|b| b.eq_ignore_ascii_case(&byte)).count();
            (WordPart::Field(Referent::Blank(byte.to_ascii_lowercase()), Some(run)), run)
        } else {
            (WordPart::Digit(char::from(byte).to_digit(16)?), 1)
        };
        pieces.push(piece);
        text = &text[length..];
    }
    let width =
        |piece: &WordPart| if let WordPart::Field(_, digits) = piece { *digits } else { Some(1) };
    let spare = 8_usize.checked_sub(pieces.iter().filter_map(width).sum())?;
    let mut value = 0;
    let mut left = 8_usize;
    for piece in &pieces {
        let digits = Some(width(piece).unwrap_or(spare)).filter(|&digits| digits > 0)?;
        left = left.checked_sub(digits)?;
        match *piece {
            WordPart::Digit(digit) => value |= digit << (4 * left),
            // A lone letter among digits is a slip of the finger, or the x of 0x.
            WordPart::Field(Referent::Blank(b'g'..=b'z'), _) if digits == 1 => return None,
            WordPart::Field(target, _) => {
                refer(target, Placement::Field { shift: 4 * left as u8, bits: 4 * digits as u8 });
            }
        }
    }
    (left == 0).then_some(value)
}

/// Seven to nine characters, at most one of which is neither a digit nor a blank; or digits that
/// lead up to a reference.
fn is_code_like(word: &str) -> bool {
    let strays = word.chars().filter(|&c| !c.is_ascii() || !is_digit_or_blank(c as u8)).count();
    let is_reference = word.split_once('$').is_some_and(|(digits, name)| {
        name.starts_with('{') || hex(digits.trim_end_matches('+')).is_some() && !name.is_empty()
    });
    is_reference || (7..=9).contains(&word.chars().count()) && strays <= 1
}
