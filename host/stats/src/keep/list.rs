//! Reading and changing the text of a cheat list.

use crate::editor::{Editor, EditorStat, StatValues};
use crate::{Encoding, KeepError, Order, Result, SearchOrigin, StatKind, StatReading, TextFile};
use ps2cheat_files::ensure;
use ps2cheat_list::{CheatList, NumberKind, Serial, Values as ListValues};
use std::ops::Range;

pub fn games(file: &TextFile, text: &str) -> Result<Vec<CheatList>> {
    Ok(ps2cheat_compiler::lists_in(&file.path.to_string_lossy(), text.as_bytes())?)
}

pub fn has_cheats(file: &TextFile) -> bool {
    games(file, &file.text)
        .is_ok_and(|games| games.iter().any(|game| game.cheats().next().is_some()))
}

/// The list's cheats that are one plain write, as the stats of an editor.
pub fn as_editor(file: &TextFile, origin: &SearchOrigin) -> Option<Editor> {
    let games = games(file, &file.text).ok()?;
    let serial = Serial::parse(&origin.serial);
    let may_be_it = |game: &&CheatList| {
        game.identity.serial.zip(serial).is_none_or(|(own, wanted)| own == wanted)
    };
    let stats: Vec<_> = games.iter().filter(may_be_it).flat_map(stats).collect();
    (origin.is_memory && !stats.is_empty()).then(|| Editor { stats, ..Editor::default() })
}

pub fn stats(game: &CheatList) -> impl Iterator<Item = EditorStat> {
    game.cheats().filter_map(|(index, cheat)| {
        let [line] = game.fill(cheat, &[])[..] else { return None };
        let encoding = match cheat.parameters().last().map(|&last| &game.parameters[last].values) {
            Some(ListValues::Range(range)) if range.kind != NumberKind::Integer => Encoding::Float,
            Some(ListValues::Range(range)) if range.first < 0 => Encoding::Signed,
            _ => Encoding::Unsigned,
        };
        let code_type = line.first >> 28;
        let address = line.first & 0x0FFF_FFFF;
        let reading = StatReading {
            offset: address as usize,
            kind: StatKind::new(encoding, Order::Little, 1 << code_type)?,
        };
        Some(EditorStat {
            name: game.entries[index].title.clone(),
            reading,
            values: StatValues::Any,
            depth: 0,
            line: 0,
        })
    })
}

/// The first word of the code that writes `size` bytes at `address`.
pub fn write_code(address: usize, size: usize) -> String {
    format!("{}{address:07X}", size / 2)
}

/// The parts of `text` that may be `game`: each from a line with its title up to the next title.
/// Versions of a game can have one title, so only reading the result tells which is meant.
pub fn sections(text: &str, game: Option<&CheatList>) -> Vec<Range<usize>> {
    let text = text.trim_end_matches('\x1A');
    let mut sections = Vec::<Range<usize>>::new();
    let mut end = 0;
    let mut is_inside = false;
    for line in Editor::lines(text) {
        if let (Some(title), Some(game)) = (line.trim_start().strip_prefix('"'), game) {
            let rest = title.trim_start().strip_prefix(&game.identity.title);
            is_inside = rest.is_some_and(|rest| rest.trim_start().starts_with(['"', '/', '@']));
            sections.extend(is_inside.then_some(end..end));
        }
        end += line.len();
        if let (Some(section), true) = (sections.last_mut(), is_inside) {
            section.end = end;
        }
    }
    // A list of one game needs no title.
    sections.push(0..end);
    sections
}

/// `text` with `checksum` given to its game `index`.
pub fn with_checksum(file: &TextFile, text: &str, index: usize, checksum: u32) -> Option<String> {
    let mut wanted = games(file, text).ok()?;
    wanted.get_mut(index)?.identity.checksum = Some(checksum);
    sections(text, wanted.get(index)).into_iter().find_map(|section| {
        let title = Editor::lines(&text[section.clone()]).next()?;
        let start =
            section.start + if title.trim_start().starts_with('"') { title.len() } else { 0 };
        let line = checksum_line(checksum) + newline(text);
        let marked = format!("{}{line}{}", &text[..start], &text[start..]);
        (games(file, &marked).ok()? == wanted).then_some(marked)
    })
}

pub fn checksum_line(checksum: u32) -> String {
    format!("//ELF CRC {checksum:08X}")
}

fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// `text` with the lines `added` at the offset `end`.
pub fn inserted(text: &str, end: usize, added: &str) -> String {
    let newline = newline(text);
    let (head, tail) = text.split_at(end);
    let added = match head {
        "" => added.trim_start().into(),
        _ if head.ends_with(['\n', '\r']) => added.to_owned(),
        _ => format!("\n{added}"),
    };
    let gap = if tail.trim_end_matches('\x1A').is_empty() { "" } else { newline };
    format!("{head}{}{gap}{tail}", added.replace('\n', newline))
}

/// The list with the address of the cheat `earlier` of its game `index` changed, and the new line.
pub fn moved(
    file: &TextFile,
    index: usize,
    earlier: &EditorStat,
    now: StatReading,
) -> Result<(String, String)> {
    let is_float = |reading: StatReading| reading.kind.encoding() == Encoding::Float;
    ensure!(
        is_float(now) == is_float(earlier.reading),
        KeepError::OtherType { name: earlier.name.clone(), kind: now.kind }
    );
    let size = earlier.reading.kind.size();
    let old = write_code(earlier.reading.offset, size);
    let new = write_code(now.offset, size);
    let before = games(file, &file.text)?;
    let mut wanted = Vec::from_iter(stats(&before[index]));
    for stat in wanted.iter_mut().filter(|stat| *stat == earlier).take(1) {
        stat.reading.offset = now.offset;
    }
    // Other cheats and games may have the same line, so each is tried and the result is read.
    let lines: Vec<_> = Editor::lines(&file.text).collect();
    let attempt = |at: usize| {
        let (indent, code) = lines[at].split_at(lines[at].len() - lines[at].trim_start().len());
        let (_, rest) =
            code.split_at_checked(old.len()).filter(|(word, _)| word.eq_ignore_ascii_case(&old))?;
        let line = format!("{indent}{new}{rest}");
        let text = lines[..at].concat() + &line + &lines[at + 1..].concat();
        let mut after = games(file, &text).ok()?;
        let own = std::mem::replace(after.get_mut(index)?, before[index].clone());
        (after == before && stats(&own).eq(wanted.iter().cloned())).then_some((text, line))
    };
    match (0..lines.len()).find_map(attempt) {
        Some(moved) if now.is_native() && now.kind.size() == size => Ok(moved),
        _ => Err(KeepError::Rewritten(earlier.name.clone()).into()),
    }
}
