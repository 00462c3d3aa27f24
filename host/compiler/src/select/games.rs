//! Finding the games that the user names.

use super::near::{Closeness, Guess, Lookup, Nameable};
use super::{Candidates, Named, SelectError};
use crate::collection::likeness::Likeness;
use crate::collection::title::{Region, Title};
use ps2cheat_list::{CheatList, Identity, Serial};

/// The game called `wanted`, or the only one.
pub fn find_game<'a>(
    games: &'a [CheatList],
    wanted: Option<&str>,
) -> Result<&'a CheatList, SelectError> {
    match (wanted, games) {
        (Some(wanted), _) => Ok(&games[game_index(games, wanted, &mut Vec::new())?]),
        (None, [only]) => Ok(only),
        (None, _) => {
            let describe = |index: usize| describe_game(&games[index].identity);
            Err(SelectError::GameNeeded(Candidates::new(0..games.len(), describe)))
        }
    }
}

/// The indices of the games that have these `names`, each once.
pub fn game_indices(
    games: &[CheatList],
    names: &[String],
    guesses: &mut Vec<Guess>,
) -> Result<Vec<usize>, SelectError> {
    let mut indices = Vec::new();
    for name in names {
        let index = game_index(games, name, guesses)?;
        if !indices.contains(&index) {
            indices.push(index);
        }
    }
    Ok(indices)
}

fn game_index(
    games: &[CheatList],
    wanted: &str,
    guesses: &mut Vec<Guess>,
) -> Result<usize, SelectError> {
    let serial = Serial::parse(wanted).map(|serial| serial.to_string());
    let nameable =
        |(index, game): (usize, &CheatList)| Nameable { index, names: game_names(&game.identity) };
    let things: Vec<_> = games.iter().enumerate().map(nameable).collect();
    let describe = |index: usize| describe_game(&games[index].identity);
    let wanted = serial.as_deref().unwrap_or(wanted);
    let lookup = Lookup { what: Named::Game, wanted, things: &things, describe: &describe };
    if let Some(index) = lookup.surely()? {
        return Ok(index);
    }
    if serial.is_some() {
        return Err(lookup.unknown());
    }
    lookup.guess(nearest(games, &things, wanted), guesses)?.ok_or_else(|| lookup.unknown())
}

/// The games whose titles come nearest to `wanted`. None is a sequel of it, or for another region.
fn nearest(games: &[CheatList], things: &[Nameable], wanted: &str) -> Vec<usize> {
    let sought = Title::parse(wanted);
    let titles: Vec<_> = games.iter().map(|game| Title::parse(&game.identity.title)).collect();
    let numbers = sought.numbers();
    let is_possible = |&index: &usize| {
        let of_serial = games[index].identity.serial.and_then(Region::of_serial);
        let mut regions = titles[index].regions.iter().chain(&of_serial);
        let is_in_region =
            sought.regions.is_empty() || regions.any(|own| sought.regions.contains(own));
        is_in_region && !titles[index].is_empty() && titles[index].numbers() == numbers
    };
    let possible: Vec<_> = (0..games.len()).filter(is_possible).collect();
    let having = |test: &dyn Fn(usize) -> bool| {
        Vec::from_iter(possible.iter().copied().filter(|&i| test(i)))
    };

    let same_words = Closeness::SameWords.among(things, wanted);
    let with_words = Closeness::HasWords.among(things, wanted);
    let has_words = |index: usize| with_words.binary_search(&index).is_ok();
    let likeness = |index: usize| Likeness::of(&sought, &titles[index]);
    let is_same = |index: usize| likeness(index) == Some(Likeness::Same);
    let resembles = |index: usize| likeness(index) == Some(Likeness::Respelt);
    // A remark in brackets, such as "(Demo)", is no part of a title's key.
    let remarks = |text: &str| text.contains(['(', '[']);
    let is_as_plain = |index: usize| !remarks(wanted) && !remarks(&games[index].identity.title);
    let tiers = [
        same_words,
        having(&|index| is_same(index) && is_as_plain(index)),
        having(&|index| is_same(index) && has_words(index)),
        having(&is_same),
        having(&|index| resembles(index) && is_as_plain(index)),
        having(&resembles),
        having(&has_words),
    ];
    let mut found = tiers.into_iter().find(|tier| !tier.is_empty()).unwrap_or_default();
    // A pack of master codes has a list without cheats for nearly every game.
    let has_cheats = |&index: &usize| games[index].cheats().next().is_some();
    if found.iter().any(has_cheats) {
        found.retain(has_cheats);
    }
    found
}

/// `SLUS-20062_7EA439F5`, as PCSX2 names its files, or the half of it that is known.
fn disc_name(identity: &Identity) -> Option<String> {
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
