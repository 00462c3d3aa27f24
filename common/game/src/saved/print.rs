//! The hashes by which a saved choice knows its cheat and its values.

use super::List;
use crate::save::{Print, SavedPick};
use alloc::vec::Vec;
use ps2cheat_engine::Line;
use ps2cheat_list::{Cheat, CheatList, Choice, MapEntry, Pick, Values};

/// The hash of nothing. Saves hold these hashes, so they can never change.
pub const SEED: u32 = 0x811C_9DC5;

pub fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13)
}

pub fn mix_line(hash: u32, line: &Line) -> u32 {
    mix(mix(hash, line.first), line.second)
}

pub fn hash(start: u32, text: &str) -> u32 {
    mix(text.bytes().map(u32::from).fold(start, mix), text.len() as u32)
}

/// The print of every entry.
pub fn prints(game: &CheatList) -> Vec<Print> {
    let mut prints = Vec::with_capacity(game.entries.len());
    // For each group around the entry, the hash of the titles down to it.
    let mut paths = Vec::new();
    for entry in &game.entries {
        paths.truncate(entry.depth.into());
        let groups = paths.last().copied().unwrap_or(SEED);
        let mut lines = SEED;
        match entry.cheat() {
            None => paths.push(hash(groups, &entry.title)),
            Some(cheat) => lines = cheat.lines.iter().fold(lines, mix_line),
        }
        prints.push(Print { groups, title: hash(SEED, &entry.title), lines });
    }
    prints
}

/// The picks of a choice, as they are saved.
pub fn saved_picks(list: &List, choice: &Choice) -> Vec<SavedPick> {
    let picks = list.parameters(choice.entry).into_iter().zip(&choice.picks);
    picks
        .map(|(parameter, &pick)| SavedPick {
            value: parameter.value(pick),
            label: hash(SEED, &parameter.label(pick)),
        })
        .collect()
}

/// The print that is saved for `choice`, out of its list's `prints`.
///
/// With one map, it has the lines of the value, which are those of a cheat before or after folding.
pub fn saved_print(list: &List, prints: &[Print], choice: &Choice) -> Print {
    let mut print = prints[choice.entry];
    if let Some(cheat) = list.entries[choice.entry].cheat()
        && only_map(list, cheat).is_some()
    {
        print.lines = value_lines(list, cheat, choice.picks.first().copied().unwrap_or_default());
    }
    print
}

/// The values of `cheat`, if it has one map and nothing else to pick.
pub fn only_map<'a>(game: &'a CheatList, cheat: &Cheat) -> Option<&'a [MapEntry]> {
    let [index] = cheat.parameters()[..] else { return None };
    if let Values::Map(values) = &game.parameters[index].values { Some(values) } else { None }
}

/// The hash of the lines of such a cheat with the value `pick`.
pub fn value_lines(game: &CheatList, cheat: &Cheat, pick: Pick) -> u32 {
    game.fill(cheat, &[pick]).iter().fold(SEED, mix_line)
}
