//! Rows of a site's table of cheats: a number, a title and the first code, with or without tabs between.

use super::code_line::{self, CLEAN_LENGTH};
use super::damage::is_damaged;
use crate::lists::draft::Content;

/// Digits in the longest number of a row.
const NUMBER_LENGTH: usize = 4;

/// What stands before a row's code, and that code.
pub fn parse(line: &str) -> Option<(&str, Content<'_>)> {
    if !line.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let (lead, code) = line.split_at_checked(line.len().checked_sub(CLEAN_LENGTH)?)?;
    let content = code_line::parse(code).filter(|content| matches!(content, Content::Code(_)))?;
    let is_row = match lead.split_once('\t') {
        Some((number, title)) => is_number(number.trim_end()) && !title.trim().is_empty(),
        None => lead.ends_with(|c: char| c.is_alphanumeric() || ")]%!.".contains(c)),
    };
    (is_row && lead.contains(char::is_alphabetic) && !is_damaged(lead)).then_some((lead, content))
}

/// `12`, or `1E` for an enable code.
fn is_number(text: &str) -> bool {
    let digits = text.trim_end_matches(['E', 'M', '.']);
    digits.len() <= NUMBER_LENGTH && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number and the title in a row's `lead`. Only the `last` row's number shows where that of
/// `3100% Complete` ends.
pub fn split(lead: &str, last: u32) -> (u32, &str) {
    let digits = lead.bytes().take_while(u8::is_ascii_digit).count();
    let number = lead[..digits].parse().unwrap_or(last);
    if let Some((_, title)) = lead.split_once('\t') {
        return (number, title.trim());
    }
    if let Some(title) = lead[digits..].strip_prefix('E')
        && title.starts_with(|c: char| c.is_uppercase() || c == '(')
        && title.contains(char::is_lowercase)
        && last <= 1
    {
        return (0, title);
    }
    let next = last.saturating_add(1);
    match lead.strip_prefix(&next.to_string()) {
        Some(title) if last > 0 => (next, title),
        _ => (number, &lead[digits..]),
    }
}
