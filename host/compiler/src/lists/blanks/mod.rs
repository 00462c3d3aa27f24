//! Blanks such as `????`. Each becomes a map if its cheat has a table, or else a range.

mod distant;
mod legend;
mod table;

use super::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind, Referent, append};
use super::references::Names;
use super::reporter::Reporter;
use super::text::map::header;
use legend::{Blank, Legend};
use ps2cheat_engine::Placement;
use ps2cheat_list::{NumberKind, NumberRange, Parameter, Pick, Values};
use std::collections::{HashMap, HashSet};
use table::{Entries, ValueTable};

/// Words of a caption that do not say which cheats the table is for.
const VAGUE_WORDS: [&str; 10] =
    ["mod", "modifier", "digit", "digits", "code", "codes", "value", "values", "with", "for"];

pub fn fill(list: &mut DraftGame, reporter: &mut Reporter) {
    if !list.entries.iter().flat_map(|entry| &entry.lines).any(DraftLine::has_references) {
        return;
    }
    read_named_tables(list);
    let mut names = Names::new(&list.parameters);
    let mut meanings = HashMap::new();
    for index in 0..list.entries.len() {
        if !list.entries[index].lines.iter().any(DraftLine::has_blank) {
            continue;
        }
        let blanks = blanks(&list.entries[index]);
        let (legend, rows) = legend_of(&list.entries[index..], &blanks);
        for row in &mut list.entries[index + 1..][..rows] {
            row.kind = EntryKind::Spent;
        }
        for (blank, caption, Entries { entries, remark }) in legend.tables {
            let cheat = &list.entries[index];
            if let Some(remark) = remark {
                reporter.warn_of_cheat(
                    cheat.lines[0].source,
                    &list.identity,
                    &cheat.title,
                    &remark,
                );
            }
            if entries.is_empty() {
                continue;
            }
            let stem = stem(&cheat.title);
            let name = names.for_title(legend.meanings.get(&blank.symbol).unwrap_or(&stem));
            tie_related(&mut list.entries[..=index], blank, &caption, list.parameters.len());
            list.parameters.push(Parameter::new(name, Values::Map(entries)));
        }
        if legend.is_ambiguous {
            let cheat = &list.entries[index];
            let doubt = "its table could be for any of its blanks; head it with one, such as xxxx:";
            reporter.warn_of_cheat(cheat.lines[0].source, &list.identity, &cheat.title, &doubt);
        }
        meanings.insert(index, legend.meanings);
    }
    if !meanings.is_empty() {
        tie_distant_tables(list, &mut names, reporter);
    }
    for (index, cheat) in list.entries.iter_mut().enumerate() {
        let Some(meanings) = meanings.get(&index) else { continue };
        let mut by_letter = HashMap::new();
        for line in &mut cheat.lines {
            tie(line, |blank| {
                let mut add = || {
                    let name =
                        names.for_title(meanings.get(&blank.symbol).map_or(&cheat.title, |m| m));
                    list.parameters.push(Parameter::new(name, every_number(blank.bits)));
                    list.parameters.len() - 1
                };
                // A letter that recurs stands for one value, but question marks may not.
                let is_letter = blank.symbol != b'?';
                Some(if is_letter { *by_letter.entry(blank).or_insert_with(add) } else { add() })
            });
        }
    }
    list.entries.retain(|entry| entry.kind != EntryKind::Spent);
}

/// Makes a map of each table elsewhere in the game that is for blanks which are still open.
fn tie_distant_tables(list: &mut DraftGame, names: &mut Names, reporter: &mut Reporter) {
    let tables = distant::tables(&list.entries);
    let mut parameters = HashMap::new();
    let mut ties = Vec::new();
    for (index, blank, number) in distant::matches(&list.entries, &tables) {
        let cheat = &list.entries[index];
        let found = &tables[number];
        let parameter = *parameters.entry((number, blank.bits)).or_insert_with(|| {
            let Entries { entries, remark } = found.table.entries(found.caption, blank.bits);
            if let Some(remark) = remark {
                reporter.warn_of_cheat(
                    cheat.lines[0].source,
                    &list.identity,
                    &cheat.title,
                    &remark,
                );
            }
            let name = names.for_title(&stem(&cheat.title));
            list.parameters.push(Parameter::new(name, Values::Map(entries)));
            list.parameters.len() - 1
        });
        ties.push((index, blank, parameter, found.entries.clone()));
    }
    for (index, blank, parameter, rows) in ties {
        tie_related(&mut list.entries[index..=index], blank, "", parameter);
        for row in &mut list.entries[rows] {
            row.kind = EntryKind::Spent;
        }
    }
}

fn headings<'e>(entries: &'e [DraftEntry]) -> Vec<&'e str> {
    entries.iter().take_while(|row| row.is_heading()).map(|row| &*row.title).collect()
}

