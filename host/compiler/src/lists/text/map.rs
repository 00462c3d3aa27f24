//! The lines that define value maps and ranges.

use super::token::enclosed;
use crate::lists::hex::hex;
use ps2cheat_list::{MapEntry, NumberKind, NumberRange, Parameter, Pick, decimal};

/// What may stand between a value and its label.
const SEPARATORS: [char; 4] = [':', '=', '-', '–'];
/// Digits after the point of a float.
const DECIMALS_LIMIT: usize = 9;

/// A line such as `[Car]`, or `[Car] decimal`, or `[Car] table`.
#[derive(Clone, Copy)]
pub struct MapHeader<'a> {
    /// The first word in its brackets.
    pub name: &'a str,
    pub is_decimal: bool,
    /// Whether its labels stand for several numbers each.
    pub is_table: bool,
}

pub fn header(line: &str) -> Option<MapHeader<'_>> {
    if !line.starts_with('[') {
        return None;
    }
    let is_mark =
        |text: &str, mark| text.trim_matches(['(', ')', ' ', '\t']).eq_ignore_ascii_case(mark);
    let has_mark = |mark| line.split_once(']').filter(|(_, after)| is_mark(after, mark));
    let table = has_mark("table");
    let decimal = has_mark("decimal");
    let marked = table.or(decimal);
    let bracketed = marked.map_or(line, |(before, _)| &line[..=before.len()]);
    let mut words = enclosed(bracketed, '[', ']')?.split_whitespace();
    let name = words.next()?.split("//").next().filter(|name| !name.is_empty())?;
    let is_decimal = decimal.is_some() || words.any(|word| is_mark(word, "decimal"));
    Some(MapHeader { name, is_decimal, is_table: table.is_some() })
}

/// The numbers of a table's row, such as `04,FE`. There is at least one.
pub fn numbers(text: &str) -> Option<Vec<u32>> {
    let numbers = text.split(',').map(|number| hex(without_prefix(number)));
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() <= Parameter::COLUMN_LIMIT)
}

fn without_prefix(number: &str) -> &str {
    number.trim().trim_start_matches("0x").trim_start_matches("0X")
}

/// A line such as `04,FE=Poison`: its entry, and its numbers after the first.
pub fn table_row(line: &str) -> Option<(MapEntry, Vec<u32>)> {
    let (left, label) = line.split_once(SEPARATORS)?;
    let mut further = numbers(left)?;
    let value = further.remove(0);
    Some((MapEntry { value, label: label.trim().into() }, further))
}

/// A line such as `84=Stinger`.
#[derive(Clone, Copy)]
pub struct EntryLine<'a> {
    pub digits: &'a str,
    pub value: u32,
    pub label: &'a str,
    /// Whether it could as well be a heading such as `2-Player Codes`.
    pub reads_as_words: bool,
}

impl<'a> EntryLine<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let (left, label) = line.split_once(SEPARATORS)?;
        let reads_as_words = line[left.len()..].starts_with('-')
            && !left.ends_with(char::is_whitespace)
            && !label.starts_with(char::is_whitespace);
        let digits = without_prefix(left);
        Some(Self { digits, value: hex(digits)?, label: label.trim(), reads_as_words })
    }

    /// The entry in a map of decimal values, where `0x` still marks hex.
    pub fn decimal_entry(&self, line: &str) -> Option<MapEntry> {
        let is_hex = line.starts_with("0x") || line.starts_with("0X");
        let value = if is_hex { self.value } else { self.digits.parse().ok()? };
        Some(MapEntry { value, label: self.label.into() })
    }

    pub fn entry(&self) -> MapEntry {
        MapEntry { value: self.value, label: self.label.into() }
    }
}

/// Whether a line after a map's header is meant as a range.
pub fn is_range(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("range"))
        && words
            .next()
            .is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
        && words.next().is_some_and(|word| word.eq_ignore_ascii_case("to"))
}

/// Reads `range 0 to 99 step 1 default 5`. The step and the default may be left out, and the
/// default may be `none`.
pub fn range(line: &str) -> Result<NumberRange, String> {
    let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let mut numbers = [None; 4];
    for pair in words.chunks(2) {
        let keywords = ["range", "to", "step", "default"];
        match (keywords.iter().position(|keyword| pair[0].eq_ignore_ascii_case(keyword)), pair) {
            (Some(slot), [_, number]) if numbers[slot].is_none() => numbers[slot] = Some(*number),
            _ => return Err("write it as: range 0 to 99 step 1 default 5".into()),
        }
    }
    let lacks_default = numbers[3].take_if(|word| word.eq_ignore_ascii_case("none")).is_some();
    let fractions = numbers.iter().flatten().filter_map(|number| number.split_once('.'));
    let decimals = fractions.map(|(_, fraction)| fraction.len().clamp(1, DECIMALS_LIMIT)).max();
    let [first, end, step, default] = numbers.map(|number| {
        let read =
            |text| decimal::read(text, decimals.unwrap_or(0)).ok_or(format!("cannot read {text}"));
        number.map(read).transpose()
    });
    let first = first?.unwrap_or(0);
    let end = end?.unwrap_or(0);
    let step = step?.unwrap_or(1);
    let default = default?.unwrap_or(first);
    let fits = decimals.is_some() || first >= i32::MIN.into() && end <= u32::MAX.into();
    let checks = [
        (first <= end, "it ends below its start"),
        (step > 0, "its step must be above zero"),
        (fits, "its numbers do not fit in 32 bits"),
        ((first..=end).contains(&default), "its default is outside it"),
    ];
    if let Some((_, reason)) = checks.iter().find(|(holds, _)| !holds) {
        return Err((*reason).into());
    }
    if (default - first) % step != 0 {
        return Err("its default is not a whole number of steps from its start".into());
    }
    let pick = |number: i64| u32::try_from((number - first) / step).map(Pick);
    let (Ok(last), Ok(default)) = (pick(end), pick(default)) else {
        return Err(format!("it has more than {} steps", u32::MAX));
    };
    let kind = decimals.map_or(NumberKind::Integer, |d| NumberKind::Float { decimals: d as u8 });
    Ok(NumberRange { kind, first, step, last, default: (!lacks_default).then_some(default) })
}
