//! Joining the lists of one disc.

use super::finish::distinct;
use super::naming::from_file_name;
use super::references::Names;
use super::sink::check_size;
use crate::select::{describe_game, game_names};
use crate::{LinkError, LoadError};
use ps2cheat_blob::{Listed, Stored};
use ps2cheat_engine::Line;
use ps2cheat_list::{CheatList, Identity, Item, Serial, remove_repeats};
use std::collections::HashMap;

/// Joins what `links` name, then the lists that have the same serial and checksum.
pub fn merge(mut lists: Vec<Stored>, links: &[Vec<String>]) -> Result<Vec<Stored>, LoadError> {
    if !links.is_empty() {
        let mut opened: Vec<_> = lists.into_iter().map(CheatList::from).collect();
        for names in links {
            let failure = |error| LoadError::Link { names: names.clone(), error };
            if names.iter().any(|name| from_file_name(name).serial.is_some()) {
                give_disc(&mut opened, names).map_err(failure)?;
            } else {
                let (first, set) = take_linked(&mut opened, names).map_err(failure)?;
                opened.insert(first, join(set)?);
            }
        }
        lists = opened.into_iter().map(Stored::from).collect();
    }
    let joined = |mut set: Vec<Stored>| match set.len() {
        1 => Ok(set.remove(0)),
        _ => join(set.into_iter().map(CheatList::from).collect()).map(Stored::from),
    };
    sets_of_one_disc(lists).into_iter().map(joined).collect()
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

/// The lines of a list's enable code, unless it has no cheats. A list has one enable code for all
/// its cheats, so lists that differ in this cannot be joined.
fn needs(list: &CheatList) -> Option<Vec<Line>> {
    list.cheats().next()?;
    Some(list.enabling_lines().to_vec())
}

/// The serial and the checksum of `identities`, if they agree on those.
fn common_disc<'a>(
    identities: impl Iterator<Item = &'a Identity> + Clone,
) -> Result<Identity, LinkError> {
    let serial = identities.clone().find_map(|identity| identity.serial);
    let checksum = identities.clone().find_map(|identity| identity.checksum);
    let disc = Identity { serial, checksum, ..Identity::default() };
    if identities.clone().all(|identity| may_be_for(identity, &disc)) {
        return Ok(disc);
    }
    Err(LinkError::DifferentDiscs(identities.map(describe_game).collect()))
}

fn may_be_for(list: &Identity, disc: &Identity) -> bool {
    list.serial.zip(disc.serial).is_none_or(|(own, its)| own == its)
        && list.checksum.zip(disc.checksum).is_none_or(|(own, its)| own == its)
}

/// Gives the disc that some of `names` name to the lists that the others name. Namesakes for other discs stay as
/// they are.
fn give_disc(lists: &mut [CheatList], names: &[String]) -> Result<(), LinkError> {
    let discs: Vec<_> = names.iter().map(|name| from_file_name(name)).collect();
    let disc = common_disc(discs.iter().filter(|disc| disc.serial.is_some()))?;
    let mut has_given = false;
    for (name, own) in names.iter().zip(&discs) {
        let named = lists_named(lists, name);
        let (fitting, others): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|&list| may_be_for(&lists[list].identity, &disc));
        if fitting.is_empty() && own.serial.is_none() {
            let others: Vec<_> =
                others.iter().map(|&list| describe_game(&lists[list].identity)).collect();
            return Err(match others.is_empty() {
                true => LinkError::UnknownGame(name.clone()),
                false => LinkError::DifferentDiscs(others),
            });
        }
        for list in fitting {
            let identity = &mut lists[list].identity;
            identity.serial = disc.serial;
            identity.checksum = identity.checksum.or(disc.checksum);
            has_given = true;
        }
    }
    if has_given { Ok(()) } else { Err(LinkError::NoList) }
}

/// Takes the lists that have the `titles` out of `lists`, and says where the first of them was.
fn take_linked(
    lists: &mut Vec<CheatList>,
    titles: &[String],
) -> Result<(usize, Vec<CheatList>), LinkError> {
    let mut is_chosen = vec![false; lists.len()];
    for title in titles {
        let named = lists_named(lists, title);
        if named.is_empty() {
            return Err(LinkError::UnknownGame(title.clone()));
        }
        for index in named {
            is_chosen[index] = true;
        }
    }
    let first = is_chosen.iter().position(|&is_chosen| is_chosen).ok_or(LinkError::NoList)?;
    let mut is_chosen = is_chosen.into_iter();
    let mut set: Vec<_> = lists.extract_if(.., |_| is_chosen.next() == Some(true)).collect();

    let Identity { serial, checksum, .. } = common_disc(set.iter().map(|list| &list.identity))?;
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

fn lists_named(lists: &[CheatList], name: &str) -> Vec<usize> {
    let wanted =
        Serial::parse(name).map_or(name.into(), |serial| serial.to_string()).to_lowercase();
    let is_named = |&index: &usize| {
        game_names(&lists[index].identity).iter().any(|known| known.to_lowercase() == wanted)
    };
    (0..lists.len()).filter(is_named).collect()
}

/// One list out of several, which has each of their cheats once.
fn join(mut set: Vec<CheatList>) -> Result<CheatList, LoadError> {
    remove_repeats(&mut Vec::from_iter(&mut set), 0);
    let mut rest = set.into_iter();
    let mut list = rest.next().unwrap_or_default();
    if rest.len() == 0 {
        return Ok(list);
    }
    let mut names = Names::new(&list.parameters);
    let mut by_name: HashMap<_, _> =
        list.parameters.iter().map(|p| p.name.clone()).zip(0..).collect();
    for CheatList { identity, parameters, mut entries } in rest {
        if from_file_name(&list.identity.title).serial.is_some() {
            list.identity.title = identity.title;
        }
        list.identity.hooks.extend(identity.hooks);
        let renumber = |mut parameter: ps2cheat_list::Parameter| {
            let same =
                by_name.get(&parameter.name).filter(|&&index| list.parameters[index] == parameter);
            same.copied().unwrap_or_else(|| {
                parameter.name = names.unique(&parameter.name);
                by_name.insert(parameter.name.clone(), list.parameters.len());
                list.parameters.push(parameter);
                list.parameters.len() - 1
            })
        };
        let indices: Vec<_> = parameters.into_iter().map(renumber).collect();
        for entry in &mut entries {
            if let Item::Cheat(cheat) = &mut entry.item {
                for needed in &mut cheat.needs {
                    *needed += list.entries.len();
                }
                for r in cheat.references.iter_mut() {
                    r.parameter = indices[r.parameter];
                }
            }
        }
        list.entries.extend(entries);
    }
    list.identity.hooks = distinct(list.identity.hooks);
    check_size(&list, 0).map_err(LoadError::Merge)?;
    Ok(list)
}
