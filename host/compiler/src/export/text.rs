//! Our own syntax. Reading it gives back exactly the games that were written.

use crate::lists::comments::is_master_title;
use crate::lists::needs::Directory;
use crate::lists::references::origin;
use crate::lists::remarks::{stays_heading, stays_title};
use crate::lists::text::map::{header, table_row};
use crate::lists::text::{Token, classify, depends_on_context, is_damaged, quotes_digits, trim};
use crate::lists::{is_pnach, split_serial};
use ps2cheat_engine::{Placement, Reference, Word};
use ps2cheat_list::{
    Cheat, CheatList, Entry, FoundIn, Identity, Item, NumberRange, Origin, Parameter, Pick, Values,
};
use std::cell::LazyCell;
use std::fmt::{Result, Write};

/// Adds the text of `list` to `out`.
pub fn write(out: &mut String, list: &CheatList) {
    write_list(out, list).expect("writing to a string cannot fail");
}

fn fits_a_line(text: &str) -> bool {
    trim(text) == text && !text.contains(char::is_control)
}

/// Whether a line of its own is read as this title.
fn is_plain_title(title: &str) -> bool {
    matches!(classify(title), Token::Text(text) if text == title) && is_left_alone(title)
}

/// Whether nothing outside its own line changes how a title is read.
fn is_left_alone(title: &str) -> bool {
    let is_special = title.starts_with('/')
        || title.contains('=') && is_pnach(title)
        || is_master_title(title)
        || depends_on_context(title);
    fits_a_line(title) && !is_special
}

/// The nearest thing to `title` that reads back as itself above a code, for formats without directives.
pub(super) fn title_line(title: &str) -> String {
    let reads_back = |line: &String| {
        let quotes =
            matches!(classify(line), Token::Damaged(text) if text == *line && quotes_digits(line));
        (is_plain_title(line) || quotes && is_left_alone(line)) && stays_title(line, None)
    };
    let words = title.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty() && !is_damaged(word)).collect();
    let forms = [title.into(), format!("Cheat {title}"), format!("Cheat {}", words.join(" "))];
    forms.into_iter().find(reads_back).unwrap_or_else(|| "Cheat".into())
}

/// The same for a line that has no code under it, where digits in parentheses would be taken for a damaged one.
pub(super) fn heading_line(title: &str) -> String {
    Some(title_line(title)).filter(|line| is_plain_title(line)).unwrap_or_else(|| "Cheats".into())
}

fn directive(out: &mut String, keyword: &str, text: &str) -> Result {
    if fits_a_line(text) && !text.is_empty() && !text.starts_with('"') {
        writeln!(out, "//@{keyword} {text}")
    } else {
        writeln!(out, "//@{keyword} {}", serde_json::Value::from(text))
    }
}

