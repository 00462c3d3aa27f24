//! Reading and changing the text of a cheat list.

use crate::editing::text::TextFile;
use anyhow::{Result, bail, ensure};
use ps2cheat_blob::{Game, NumberKind, Serial, Values as ListValues};
use ps2cheat_stat::editor::{Editor, Stat, Values};
use ps2cheat_stat::{Encoding, Kind, Order, Origin, Reading};

pub fn games(file: &TextFile, text: &str) -> Result<Vec<Game>> {
    Ok(ps2cheat_compiler::games_in(&file.path.to_string_lossy(), text.as_bytes())?)
}

pub fn has_cheats(file: &TextFile) -> bool {
    games(file, &file.text)
        .is_ok_and(|games| games.iter().any(|game| game.cheats().next().is_some()))
}

/// The list's cheats that are one plain write, as the stats of an editor.
pub fn as_editor(file: &TextFile, origin: &Origin) -> Option<Editor> {
    let games = games(file, &file.text).ok()?;
    let serial = Serial::parse(&origin.serial);
    let may_be_it =
        |game: &&Game| game.identity.serial.zip(serial).is_none_or(|(own, wanted)| own == wanted);
    let stats: Vec<_> = games.iter().filter(may_be_it).flat_map(stats).collect();
    (origin.is_memory && !stats.is_empty()).then(|| Editor { stats, ..Editor::default() })
}

pub fn stats(game: &Game) -> impl Iterator<Item = Stat> {
    game.cheats().filter_map(|(index, cheat)| {
        let [line] = game.fill(cheat, &[])[..] else { return None };
        let encoding = match cheat.parameters().last().map(|&last| &game.parameters[last].values) {
            Some(ListValues::Range(range)) if range.kind != NumberKind::Integer => Encoding::Float,
            Some(ListValues::Range(range)) if range.first < 0 => Encoding::Signed,
            _ => Encoding::Unsigned,
        };
        let code_type = line.first >> 28;
        let address = line.first & 0x0FFF_FFFF;
        let reading = Reading {
            offset: address as usize,
            kind: Kind::new(encoding, Order::Little, 1 << code_type)?,
        };
        Some(Stat {
            name: game.entries[index].title.clone(),
            reading,
            values: Values::Any,
            depth: 0,
            line: 0,
        })
    })
}

/// The first word of the code that writes `size` bytes at `address`.
pub fn write_code(address: usize, size: usize) -> String {
    format!("{}{address:07X}", size / 2)
}

/// `text` with `added` at the end of `game`, or at the very end.
pub fn inserted(text: &str, game: Option<&Game>, added: &str) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut end = 0;
    let mut is_inside = false;
    for line in Editor::lines(text.trim_end_matches('\x1A')) {
        match (line.trim_start().strip_prefix('"'), game) {
            (Some(_), _) if is_inside => break,
            (Some(title), Some(game)) => {
                let rest = title.trim_start().strip_prefix(&game.identity.title);
                is_inside = rest.is_some_and(|rest| rest.trim_start().starts_with(['"', '/', '@']));
            }
            _ => {}
        }
        end += line.len();
    }
    let (head, tail) = text.split_at(end);
    let added = match head {
        "" => added.trim_start().into(),
        _ if head.ends_with(['\n', '\r']) => added.to_owned(),
        _ => format!("\n{added}"),
    };
    let gap = if tail.trim_end_matches('\x1A').is_empty() { "" } else { newline };
    format!("{head}{}{gap}{tail}", added.replace('\n', newline))
}

/// The list with the address of the cheat `earlier` changed.
pub fn moved(file: &TextFile, earlier: &Stat, now: Reading) -> Result<(String, String)> {
    let size = earlier.reading.kind.size();
    let old = write_code(earlier.reading.offset, size);
    let new = write_code(now.offset, size);
    let lines: Vec<_> = Editor::lines(&file.text).collect();
    let is_it = |&at: &usize| {
        lines[at].split_whitespace().next() == Some(&old) && lines[at - 1].contains(&earlier.name)
    };
    let is_float = |reading: Reading| reading.kind.encoding() == Encoding::Float;
    ensure!(
        is_float(now) == is_float(earlier.reading),
        "\"{}\" writes another type than {}; keep the find under another name",
        earlier.name,
        now.kind
    );
    let ([at], true) = (
        &Vec::from_iter((1..lines.len()).filter(is_it))[..],
        now.is_native() && now.kind.size() == size,
    ) else {
        bail!(
            "\"{}\" is not as `stat keep` would have written it; keep the find under another name",
            earlier.name
        )
    };
    let line = lines[*at].replacen(&old, &new, 1);
    Ok((lines[..*at].concat() + &line + &lines[at + 1..].concat(), line))
}
