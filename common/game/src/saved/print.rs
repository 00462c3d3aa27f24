//! The hashes by which a saved choice knows its cheat and its values.

use super::{ListKey, Print, SavedChoice, SavedPick, SavedSource, Trust};
use crate::{EntryId, Game, GameList};
use alloc::{collections::BTreeMap, collections::BTreeSet, format, vec::Vec};
use core::ops::Range;
use ps2cheat_disc::signatures;
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, CheatList, Choice, MapEntry, Origin, Pick, Values};

/// The hash of nothing. Saves hold these hashes, so they can never change.
pub const SEED: u32 = 0x811C_9DC5;

/// `hash` continued with `word`.
pub fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13)
}

pub(super) fn mix_line(hash: u32, line: &Line) -> u32 {
    mix(mix(hash, line.first), line.second)
}

pub(super) fn hash_of_lines(lines: &[Line]) -> u32 {
    lines.iter().fold(SEED, mix_line)
}

/// `start` continued with `text`.
pub fn hash(start: u32, text: &str) -> u32 {
    mix(text.bytes().map(u32::from).fold(start, mix), text.len() as u32)
}

/// The print of every entry.
pub fn prints(list: &CheatList) -> Vec<Print> {
    let mut prints = Vec::with_capacity(list.entries.len());
    // For each group around the entry, the hash of the titles down to it.
    let mut paths = Vec::new();
    for entry in &list.entries {
        paths.truncate(entry.depth.into());
        let groups = paths.last().copied().unwrap_or(SEED);
        let mut lines = SEED;
        match entry.cheat() {
            None => paths.push(hash(groups, &entry.title)),
            Some(cheat) => lines = hash_of_lines(&cheat.lines),
        }
        prints.push(Print { groups, title: hash(SEED, &entry.title), lines });
    }
    prints
}

/// A hash of what an update keeps, and what a namesake in another file for the same disc seldom has: the list's title
/// and first master code, and the cheat's author.
pub(super) fn edition(list: &CheatList, entry: usize) -> u32 {
    let names = hash(hash(SEED, &list.identity.title), &list.entries[entry].author);
    signatures(&list.identity.hooks).take(1).flatten().fold(names, mix)
}

/// Each choice of `game`, and how it is saved.
pub(super) fn saved_choices(game: &Game) -> Vec<(EntryId, &Choice, SavedChoice)> {
    let keys: Vec<_> = game.lists.iter().map(|list| ListKey::hash_of(&list.identity)).collect();
    let with_ticks = game.lists.iter().zip(&keys).filter(|(list, _)| !list.choices.is_empty());
    let ticked: BTreeSet<_> = with_ticks.map(|(_, key)| key).collect();
    let prints_if_needed =
        |(list, key): (&GameList, _)| if ticked.contains(key) { prints(list) } else { Vec::new() };
    let prints: Vec<_> = game.lists.iter().zip(&keys).map(prints_if_needed).collect();
    let name_of = |list: usize, print: &Print| (print.title, print.groups, keys[list]);

    let mut bearers = BTreeMap::new();
    for (number, list) in game.lists.iter().enumerate() {
        let names =
            list.choices.iter().map(|choice| name_of(number, &prints[number][choice.entry]));
        bearers.extend(names.map(|name| (name, 0)));
    }
    for (number, prints) in prints.iter().enumerate() {
        for print in prints {
            bearers.entry(name_of(number, print)).and_modify(|count| *count += 1);
        }
    }

    let mut saved = Vec::new();
    for (number, list) in game.lists.iter().enumerate() {
        for choice in &list.choices {
            let print = prints[number][choice.entry];
            let title = &list.entries[choice.entry].title;
            let labels = list.labels(choice);
            let filled = filled_lines(list, choice);
            let source = SavedSource {
                list: keys[number],
                revision: list.identity.checksum,
                disc: game.identity.checksum,
                trust: Trust::of(list),
                edition: edition(list, choice.entry),
                whole: Some(list.whole_of(choice.entry))
                    .filter(|&whole| choice.picks.is_empty() && !list.is_partly_on(whole))
                    .map(|whole| whole_lines(list, whole)),
                may_follow_title: bearers[&name_of(number, &print)] == 1,
                is_filled_in: filled.is_some(),
                name: if labels.is_empty() { title.clone() } else { format!("{title} ({labels})") },
            };
            let stored = SavedChoice {
                print: Print { lines: filled.unwrap_or(print.lines), ..print },
                picks: saved_picks(list, choice),
                switch: game.buttons(choice),
                source: Some(source),
            };
            saved.push((EntryId { list: number, entry: choice.entry }, choice, stored));
        }
    }
    saved
}

fn saved_picks(list: &GameList, choice: &Choice) -> Vec<SavedPick> {
    let picks = list.parameters(choice.entry).into_iter().zip(&choice.picks);
    picks
        .map(|(parameter, &pick)| SavedPick {
            value: parameter.value(pick),
            label: hash(SEED, &parameter.label(pick)),
        })
        .collect()
}

/// With one map, a choice has the lines of its value, which are those of a cheat before or after folding.
fn filled_lines(list: &CheatList, choice: &Choice) -> Option<u32> {
    let cheat = list.entries[choice.entry].cheat()?;
    only_map(list, cheat)?;
    Some(value_lines(list, cheat, choice.picks.first().copied().unwrap_or_default()))
}

/// The cheats among `entries` that are not commented out.
pub(super) fn live_cheats(
    list: &CheatList,
    entries: Range<usize>,
) -> impl Iterator<Item = (usize, &Cheat)> + Clone {
    let cheats = entries.filter_map(|entry| Some((entry, list.entries[entry].cheat()?)));
    cheats.filter(|(_, cheat)| cheat.origin != Origin::SwitchedOff)
}

/// The hash of the lines of `entries` as one cheat would have them, with the stores for the game's start first.
pub(super) fn joined_lines(list: &GameList, entries: Range<usize>) -> u32 {
    let cheats = live_cheats(list, entries).map(|(_, cheat)| cheat);
    let starts = |lines: &[Line]| lines.iter().take_while(|line| line.first >> 28 == 0xA).count();
    let halves = cheats.map(|cheat| cheat.lines.split_at(starts(&cheat.lines)));
    let once = halves.clone().flat_map(|(once, _)| once);
    once.chain(halves.flat_map(|(_, always)| always)).fold(SEED, mix_line)
}

/// A hash of the lines of a cheat or a patch, which is the same for every copy, however that is cut and ordered.
pub(super) fn whole_lines(list: &CheatList, whole: usize) -> u32 {
    let lines = list.parts(whole).flat_map(|(_, part)| &part.lines);
    lines.fold(0, |sum: u32, line| sum.wrapping_add(mix_line(SEED, line)))
}

/// The values of `cheat`, if it has one map and nothing else to pick.
pub(super) fn only_map<'a>(list: &'a CheatList, cheat: &Cheat) -> Option<&'a [MapEntry]> {
    let [index] = cheat.parameters()[..] else { return None };
    if let Values::Map(values) = &list.parameters[index].values { Some(values) } else { None }
}

/// The hash of the lines of such a cheat with the value `pick`.
pub(super) fn value_lines(list: &CheatList, cheat: &Cheat, pick: Pick) -> u32 {
    hash_of_lines(&list.fill(cheat, &[pick]))
}
