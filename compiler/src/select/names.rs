//! Finding the games, cheats and values that the user names.

use super::{Candidates, Named, SelectError};
use crate::lists::comments::STAND_INS;
use ps2cheat_blob::{
    Entry, Game, Identity, MapEntry, NumberRange, Origin, Parameter, Pick, Serial,
};

pub fn describe_entry(entry: &MapEntry) -> String {
    format!("{:02X} = {}", entry.value, entry.label)
}

pub fn find_entry(name: &str, entries: &[MapEntry], wanted: &str) -> Result<Pick, SelectError> {
    let value = u32::from_str_radix(wanted.strip_prefix("0x").unwrap_or(wanted), 16).ok();
    let by_label = entries.iter().any(|entry| entry.label.eq_ignore_ascii_case(wanted));
    let index = match entries.iter().position(|entry| Some(entry.value) == value) {
        Some(index) if !by_label => index,
        _ => {
            let names = entries.iter().map(|entry| vec![entry.label.clone()]).enumerate();
            let what = Named::Entry { map: name.into() };
            find(what, wanted, names.collect(), |index| describe_entry(&entries[index]))?
        }
    };
    Ok(Pick(index as u32))
}

pub fn find_number(
    parameter: &Parameter,
    range: &NumberRange,
    wanted: &str,
) -> Result<Pick, SelectError> {
    let hex = wanted.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let number = hex.map_or(wanted.parse().unwrap_or(f64::NAN), f64::from);
    let units = number * range.scale() as f64;
    let position = (units - range.first as f64) / range.step as f64;
    let pick = Pick(position.round() as u32);
    let is_a_step = (position - f64::from(pick.0)).abs() < 1e-4;
    if !is_a_step || pick > range.last {
        return Err(SelectError::OutOfRange {
            range: parameter.name.clone(),
            first: parameter.label(Pick(0)).into(),
            last: parameter.label(range.last).into(),
            step: (range.step as f64 / range.scale() as f64).to_string(),
            wanted: wanted.into(),
        });
    }
    Ok(pick)
}

/// The game called `wanted`, or the only one.
pub fn find_game<'a>(games: &'a [Game], wanted: Option<&str>) -> Result<&'a Game, SelectError> {
    let describe = |index: usize| describe_game(&games[index].identity);
    let wanted = match (wanted, games) {
        (None, [only]) => return Ok(only),
        (None, _) => {
            return Err(SelectError::GameNeeded(Candidates::new(0..games.len(), describe)));
        }
        (Some(wanted), _) => Serial::parse(wanted).map_or(wanted.into(), |s| s.to_string()),
    };
    let names = games.iter().map(|game| game_names(&game.identity));
    Ok(&games[find(Named::Game, &wanted, names.enumerate().collect(), describe)?])
}

/// `SLUS-20062_7EA439F5`, as PCSX2 names its files, or the half of it that is known.
pub fn disc_name(identity: &Identity) -> Option<String> {
    let checksum = identity.checksum.map(|checksum| format!("{checksum:08X}"));
    match (identity.serial, checksum) {
        (Some(serial), Some(checksum)) => Some(format!("{serial}_{checksum}")),
        (serial, checksum) => serial.map(|serial| serial.to_string()).or(checksum),
    }
}

/// A game's title, with its disc in brackets.
pub fn describe_game(identity: &Identity) -> String {
    let disc = disc_name(identity).map(|disc| format!(" [{disc}]"));
    format!("{}{}", identity.title, disc.unwrap_or_default())
}

/// Everything that a game can be called.
pub fn game_names(identity: &Identity) -> Vec<String> {
    let serial = identity.serial.map(|serial| serial.to_string());
    [identity.title.clone()].into_iter().chain(serial).chain(disc_name(identity)).collect()
}

/// The cheat called `wanted`, or the cheats of a group that goes on together.
pub fn find_cheats(game: &Game, wanted: &str) -> Result<Vec<usize>, SelectError> {
    let paths = paths(game, "/", str::to_owned);
    // Any tail of a path will do, so `Handling/Ice` finds `Vehicles/Handling/Ice`.
    let names = |index: usize| {
        let path = &paths[index];
        let groups = &path[..path.len() - game.entries[index].title.len()];
        let starts = groups.match_indices('/').map(|(at, _)| at + 1).chain([0]);
        (index, starts.map(|start| path[start..].to_owned()).collect())
    };
    let among = |is_kind: &dyn Fn(&Entry) -> bool| {
        let entries = (0..paths.len()).filter(|&index| is_kind(&game.entries[index]));
        find(Named::Cheat, wanted, entries.map(names).collect(), |index| paths[index].clone())
    };
    // A part that has no title of its own has its group's.
    let found = match among(&|entry| entry.item.goes_on_together()) {
        Err(SelectError::Unknown { .. }) => among(&|entry| entry.cheat().is_some()),
        group => group,
    };
    let entry = match found {
        Err(error @ SelectError::Unknown { .. }) => untitled_patches(game, wanted).ok_or(error)?,
        found => found?,
    };
    if game.entries[entry].cheat().is_some() {
        return Ok(vec![entry]);
    }
    Ok(game.members(entry).filter(|&member| game.entries[member].cheat().is_some()).collect())
}

/// What stood in its list without a title, if `wanted` is a name for that and there is only one.
fn untitled_patches(game: &Game, wanted: &str) -> Option<usize> {
    let is_untitled = |&index: &usize| {
        let entry = &game.entries[index];
        entry.item.goes_on_together() || entry.cheat().is_some_and(|c| c.origin == Origin::Untitled)
    };
    let is_stand_in = STAND_INS.iter().any(|name| name.eq_ignore_ascii_case(wanted));
    let mut entries = (0..game.entries.len()).filter(is_untitled);
    let first = entries.next()?;
    (is_stand_in && entries.next().is_none()).then_some(first)
}

/// The path of every entry, with each title passed through `spell`.
pub fn paths(game: &Game, separator: &str, spell: impl Fn(&str) -> String) -> Vec<String> {
    let mut titles = Vec::new();
    let path = |entry: &Entry| {
        titles.truncate(entry.depth.into());
        titles.push(spell(&entry.title));
        titles.join(separator)
    };
    game.entries.iter().map(path).collect()
}

/// The index whose names include `wanted`, exactly or failing that in any case, or which `wanted`
/// numbers as `@N`.
fn find(
    what: Named,
    wanted: &str,
    named: Vec<(usize, Vec<String>)>,
    describe: impl Fn(usize) -> String,
) -> Result<usize, SelectError> {
    let having = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let fitting = named.iter().filter(|(_, names)| names.iter().any(|name| test(name)));
        fitting.map(|(index, _)| *index).collect()
    };
    let lower = wanted.to_lowercase();
    let number = wanted.strip_prefix('@').and_then(|digits| digits.parse::<usize>().ok());
    let mut found: Vec<_> = named.iter().map(|n| n.0).filter(|i| Some(i + 1) == number).collect();
    if found.is_empty() {
        found = having(&|name| name == wanted);
    }
    if found.is_empty() {
        found = having(&|name| name.to_lowercase() == lower);
    }
    match found[..] {
        [index] => Ok(index),
        [] => {
            let mut near = having(&|name| name.to_lowercase().contains(&lower));
            if near.is_empty() {
                near = having(&|_| true);
            }
            let candidates = Candidates::new(near.into_iter(), describe);
            Err(SelectError::Unknown { what, name: wanted.into(), candidates })
        }
        _ => {
            let candidates = Candidates::new(found.into_iter(), describe);
            Err(SelectError::Ambiguous { what, name: wanted.into(), candidates })
        }
    }
}
