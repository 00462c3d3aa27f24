//! Finding saved choices again, in lists that may have changed since.

use super::{List, Place};
use crate::save::SavedChoice;
use alloc::vec::Vec;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_blob::{Choice, Game, NumberKind, Parameter, Pick, Values};

/// The hash of nothing. Saves hold these hashes, so they can never change.
const SEED: u32 = 0x811C_9DC5;

/// Which of a print's groups, title and lines must agree, from the surest match to the least.
const TIERS: [[bool; 3]; 4] =
    [[true, true, true], [false, true, true], [true, true, false], [false, false, true]];

pub fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13)
}

fn hash(start: u32, text: &str) -> u32 {
    mix(text.bytes().map(u32::from).fold(start, mix), text.len() as u32)
}

/// The [`SavedChoice::print`] of every entry.
pub fn prints(game: &Game) -> Vec<[u32; 3]> {
    let mut paths = Vec::new();
    let print = game.entries.iter().map(|entry| {
        paths.truncate(entry.depth.into());
        let path = paths.last().copied().unwrap_or(SEED);
        let lines = entry.cheat().map_or(&[][..], |cheat| &cheat.lines);
        if entry.cheat().is_none() {
            paths.push(hash(path, &entry.title));
        }
        let words = lines.iter().flat_map(|line| [line.first, line.second]);
        [path, hash(SEED, &entry.title), words.fold(SEED, mix)]
    });
    print.collect()
}

/// The [`SavedChoice::picks`] of a choice.
pub fn picks(list: &List, choice: &Choice) -> Vec<[u32; 2]> {
    let picks = list.parameters(choice.entry).into_iter().zip(&choice.picks);
    picks
        .map(|(parameter, &pick)| [parameter.value(pick), hash(SEED, &parameter.label(pick))])
        .collect()
}

/// The pick that has a saved label and value; failing that the label, failing that the value.
fn find_pick(parameter: &Parameter, [value, label]: [u32; 2]) -> Option<Pick> {
    let range = match &parameter.values {
        Values::Range(range) => range,
        Values::Map(entries) => {
            let misses = entries.iter().map(|e| (hash(SEED, &e.label) != label, e.value != value));
            let (misses, number) = misses.zip(0..).min()?;
            return (misses != (true, true)).then_some(Pick(number));
        }
    };
    let above_first = match range.kind {
        NumberKind::Integer => value.wrapping_sub(range.first as u32).into(),
        NumberKind::Float { .. } => {
            f64::from(f32::from_bits(value)) * range.scale() as f64 - range.first as f64
        }
    };
    let pick = Pick((above_first / range.step as f64 + 0.5) as u32).min(range.last);
    (parameter.value(pick) == value).then_some(pick)
}

/// A choice that was found: its cheat, its picks and its switch.
pub type Found = (Place, Vec<Pick>, Buttons);

/// Splits saved choices into those that `lists` have a cheat for, and the rest.
pub fn find(mut saved: Vec<SavedChoice>, lists: &[List]) -> (Vec<Found>, Vec<SavedChoice>) {
    let (mut found, mut cheats) = (Vec::new(), Vec::new());
    for (number, list) in lists.iter().enumerate().filter(|_| !saved.is_empty()) {
        let prints = prints(&list.game);
        let usable = list.game.cheats().filter(|(_, cheat)| cheat.fault.is_none());
        cheats.extend(usable.map(|(entry, _)| (prints[entry], Place { list: number, entry })));
    }
    let mut taken = alloc::vec![false; cheats.len()];
    for (tier, parts) in TIERS.into_iter().enumerate() {
        let key = |print: [u32; 3]| (0..3).filter(|&i| parts[i]).map(|i| print[i]).fold(SEED, mix);
        let mut sought: Vec<_> = saved.iter().map(|choice| key(choice.print)).collect();
        sought.sort_unstable();
        let keys = cheats.iter().map(|&(print, _)| key(print)).zip(0_usize..);
        let mut index: Vec<_> = keys.filter(|(key, _)| sought.binary_search(key).is_ok()).collect();
        index.sort_unstable();
        saved.retain(|choice| {
            let wanted = key(choice.print);
            let from = &index[index.partition_point(|&(key, _)| key < wanted)..];
            let candidates = &from[..from.partition_point(|&(key, _)| key == wanted)];
            let is_free = |&cheat: &usize| {
                let Place { list, entry } = cheats[cheat].1;
                !taken[cheat] || lists[list].is_repeatable(entry)
            };
            // Of several that merely resemble it, none is known to be the one.
            let is_sure = tier == 0 || candidates.len() == 1;
            let cheat =
                candidates.iter().map(|&(_, cheat)| cheat).find(is_free).filter(|_| is_sure);
            let Some(cheat) = cheat else { return true };
            let place = cheats[cheat].1;
            let parameters = lists[place.list].parameters(place.entry);
            let picks = parameters.iter().zip(&choice.picks).map(|(p, &pick)| find_pick(p, pick));
            let picks =
                picks.collect::<Option<_>>().filter(|_| parameters.len() == choice.picks.len());
            let Some(picks) = picks else { return true };
            taken[cheat] = true;
            found.push((place, picks, choice.switch));
            false
        });
        if saved.is_empty() {
            break;
        }
    }
    (found, saved)
}
