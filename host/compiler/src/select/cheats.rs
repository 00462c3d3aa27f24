//! Finding the cheats that the user names.

use super::near::{Closeness, Guess, Lookup, Nameable};
use super::{Named, SelectError};
use crate::lists::comments::STAND_INS;
use ps2cheat_list::{CheatList, Entry, Origin, Pick, Values};

/// A cheat that was named.
#[derive(Clone, Copy)]
pub struct NamedCheat {
    pub entry: usize,
    /// The value of its first map, if it was named by that label.
    pub value: Option<Pick>,
}

/// The cheat called `wanted`, or the cheats of a group that goes on together. A cheat that has been
/// folded into a value is found by its label.
pub fn find_cheats(
    game: &CheatList,
    wanted: &str,
    guesses: &mut Vec<Guess>,
) -> Result<Vec<NamedCheat>, SelectError> {
    let paths = paths(game, "/", str::to_owned);
    let nameables = |is_kind: fn(&Entry) -> bool| -> Vec<_> {
        let names =
            |index: usize| tails(&paths[index], &game.entries[index].title).map(String::from);
        let entries = (0..paths.len()).filter(|&index| is_kind(&game.entries[index]));
        entries.map(|index| Nameable { index, names: names(index).collect() }).collect()
    };
    let describe = |index: usize| paths[index].clone();
    let lookup = |things| Lookup { what: Named::Cheat, wanted, things, describe: &describe };
    let groups = nameables(|entry| entry.item.goes_on_together());
    let cheats = nameables(|entry| entry.cheat().is_some());
    let whole = |entry: usize| {
        let members =
            (entry..game.members(entry).end).filter(|&at| game.entries[at].cheat().is_some());
        Ok(members.map(|entry| NamedCheat { entry, value: None }).collect())
    };

    // A part that has no title of its own has its group's.
    for things in [&groups, &cheats] {
        if let Some(entry) = lookup(things).surely()? {
            return whole(entry);
        }
    }
    if let Some(entry) = untitled_patches(game, wanted) {
        return whole(entry);
    }
    let (values, labelled) = values(game, &paths);
    for closeness in Closeness::NEAR {
        for things in [&groups, &cheats] {
            if let Some(entry) = lookup(things).guess(closeness.among(things, wanted), guesses)? {
                return whole(entry);
            }
        }
        let found = closeness.among(&labelled, wanted);
        let describe_value =
            |value: usize| labelled[value].names.last().cloned().unwrap_or_default();
        if let [only] = found[..] {
            guesses.push(Guess { wanted: wanted.into(), taken: describe_value(only) });
            return Ok(vec![values[only]]);
        }
        if !found.is_empty() {
            let values =
                found.into_iter().map(|value| (values[value].entry, describe_value(value)));
            return Err(SelectError::AmbiguousValue {
                name: wanted.into(),
                candidates: values.collect(),
            });
        }
    }
    Err(lookup(&cheats).unknown())
}

/// Each value of the cheats that start with a map, and its names.
fn values(game: &CheatList, paths: &[String]) -> (Vec<NamedCheat>, Vec<Nameable>) {
    let mut values = Vec::new();
    let mut labelled = Vec::new();
    for (entry, cheat) in game.cheats() {
        let Some(reference) = cheat.references.first() else { continue };
        let Values::Map(entries) = &game.parameters[reference.parameter].values else { continue };
        let title = &game.entries[entry].title;
        for (label, pick) in entries.iter().map(|entry| &entry.label).zip(0..) {
            let names = vec![
                label.clone(),
                format!("{title} {label}"),
                // As it was under a heading of its own.
                format!("{label} Codes/{title}"),
                format!("{title} Codes/{label}"),
                format!("{}: {label}", paths[entry]),
            ];
            labelled.push(Nameable { index: values.len(), names });
            values.push(NamedCheat { entry, value: Some(Pick(pick)) });
        }
    }
    (values, labelled)
}

/// What stood in its list without a title, if `wanted` is a name for that and there is only one.
fn untitled_patches(game: &CheatList, wanted: &str) -> Option<usize> {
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
pub fn paths(game: &CheatList, separator: &str, spell: impl Fn(&str) -> String) -> Vec<String> {
    let mut titles = Vec::new();
    let path = |entry: &Entry| {
        titles.truncate(entry.depth.into());
        titles.push(spell(&entry.title));
        titles.join(separator)
    };
    game.entries.iter().map(path).collect()
}

/// `Ice`, `Handling/Ice` and `Vehicles/Handling/Ice`, for that `path` to the cheat `title`.
pub fn tails<'a>(path: &'a str, title: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let groups = &path[..path.len() - title.len()];
    groups.rmatch_indices('/').map(|(at, _)| &path[at + 1..]).chain([path])
}
