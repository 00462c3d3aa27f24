//! What the lines after a cheat say of its blanks: what each stands for, and tables of their values.

use super::table::{Entries, ValueTable};
use std::collections::HashMap;

/// Lines such as `Replace ?? with` that may stand before a table.
const CAPTION_LINES: usize = 3;

/// A run of one symbol in a code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Blank {
    /// In lower case.
    pub symbol: u8,
    pub bits: u8,
    /// Question marks in a test are mostly for buttons, and not for what the cheat writes.
    pub is_in_test: bool,
}

#[derive(Default)]
pub struct Legend {
    /// Each table, with its blank and its caption.
    pub tables: Vec<(Blank, String, Entries)>,
    /// By symbol, from lines such as `xxxx = item`.
    pub meanings: HashMap<u8, String>,
    /// How many rows it was read from.
    pub rows: usize,
    /// Whether a table follows that could be for several blanks.
    pub is_ambiguous: bool,
}

impl Blank {
    pub fn digits(self) -> usize {
        usize::from(self.bits / 4)
    }

    fn is_written(self, word: &str) -> bool {
        !word.is_empty() && word.bytes().all(|byte| byte.eq_ignore_ascii_case(&self.symbol))
    }

    /// Whether `caption` has a run of its symbol.
    pub fn is_named_in(self, caption: &str) -> bool {
        caption.split(|c: char| !c.is_alphanumeric() && c != '?').any(|word| self.is_written(word))
    }
}

impl Legend {
    /// Reads as many of `rows` as are about `blanks`.
    pub fn read(rows: &[&str], blanks: &[Blank]) -> Self {
        let mut legend = Self::default();
        let mut open = blanks.to_vec();
        let mut captions: Vec<&str> = Vec::new();
        let mut at = 0;
        while at < rows.len() && !open.is_empty() && captions.len() <= CAPTION_LINES {
            let free = captions.iter().copied().filter(|row| meaning(row, blanks).is_none());
            let caption = free.collect::<Vec<_>>().join(" ");
            let named = legend.named_by(captions.last().copied().unwrap_or_default(), &open);
            let meaning = meaning(rows[at], blanks);
            let candidates = if named.is_empty() { &open } else { &named };
            let table = if meaning.is_none() { best_table(&rows[at..], candidates) } else { None };
            if let Some((table, fitting)) = table {
                // Only the first table needs no caption that names its blank.
                if named.is_empty() && !legend.tables.is_empty() && captions.is_empty() {
                    break;
                }
                let blank = fitting[fitting.len() - 1];
                if fitting.iter().any(|other| other.symbol != blank.symbol && !other.is_in_test) {
                    legend.is_ambiguous = true;
                    break;
                }
                let is_subheading = |row: &str| {
                    legend.named_by(row, &open).iter().all(|&named| named == blank)
                        && self::meaning(row, blanks).is_none()
                        && fitting.len() == 1
                };
                let table = table.with_sections(&rows[at..], Some(blank.digits()), is_subheading);
                let own = legend.meanings.get(&blank.symbol).map_or("", String::as_str);
                let entries = table.entries(&format!("{caption} {own}"), blank.bits);
                legend.tables.push((blank, caption, entries));
                open.retain(|&other| other != blank);
                captions.clear();
                at += table.rows;
                legend.rows = at;
                continue;
            }
            if let Some((symbol, name)) = meaning {
                if captions.iter().all(|row| self::meaning(row, blanks).is_some()) {
                    captions.clear();
                    legend.rows = at + 1;
                }
                legend.meanings.entry(symbol).or_insert_with(|| name.into());
            }
            captions.push(rows[at]);
            at += 1;
        }
        // A blank without a table may be explained after the others' tables.
        while let Some((symbol, name)) = rows.get(legend.rows).and_then(|row| meaning(row, blanks))
        {
            legend.meanings.entry(symbol).or_insert_with(|| name.into());
            legend.rows += 1;
        }
        legend
    }

    /// The `blanks` that a caption names, by their symbol or by what they stand for.
    fn named_by(&self, caption: &str, blanks: &[Blank]) -> Vec<Blank> {
        let lower = caption.to_lowercase();
        let is_meant = |blank: &Blank| {
            let meaning = self.meanings.get(&blank.symbol).map(|meaning| meaning.to_lowercase());
            blank.is_named_in(caption) || meaning.is_some_and(|meaning| lower.contains(&meaning))
        };
        blanks.iter().copied().filter(is_meant).collect()
    }
}

/// The longest table at the start of `rows`, and those of `blanks` that its values suit best.
fn best_table<'a>(rows: &[&'a str], blanks: &[Blank]) -> Option<(ValueTable<'a>, Vec<Blank>)> {
    let tables = blanks.iter().filter_map(|blank| ValueTable::read(rows, Some(blank.digits())));
    let table = tables.max_by_key(|table| table.rows)?;
    let fitting: Vec<_> = blanks.iter().copied().filter(|b| b.digits() == table.digits()).collect();
    Some((table, if fitting.is_empty() { blanks.into() } else { fitting }))
}

/// The symbol and its meaning, in a line such as `xxxx = item`.
fn meaning<'a>(row: &'a str, blanks: &[Blank]) -> Option<(u8, &'a str)> {
    let (run, name) = row.split_once(['=', ':', '-', '–']).or(row.split_once(" is "))?;
    let run = run.trim().trim_start_matches("where ").trim_start_matches("Where ");
    let blank = blanks.iter().find(|blank| blank.is_written(run))?;
    let name = name.trim().trim_end_matches(':');
    name.contains(char::is_alphabetic).then_some((blank.symbol, name))
}
