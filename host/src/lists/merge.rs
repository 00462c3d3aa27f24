//! Joining the lists of one disc.

use super::finish::distinct;
use super::naming::from_file_name;
use super::references::Names;
use super::sink::check_size;
use crate::select::{describe_game, game_names};
use anyhow::{Result, bail, ensure};
use ps2cheat_blob::{Game, Identity, Item, Serial};
use ps2cheat_engine::Line;
use std::collections::HashMap;

/// Joins what `links` name, then the lists that have the same serial and checksum.
pub fn merge(mut games: Vec<Game>, links: &[String]) -> Result<Vec<Game>> {
    for names in links {
        link(&mut games, names)?;
    }
    let mut sets: Vec<Vec<Game>> = Vec::with_capacity(games.len());
    let mut by_disc = HashMap::<_, Vec<(usize, Option<Vec<Line>>)>>::new();
    for game in games {
        let Some(checksum) = game.identity.checksum else {
            sets.push(vec![game]);
            continue;
        };
        let (known, needs) =
            (by_disc.entry((game.identity.serial, checksum)).or_default(), needs(&game));
        match known
            .iter_mut()
            .find(|(_, theirs)| needs.is_none() || theirs.is_none() || *theirs == needs)
        {
            Some((set, theirs)) => {
                *theirs = theirs.take().or(needs);
                sets[*set].push(game);
            }
            None => {
                known.push((sets.len(), needs));
                sets.push(vec![game]);
            }
        }
    }
    sets.into_iter().map(join).collect()
}

/// The lines of a list's enable code, unless it has no cheats. A game has one enable code for all
/// its cheats, so lists that differ in this cannot be joined.
fn needs(game: &Game) -> Option<Vec<Line>> {
    game.cheats().next()?;
    let enable_code = game.enable_code().and_then(|entry| game.entries[entry].cheat());
    Some(enable_code.map(|cheat| cheat.lines.clone()).unwrap_or_default())
}

/// Each name is a title or a disc. A disc that no list has gives the others its serial and checksum.
fn link(games: &mut Vec<Game>, names: &str) -> Result<()> {
    let mut chosen = vec![false; games.len()];
    let mut discs = Vec::new();
    for name in names.split('=').map(str::trim) {
        let disc = Some(from_file_name(name)).filter(|disc| disc.serial.is_some());
        let wanted =
            Serial::parse(name).map_or(name.into(), |serial| serial.to_string()).to_lowercase();
        let mut found = disc.is_some();
        for (index, game) in games.iter().enumerate() {
            let is_named = |known: &String| known.to_lowercase() == wanted;
            if game_names(&game.identity).iter().any(is_named) || name == format!("@{}", index + 1)
            {
                (chosen[index], found) = (true, true);
            }
        }
        ensure!(found, "--link: no game is called \"{name}\"; `ps2cheat list` shows them");
        discs.extend(disc);
    }
    let Some(first) = chosen.iter().position(|&chosen| chosen) else {
        bail!("--link {names} names no list");
    };
    let mut chosen = chosen.into_iter();
    let mut set: Vec<_> = games.extract_if(.., |_| chosen.next() == Some(true)).collect();
    let all = || set.iter().map(|game| &game.identity).chain(&discs);
    let (serial, checksum) = (all().find_map(|id| id.serial), all().find_map(|id| id.checksum));
    let differs =
        |id: &&Identity| id.serial.or(serial) != serial || id.checksum.or(checksum) != checksum;
    if all().any(|identity| differs(&identity)) {
        let known: Vec<_> = all().map(describe_game).collect();
        bail!("--link {names} would join different discs or revisions:\n  {}", known.join("\n  "));
    }
    let mut enable_codes = set.iter().filter_map(needs).filter(|lines| !lines.is_empty());
    let one = enable_codes.next();
    ensure!(
        enable_codes.all(|other| Some(other) == one),
        "--link {names}: their enable codes differ"
    );
    (set[0].identity.serial, set[0].identity.checksum) = (serial, checksum);
    games.insert(first, join(set)?);
    Ok(())
}

/// One game out of several, which keeps every entry.
fn join(set: Vec<Game>) -> Result<Game> {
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
                cheat.references.iter_mut().for_each(|r| r.parameter = indices[r.parameter]);
            }
        }
        game.entries.extend(entries);
    }
    game.identity.hooks = distinct(game.identity.hooks);
    check_size(&game)?;
    Ok(game)
}