fn write_list(out: &mut String, list: &CheatList) -> Result {
    if !out.is_empty() {
        out.push('\n');
    }
    write_identity(out, &list.identity)?;
    for parameter in &list.parameters {
        write_parameter(out, parameter)?;
    }
    if !list.parameters.is_empty() {
        out.push('\n');
    }
    if !list.identity.hooks.is_empty() {
        writeln!(out, "Mastercode")?;
        for hook in list.identity.hooks.iter() {
            writeln!(out, "{}", hook.line())?;
        }
    }
    let directory = LazyCell::new(|| Directory::new(list));
    // For each open group, whether it needs an `//@end`.
    let mut open = Vec::new();
    let close = |out: &mut String, open: &mut Vec<bool>, depth: usize| {
        for _ in open.drain(depth.min(open.len())..).filter(|&ends| ends) {
            out.push_str("//@end\n");
        }
    };
    // The entry above, if it was written as a plain heading.
    let mut heading = None;
    for (index, entry) in list.entries.iter().enumerate() {
        close(out, &mut open, entry.depth.into());
        let joins_a_map =
            index == 0 && !list.parameters.is_empty() && table_row(&entry.title).is_some();
        let is_plain =
            is_plain_title(&entry.title) && !joins_a_map && header(&entry.title).is_none();
        let keyword = match &entry.item {
            Item::Cheat(_) => (!is_plain || !stays_title(&entry.title, heading)).then_some("cheat"),
            Item::Group(group) if group.exclusive => Some("either"),
            Item::Group(group) if group.together => Some("group"),
            Item::Group(_) => {
                let next = list.entries.get(index + 1).map_or("", |next| &next.title);
                let stays = is_plain && stays_heading(&entry.title, next);
                (!stays || !is_heading(&list.entries[index..])).then_some("group")
            }
        };
        heading = (keyword.is_none() && entry.cheat().is_none()).then_some(&*entry.title);
        match keyword {
            Some(keyword) => directive(out, keyword, &entry.title)?,
            None => writeln!(out, "{}", entry.title)?,
        }
        for (keyword, text) in [("note", &entry.note), ("author", &entry.author)] {
            if !text.is_empty() {
                directive(out, keyword, text)?;
            }
        }
        if entry.found_in != FoundIn::LIST {
            directive(out, "from", &entry.found_in.words().join(" "))?;
        }
        match &entry.item {
            Item::Cheat(cheat) => {
                for &needed in &cheat.needs {
                    directive(out, "needs", &directory.name(list, needed, index))?;
                }
                write_cheat(out, cheat, &list.parameters)?
            }
            Item::Group(group) => {
                if group.together {
                    writeln!(out, "//@together")?;
                }
                open.push(keyword.is_some());
            }
        }
    }
    close(out, &mut open, 0);
    Ok(())
}

/// Whether the group that `entries` start with holds only cheats, and no cheat stands beside it.
fn is_heading(entries: &[Entry]) -> bool {
    let depth = entries[0].depth;
    let next = entries[1..].iter().find(|entry| entry.depth <= depth || entry.cheat().is_none());
    next.is_none_or(|next| next.depth < depth || next.depth == depth && next.cheat().is_none())
}

fn write_identity(out: &mut String, identity: &Identity) -> Result {
    let Identity { title, serial, checksum, .. } = identity;
    let mark = serial.map(|serial| format!(" /ID {}", serial.file_name()));
    let line = format!("\"{title}{}\"", mark.unwrap_or_default());
    match classify(&line) {
        Token::Game(read)
            if fits_a_line(&line)
                && !is_pnach(&line)
                && split_serial(read) == (title.clone(), *serial) =>
        {
            writeln!(out, "{line}")?
        }
        _ => {
            directive(out, "game", title)?;
            for serial in serial.iter() {
                writeln!(out, "//@serial {serial}")?;
            }
        }
    }
    for checksum in checksum.iter() {
        writeln!(out, "//ELF CRC {checksum:08X}")?;
    }
    Ok(())
}

fn write_parameter(out: &mut String, parameter: &Parameter) -> Result {
    let mark = if parameter.columns.is_empty() { "" } else { " table" };
    writeln!(out, "\n[{}]{mark}", parameter.name)?;
    let entries = match &parameter.values {
        Values::Range(range) => return writeln!(out, "{}", range_line(parameter, range)),
        Values::Map(entries) => entries,
    };
    let digits = |widest: Option<u32>| [2, 4, 8, 8][(widest.unwrap_or(0) | 1).ilog2() as usize / 8];
    let mut widths = vec![digits(entries.iter().map(|entry| entry.value).max())];
    widths.extend(parameter.columns.iter().map(|column| digits(column.iter().copied().max())));
    for (entry, row) in entries.iter().zip(0..) {
        let numbers = parameter.row(Pick(row)).zip(&widths);
        let numbers: Vec<_> =
            numbers.map(|(number, &width)| format!("{number:0width$X}")).collect();
        let numbers = numbers.join(",");
        let line = format!("{numbers}={}", entry.label);
        if is_plain_title(&line) && table_row(&line).is_some_and(|(read, _)| read == *entry) {
            writeln!(out, "{line}")?;
        } else {
            directive(out, &format!("entry {numbers}"), &entry.label)?;
        }
    }
    Ok(())
}