/// The legend in the comments of the first of `entries`, or else in the headings after it, of which it
/// then takes up some.
fn legend_of(entries: &[DraftEntry], blanks: &[Blank]) -> (Legend, usize) {
    let cheat = &entries[0];
    let blank_line =
        cheat.lines.iter().find(|line| line.has_blank()).map(|line| line.source.number);
    let is_later = |number: usize| Some(number) > blank_line;
    let later = cheat.comments.iter().filter(|comment| is_later(comment.source.number));
    let rows: Vec<_> =
        later.map(|comment| comment.text.trim()).filter(|row| !row.is_empty()).collect();
    let commented = Legend::read(&rows, blanks);
    if commented.rows > 0 {
        return (commented, 0);
    }
    let legend = Legend::read(&headings(&entries[1..]), blanks);
    let rows = legend.rows;
    // Where tables stand above their codes, the one that follows is the next cheat's.
    if let (Some((blank, caption, _)), Some(next)) = (legend.tables.first(), entries.get(1 + rows))
        && self::blanks(next).contains(blank)
        && distant::kinship(caption, &next.title, *blank)
            > distant::kinship(caption, &cheat.title, *blank)
    {
        return (Legend::default(), 0);
    }
    (legend, rows)
}

/// Makes a map of each heading such as `[Item]` that a code refers to, if a table follows it.
fn read_named_tables(list: &mut DraftGame) {
    let templates =
        list.entries.iter().flat_map(|entry| &entry.lines).filter_map(DraftLine::template);
    let mut wanted = HashSet::new();
    for reference in templates.flat_map(|template| &template.references) {
        if let Referent::Named(name) = reference.target {
            wanted.insert(name.to_lowercase());
        }
    }
    for parameter in &list.parameters {
        wanted.remove(&parameter.name.to_lowercase());
    }
    for index in 0..list.entries.len() {
        let entry = &list.entries[index];
        if entry.is_heading()
            && let Some(header) = header(&entry.title)
            && wanted.remove(&header.name.to_lowercase())
            && let Some(table) = ValueTable::read(&headings(&list.entries[index + 1..]), None)
        {
            let base = if header.is_decimal { "decimal" } else { "hex" };
            let values = Values::Map(table.entries(base, 32).entries);
            list.parameters.push(Parameter::new(header.name, values));
            let rows = table.rows;
            for row in &mut list.entries[index..=index + rows] {
                row.kind = EntryKind::Spent;
            }
        }
    }
}

fn is_test(line: &DraftLine) -> bool {
    matches!(line.line_or_nothing().first >> 28, 0xD | 0xE)
}

/// The different blanks of a cheat, in order, with those in tests first.
fn blanks(entry: &DraftEntry) -> Vec<Blank> {
    let mut blanks = Vec::new();
    for line in entry.lines.iter().filter(|line| line.has_blank() && entry.fault.is_none()) {
        tie(&mut line.clone(), |blank| {
            if !blanks.contains(&blank) {
                blanks.push(blank);
            }
            None
        });
    }
    blanks.sort_by_key(|blank| !blank.is_in_test);
    blanks
}

/// Gives `blank` its `parameter` in the last of `entries`, and in the cheats like it just above.
fn tie_related(entries: &mut [DraftEntry], blank: Blank, caption: &str, parameter: usize) {
    let stem = stem(&entries[entries.len() - 1].title);
    let is_named = blank.symbol != b'?' && blank.is_named_in(caption);
    for (back, cheat) in entries.iter_mut().rev().enumerate() {
        let is_related =
            is_named || stem == self::stem(&cheat.title) || names(caption, &cheat.title);
        if back > 0 && !(is_related && blanks(cheat).contains(&blank)) {
            break;
        }
        if caption
            .split(|c: char| !c.is_alphabetic())
            .any(|word| word.len() > 1 && !blank.is_named_in(word))
        {
            append(&mut cheat.note, " ", caption);
        }
        for line in &mut cheat.lines {
            // Of two runs of question marks in one line, the table is for the last.
            let mut left = 0;
            tie(&mut line.clone(), |other| {
                left += usize::from(other == blank);
                None
            });
            tie(line, |other| {
                left -= usize::from(other == blank);
                (other == blank && (left == 0 || blank.symbol != b'?')).then_some(parameter)
            });
        }
    }
}

/// Gives each blank of a line the parameter that `choose` finds for it.
fn tie(line: &mut DraftLine, mut choose: impl FnMut(Blank) -> Option<usize>) {
    let is_test = is_test(line);
    let Content::Code(template) = &mut line.content else { return };
    for reference in &mut template.references {
        if let Referent::Blank(symbol) = reference.target
            && let Placement::Field { bits, .. } = reference.placement
            && let Some(parameter) =
                choose(Blank { symbol, bits, is_in_test: is_test && symbol == b'?' })
        {
            reference.target = Referent::Parameter(parameter);
        }
    }
}

fn every_number(bits: u8) -> Values {
    let last = Pick(u32::MAX >> (32 - bits));
    Values::Range(NumberRange { kind: NumberKind::Integer, first: 0, step: 1, last, default: None })
}

/// A title less its numbers, which `Slot 1` and `Slot 2` share.
fn stem(title: &str) -> String {
    title.replace(|c: char| c.is_ascii_digit(), "").trim().into()
}

/// Whether a table's `caption` shares a telling word with the end of `title`.
fn names(caption: &str, title: &str) -> bool {
    telling_words(title).last().is_some_and(|word| telling_words(caption).contains(word))
}

fn telling_words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
    words.filter(|word| word.len() > 2 && !VAGUE_WORDS.contains(&word.as_str())).collect()
}
