//! Joining the lists of one disc.

use super::finish::distinct;
use super::naming::from_file_name;
use super::references::Names;
use super::sink::check_size;
use crate::select::{describe_game, game_names};
use crate::{LinkError, LoadError};
use ps2cheat_blob::{Game, Identity, Item, Listed, Serial, Stored, remove_repeats};
use ps2cheat_engine::Line;
use std::collections::HashMap;

/// Joins what `links` name, then the lists that have the same serial and checksum.
pub fn merge(mut lists: Vec<Stored>, links: &[Vec<String>]) -> Result<Vec<Stored>, LoadError> {
    if !links.is_empty() {
        let mut games: Vec<_> = lists.into_iter().map(Game::from).collect();
        for names in links {
            let (first, set) = take_linked(&mut games, names)
                .map_err(|error| LoadError::Link { names: names.clone(), error })?;
            games.insert(first, join(set)?);
        }
        lists = games.into_iter().map(Stored::from).collect();
    }
    let joined = |mut set: Vec<Stored>| match set.len() {
        1 => Ok(set.remove(0)),
        _ => join(set.into_iter().map(Game::from).collect()).map(Stored::from),
    };
    sets_of_one_disc(lists).into_iter().map(joined).collect()
}

/// Joins the `games` that have the same serial and checksum.
pub fn merge_games(games: Vec<Game>) -> Result<Vec<Game>, LoadError> {
    let merged = merge(games.into_iter().map(Stored::from).collect(), &[])?;
    Ok(merged.into_iter().map(Game::from).collect())
}

/// The sets that the lists of one disc are in.
struct DiscSets {
    /// Lists without cheats join this, and so does the first list with any.
    first: usize,
    by_enable_code: HashMap<Vec<Line>, usize>,
}

fn sets_of_one_disc(lists: Vec<Stored>) -> Vec<Vec<Stored>> {
    let mut sets: Vec<Vec<Stored>> = Vec::with_capacity(lists.len());
    let mut by_disc = HashMap::new();
    for list in lists {
        let mut set = sets.len();
        if let Identity { serial, checksum: Some(checksum), .. } = *list.identity() {
            let fresh = || DiscSets { first: set, by_enable_code: HashMap::new() };
            let DiscSets { first, by_enable_code } =
                by_disc.entry((serial, checksum)).or_insert_with(fresh);
            let otherwise = if by_enable_code.is_empty() { *first } else { set };
            set = match needs(&list.open()) {
                Some(lines) => *by_enable_code.entry(lines).or_insert(otherwise),
                None => *first,
            };
        }
        match sets.get_mut(set) {
            Some(set) => set.push(list),
            None => sets.push(vec![list]),
        }
    }
    sets
}

/// The lines of a list's enable code, unless it has no cheats. A game has one enable code for all
/// its cheats, so lists that differ in this cannot be joined.
fn needs(game: &Game) -> Option<Vec<Line>> {
    game.cheats().next()?;
    Some(game.enabling_lines().to_vec())
}

/// Takes the lists that `names` name out of `games`, and says where the first of them was.
///
/// Each name is a title or a disc. A disc that no list has gives the others its serial and checksum.
fn take_linked(games: &mut Vec<Game>, names: &[String]) -> Result<(usize, Vec<Game>), LinkError> {
    let mut is_chosen = vec![false; games.len()];
    let mut discs = Vec::new();
    for name in names {
        let named = games_named(games, name);
        let disc = from_file_name(name);
        if disc.serial.is_some() {
            discs.push(disc);
        } else if named.is_empty() {
            return Err(LinkError::UnknownGame(name.clone()));
        }
        for index in named {
            is_chosen[index] = true;
        }
    }
    let first = is_chosen.iter().position(|&is_chosen| is_chosen).ok_or(LinkError::NoList)?;
    let mut is_chosen = is_chosen.into_iter();
    let mut set: Vec<_> = games.extract_if(.., |_| is_chosen.next() == Some(true)).collect();

    let identities = || set.iter().map(|game| &game.identity).chain(&discs);
    let serial = identities().find_map(|identity| identity.serial);
    let checksum = identities().find_map(|identity| identity.checksum);
    let agrees = |identity: &Identity| {
        identity.serial.or(serial) == serial && identity.checksum.or(checksum) == checksum
    };
    if !identities().all(agrees) {
        return Err(LinkError::DifferentDiscs(identities().map(describe_game).collect()));
    }
    let mut enable_codes: Vec<_> = set.iter().filter_map(needs).collect();
    enable_codes.retain(|lines| !lines.is_empty());
    enable_codes.dedup();
    if enable_codes.len() > 1 {
        return Err(LinkError::DifferentEnableCodes);
    }
    set[0].identity.serial = serial;
    set[0].identity.checksum = checksum;
    Ok((first, set))
}

fn games_named(games: &[Game], name: &str) -> Vec<usize> {
    let wanted =
        Serial::parse(name).map_or(name.into(), |serial| serial.to_string()).to_lowercase();
    let is_named = |&index: &usize| {
        name == format!("@{}", index + 1)
            || game_names(&games[index].identity).iter().any(|known| known.to_lowercase() == wanted)
    };
    (0..games.len()).filter(is_named).collect()
}

/// One game out of several, which has each of their cheats once.
fn join(mut set: Vec<Game>) -> Result<Game, LoadError> {
    remove_repeats(&mut Vec::from_iter(&mut set), 0);
    let mut lists = set.into_iter();
    let mut game = lists.next().unwrap_or_default();
    if lists.len() == 0 {
        return Ok(game);
    }
    let mut names = Names::new(&game.parameters);
    let mut by_name: HashMap<_, _> =
        game.parameters.iter().map(|p| p.name.clone()).zip(0..).collect();
    for Game { identity, parameters, mut entries } in lists {
        if from_file_name(&game.identity.title).serial.is_some() {
            game.identity.title = identity.title;
        }
        game.identity.hooks.extend(identity.hooks);
        let renumber = |mut parameter: ps2cheat_blob::Parameter| {
            let same =
                by_name.get(&parameter.name).filter(|&&index| game.parameters[index] == parameter);
            same.copied().unwrap_or_else(|| {
                parameter.name = names.unique(&parameter.name);
                by_name.insert(parameter.name.clone(), game.parameters.len());
                game.parameters.push(parameter);
                game.parameters.len() - 1
            })
        };
        let indices: Vec<_> = parameters.into_iter().map(renumber).collect();
        for entry in &mut entries {
            if let Item::Cheat(cheat) = &mut entry.item {
                for needed in &mut cheat.needs {
                    *needed += game.entries.len();
                }
                for r in cheat.references.iter_mut() {
                    r.parameter = indices[r.parameter];
                }
            }
        }
        game.entries.extend(entries);
    }
    game.identity.hooks = distinct(game.identity.hooks);
    check_size(&game, 0).map_err(LoadError::Merge)?;
    Ok(game)
}
