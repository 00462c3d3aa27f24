//! Cheats that several lists of one game hold.

use crate::{Cheat, CheatList, Group, Item, Origin, Parameter, Values};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;
use ps2cheat_engine::{Line, Reference};

/// A cheat that means no more than its lines and their values.
struct Plain<'a> {
    hash: u32,
    /// The rank of its list, whose first keeps it.
    rank: usize,
    list: usize,
    entry: usize,
    cheat: &'a Cheat,
}

/// The list and the entry of each cheat that another of `lists` has too, and keeps.
///
/// The first `proven` lists keep theirs before the others. Among equals that is the one with the most
/// titles, so a cheat stays under its best. A cheat also stays if its list gives it a meaning beyond its
/// lines: another enable code, a line for PCSX2, a need, a group with a rule, or being switched off.
pub fn repeats(lists: &[&CheatList], proven: usize) -> Vec<(usize, usize)> {
    let mut ranked =
        Vec::from_iter((0..lists.len()).filter(|&list| !lists[list].entries.is_empty()));
    if ranked.len() < 2 {
        return Vec::new();
    }
    ranked.sort_by_cached_key(|&list| (list >= proven, Reverse(titled_cheats(lists[list]))));
    let mut plain = Vec::new();
    // One list is often far longer than the others. Of that, only what starts as one of theirs is sorted.
    let longest = ranked.iter().copied().max_by_key(|&list| lists[list].entries.len());
    let others = ranked.iter().filter(|&&list| Some(list) != longest);
    let cheats = others.flat_map(|&list| lists[list].cheats());
    let mut starts =
        Vec::from_iter(cheats.filter_map(|(_, cheat)| Some(cheat.lines.first()?.first)));
    starts.sort_unstable();
    for (rank, &list) in ranked.iter().enumerate() {
        let is_wanted = |cheat: &Cheat| {
            Some(list) != longest || starts.binary_search(&cheat.lines[0].first).is_ok()
        };
        for (entry, cheat) in plain_cheats(lists[list]).filter(|(_, cheat)| is_wanted(cheat)) {
            plain.push(Plain { hash: hash(&cheat.lines), rank, list, entry, cheat });
        }
    }
    plain.sort_unstable_by_key(|cheat| (cheat.hash, cheat.rank));

    let enabling = Vec::from_iter(lists.iter().map(|list| list.enabling_lines()));
    let is_same = |first: &Plain, second: &Plain| {
        enabling[first.list] == enabling[second.list]
            && does_the_same((lists[first.list], first.cheat), (lists[second.list], second.cheat))
    };
    let mut found = Vec::new();
    for alike in plain.chunk_by(|first, second| first.hash == second.hash) {
        for cheat in alike {
            let mut earlier = alike.iter().take_while(|other| other.rank < cheat.rank);
            if earlier.any(|other| is_same(cheat, other)) {
                found.push((cheat.list, cheat.entry));
            }
        }
    }
    found
}

/// Removes the [`repeats`] from `lists`, and the groups that this leaves empty.
pub fn remove_repeats(lists: &mut [&mut CheatList], proven: usize) {
    let found = repeats(&Vec::from_iter(lists.iter().map(|list| &**list)), proven);
    if found.is_empty() {
        return;
    }
    let mut kept = Vec::from_iter(lists.iter().map(|list| vec![true; list.entries.len()]));
    for (list, entry) in found {
        kept[list][entry] = false;
    }
    for (list, mut is_kept) in lists.iter_mut().zip(kept) {
        if !is_kept.contains(&false) {
            continue;
        }
        for index in (0..list.entries.len()).rev() {
            let members = &is_kept[list.members(index)];
            if !members.is_empty() && !members.contains(&true) {
                is_kept[index] = false;
            }
        }
        list.retain_entries(&is_kept);
    }
}

fn titled_cheats(list: &CheatList) -> usize {
    list.cheats().filter(|(_, cheat)| cheat.origin == Origin::Titled).count()
}

fn plain_cheats(list: &CheatList) -> impl Iterator<Item = (usize, &Cheat)> {
    // The depth of the outermost group with a rule that the entry is in.
    let mut ruled_from = None;
    let is_bound = list.bound_by_needs();
    list.entries.iter().enumerate().filter_map(move |(index, entry)| {
        ruled_from = ruled_from.filter(|&depth| entry.depth > depth);
        if matches!(entry.item, Item::Group(group) if group != Group::default()) {
            ruled_from = ruled_from.or(Some(entry.depth));
        }
        let cheat = entry.cheat()?;
        (ruled_from.is_none() && !is_bound[index] && is_plain(cheat)).then_some((index, cheat))
    })
}

fn is_plain(cheat: &Cheat) -> bool {
    !cheat.lines.is_empty()
        && !cheat.enables
        && cheat.fault.is_none()
        && cheat.origin != Origin::SwitchedOff
        && cheat.pcsx2_lines.is_empty()
}

fn hash(lines: &[Line]) -> u32 {
    let mix = |hash: u32, word: u32| (hash ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
    lines.iter().fold(0, |hash, line| mix(mix(hash, line.first), line.second))
}

/// Whether two cheats have the same lines, and offer the same values in the same places.
fn does_the_same(
    (own_list, own): (&CheatList, &Cheat),
    (list, other): (&CheatList, &Cheat),
) -> bool {
    let is_same = |(first, second): (&Reference, &Reference)| {
        *first == Reference { parameter: first.parameter, ..*second }
            && have_same_values(
                &own_list.parameters[first.parameter],
                &list.parameters[second.parameter],
            )
    };
    own.lines == other.lines
        && own.references.len() == other.references.len()
        && own.parameters().len() == other.parameters().len()
        && own.references.iter().zip(&other.references).all(is_same)
}

fn have_same_values(first: &Parameter, second: &Parameter) -> bool {
    first.columns == second.columns
        && match (&first.values, &second.values) {
            (Values::Map(first), Values::Map(second)) => {
                first.iter().map(|entry| entry.value).eq(second.iter().map(|entry| entry.value))
            }
            _ => first.values == second.values,
        }
}

impl CheatList {
    /// The lines of its enable code; none if it has no such code.
    pub fn enabling_lines(&self) -> &[Line] {
        let enable_code = self.enable_code().and_then(|entry| self.entries[entry].cheat());
        enable_code.map_or(&[], |cheat| &cheat.lines)
    }
}
