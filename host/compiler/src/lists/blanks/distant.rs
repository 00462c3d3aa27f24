//! Tables that do not follow their cheat, and are tied to it by their caption.

use super::legend::Blank;
use super::table::ValueTable;
use super::{blanks, headings, stem, telling_words};
use crate::lists::draft::DraftEntry;
use std::ops::Range;

/// Tables that one game's cheats are compared with.
const TABLE_LIMIT: usize = 256;

/// A table among the headings of a game.
pub struct DistantTable<'e> {
    /// The entries that it was read from, with its caption.
    pub entries: Range<usize>,
    pub caption: &'e str,
    pub table: ValueTable<'e>,
}

/// The tables among `entries` that have several rows.
pub fn tables<'e>(entries: &'e [DraftEntry]) -> Vec<DistantTable<'e>> {
    let mut tables = Vec::new();
    let mut start = 0;
    while start < entries.len() && tables.len() < TABLE_LIMIT {
        let rows = headings(&entries[start..]);
        let mut at = 0;
        let mut caption = None;
        while at < rows.len() {
            let Some(table) = ValueTable::read(&rows[at..], None).filter(|table| table.rows > 1)
            else {
                caption = Some(rows[at]);
                at += 1;
                continue;
            };
            let table = table.with_sections(&rows[at..], None, |_| true);
            let first = start + at - usize::from(caption.is_some());
            at += table.rows;
            let caption = caption.take().unwrap_or_default();
            tables.push(DistantTable { entries: first..start + at, caption, table });
        }
        start += rows.len() + 1;
    }
    tables
}

/// How many words, or letters for a blank, show `caption` to be about `blank` of the cheat `title`.
pub fn kinship(caption: &str, title: &str, blank: Blank) -> usize {
    let in_caption = telling_words(caption);
    let shared = telling_words(title).iter().filter(|word| in_caption.contains(word)).count();
    shared + usize::from(blank.symbol != b'?' && blank.is_named_in(caption))
}

/// Each blank that is still open, with its entry and the one of `tables` that is for it.
pub fn matches(entries: &[DraftEntry], tables: &[DistantTable]) -> Vec<(usize, Blank, usize)> {
    let mut open = Vec::new();
    for (index, cheat) in entries.iter().enumerate() {
        let written = blanks(cheat).into_iter().filter(|blank| !blank.is_in_test);
        open.extend(written.map(|blank| (index, blank)));
    }
    let kind = |&(index, blank): &(usize, Blank)| (stem(&entries[index].title), blank);
    let is_one_kind = open.windows(2).all(|pair| kind(&pair[0]) == kind(&pair[1]));
    let mut matches = Vec::new();
    for &(index, blank) in &open {
        let has_rival = blanks(&entries[index]).iter().any(|o| *o != blank && !o.is_in_test);
        let mut scores = Vec::new();
        for (number, DistantTable { caption, table, .. }) in tables.iter().enumerate() {
            let is_only = is_one_kind && tables.len() == 1 && table.digits() == blank.digits();
            let score = kinship(caption, &entries[index].title, blank) + usize::from(is_only);
            let is_meant = !has_rival || blank.is_named_in(caption);
            if score > 0 && is_meant && table.digits() <= blank.digits() {
                scores.push((score, number));
            }
        }
        scores.sort_unstable();
        if let Some((best, number)) = scores.pop()
            && scores.last().is_none_or(|&(second, _)| second < best)
        {
            matches.push((index, blank, number));
        }
    }
    matches
}