/// The line that defines `range`, which is `parameter`'s.
pub fn range_line(parameter: &Parameter, range: &NumberRange) -> String {
    let step = Values::Range(NumberRange { first: range.step, ..*range });
    let step = Parameter::new("", step);
    let first = parameter.label(Pick(0));
    let last = parameter.label(range.last);
    let default = range.default.map_or("none".into(), |pick| parameter.label(pick));
    format!("range {first} to {last} step {} default {default}", step.label(Pick(0)))
}

fn write_cheat(out: &mut String, cheat: &Cheat, parameters: &[Parameter]) -> Result {
    if cheat.enables {
        writeln!(out, "//@enable")?;
    }
    match cheat.origin {
        Origin::Titled => {}
        Origin::Untitled => writeln!(out, "//@untitled")?,
        Origin::SwitchedOff => writeln!(out, "//@off")?,
    }
    for line in cheat.pcsx2_lines.lines() {
        directive(out, "pcsx2", line)?;
    }
    for fault in cheat.fault.iter() {
        directive(out, "unusable", fault)?;
    }
    let mut unread = cheat.unread.iter().peekable();
    let mut references = &cheat.references[..];
    for (index, line) in cheat.lines.iter().enumerate() {
        while let Some(line) = unread.next_if(|line| line.position <= index) {
            directive(out, "unread", &line.text)?;
        }
        let own;
        (own, references) =
            references.split_at(references.iter().take_while(|r| r.line <= index).count());
        if own.is_empty() {
            writeln!(out, "{line}")?;
            continue;
        }
        let [first, second] = [(Word::First, line.first), (Word::Second, line.second)]
            .map(|(side, value)| word(value, own.iter().filter(|r| r.word == side), parameters));
        writeln!(out, "{first} {second}")?;
    }
    for line in unread {
        directive(out, "unread", &line.text)?;
    }
    Ok(())
}

fn word<'a>(
    mut value: u32,
    references: impl Iterator<Item = &'a Reference>,
    parameters: &[Parameter],
) -> String {
    let mut fields = Vec::new();
    let mut records = String::new();
    for reference in references {
        let parameter = &parameters[reference.parameter];
        let name = match parameter.columns.len() {
            0 => parameter.name.clone(),
            _ => format!("{}.{}", parameter.name, reference.column + 1),
        };
        match reference.placement {
            Placement::LowBytes => {
                let digits = 8 - value.trailing_zeros() as usize / 4;
                let at_least = if name.contains(char::is_alphabetic) { 0 } else { 2 };
                let digits = digits.next_multiple_of(2).clamp(at_least, 7);
                return format!("{}${name}", &format!("{value:08X}")[..digits]);
            }
            Placement::Field { shift, bits } => {
                fields.push((usize::from(shift / 4), usize::from(bits / 4), name))
            }
            Placement::Record { origin: stored, stride } => {
                value =
                    value.wrapping_add(origin(parameter).wrapping_sub(stored).wrapping_mul(stride));
                records += &format!("+${{{name}}}*{stride:X}");
            }
        }
    }
    let mut digits: Vec<_> = format!("{value:08X}").chars().rev().map(String::from).collect();
    for &(lowest, count, ref name) in &fields {
        for digit in digits.iter_mut().skip(lowest).take(count) {
            digit.clear();
        }
        let size = if fields.len() > 1 || name.contains(':') {
            format!(":{count}")
        } else {
            String::new()
        };
        digits[lowest.min(7)] = format!("${{{name}{size}}}");
    }
    digits.into_iter().rev().chain([records]).collect()
}
