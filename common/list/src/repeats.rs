//! Cheats and patches that several lists of one game hold.

use crate::{Cheat, CheatList, Entry, FoundIn, Group, Item, Origin, Parameter, Values};
use alloc::{string::String, vec, vec::Vec};
use core::cmp::Reverse;
use ps2cheat_engine::{Line, Reference};

/// A cheat or a patch that means no more than its lines and their values.
struct Plain {
    hash: u32,
    /// The rank of its list. Of equal ones, that of the lowest is kept.
    rank: usize,
    list: usize,
    entry: usize,
}

/// A cheat or a patch that another list has too.
pub struct Repeat {
    /// The index of its list.
    pub list: usize,
    entry: usize,
    /// The list and the entry of the copy that is kept.
    kept: (usize, usize),
}

/// Each cheat and patch of `lists` that another of them has too, and keeps.
///
/// The first `proven` lists keep theirs before the others. Among equals that is the one with the most
/// titles, so a cheat stays under its best. A cheat also stays if its list gives it a meaning beyond its
/// lines: another enable code, patches for PCSX2 alone, a need, alternatives, or being switched off.
pub fn repeats(lists: &[&CheatList], proven: usize) -> Vec<Repeat> {
    let mut ranked: Vec<_> = (0..lists.len()).filter(|&at| !lists[at].entries.is_empty()).collect();
    if ranked.len() < 2 {
        return Vec::new();
    }
    ranked.sort_by_cached_key(|&list| (list >= proven, Reverse(titled_cheats(lists[list]))));
    // One list is often far longer than the others. Of that, only what may be one of theirs is sorted.
    let longest = (0..ranked.len()).max_by_key(|&rank| lists[ranked[rank]].entries.len());
    let plain_of = |rank: usize| {
        let list = ranked[rank];
        let plain = move |entry| Plain { hash: hash(lists[list], entry), rank, list, entry };
        plain_wholes(lists[list]).map(plain)
    };
    let others = (0..ranked.len()).filter(|&rank| Some(rank) != longest);
    let mut plain: Vec<_> = others.flat_map(plain_of).collect();
    let mut hashes: Vec<_> = plain.iter().map(|whole| whole.hash).collect();
    hashes.sort_unstable();
    let of_longest = longest.into_iter().flat_map(plain_of);
    plain.extend(of_longest.filter(|whole| hashes.binary_search(&whole.hash).is_ok()));
    plain.sort_unstable_by_key(|whole| (whole.hash, whole.rank, whole.entry));

    let enabling: Vec<_> = lists.iter().map(|list| list.enabling_lines()).collect();
    let stands_for = |kept: &Plain, copy: &Plain| {
        enabling[kept.list] == enabling[copy.list]
            && does_all_of((lists[kept.list], kept.entry), (lists[copy.list], copy.entry))
    };
    let mut found = Vec::new();
    for alike in plain.chunk_by_mut(|first, second| first.hash == second.hash) {
        let is_unproven = |whole: &Plain| whole.list >= proven;
        alike.sort_by_key(|own| {
            let list = lists[own.list];
            (
                is_unproven(own),
                Reverse((scraps(list, own.entry).count(), list.parts(own.entry).count())),
            )
        });
        for (place, copy) in alike.iter().enumerate() {
            let mut earlier = alike[..place].iter().filter(|other| other.list != copy.list);
            if let Some(kept) = earlier.find(|other| stands_for(other, copy)) {
                let kept = (kept.list, kept.entry);
                found.push(Repeat { list: copy.list, entry: copy.entry, kept });
            }
        }
    }
    found
}

/// Removes the [`repeats`] from `lists`, and the groups that this leaves empty. The copy that is kept takes over
/// any settings for PCSX2's display, and what else is known of a patch.
pub fn remove_repeats(lists: &mut [&mut CheatList], proven: usize) {
    let found = repeats(&Vec::from_iter(lists.iter().map(|list| &**list)), proven);
    if found.is_empty() {
        return;
    }
    let mut kept: Vec<_> = lists.iter().map(|list| vec![true; list.entries.len()]).collect();
    for Repeat { list, entry, kept: (other, twin) } in found {
        kept[list][lists[list].span(entry)].fill(false);
        let settings = display_settings(lists[list], entry);
        let first_part = lists[other].parts(twin).next().map_or(twin, |(part, _)| part);
        if display_settings(lists[other], twin).is_empty()
            && let Item::Cheat(cheat) = &mut lists[other].entries[first_part].item
        {
            cheat.pcsx2_lines = settings;
        }
        let copy = lists[list].entries[entry].clone();
        if copy.patch_kind().is_some() {
            take_over(&mut lists[other].entries[twin], copy);
        }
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

/// Gives `kept` the sources, the notes and the author of `copy`, which is a patch, and its title if that says more or is
/// the one that PCSX2 shows.
fn take_over(kept: &mut Entry, copy: Entry) {
    let is_from_pnach = |entry: &Entry| entry.found_in.contains(FoundIn::PNACH);
    if kept.patch_kind().is_none() || is_from_pnach(&copy) && !is_from_pnach(kept) {
        kept.title = copy.title;
    }
    kept.found_in = kept.found_in.and(copy.found_in);
    if kept.author.is_empty() {
        kept.author = copy.author;
    }
    if !kept.note.contains(&copy.note) {
        kept.note = [&kept.note, " ", &copy.note].concat().trim_start().into();
    }
}

fn display_settings(list: &CheatList, whole: usize) -> String {
    list.parts(whole).map(|(_, cheat)| cheat.pcsx2_lines.as_str()).collect()
}

fn titled_cheats(list: &CheatList) -> usize {
    list.cheats().filter(|(_, cheat)| cheat.origin == Origin::Titled).count()
}

fn plain_wholes(list: &CheatList) -> impl Iterator<Item = usize> {
    let mut is_bound = list.bound_by_needs();
    for (index, entry) in list.entries.iter().enumerate() {
        if matches!(entry.item, Item::Group(Group { exclusive: true, .. })) {
            is_bound[list.span(index)].fill(true);
        }
    }
    list.wholes().filter(move |&whole| {
        let mut parts = list.parts(whole);
        let is_one_cheat = list.entries[whole].cheat().is_some();
        !is_bound[list.span(whole)].contains(&true)
            && parts.clone().next().is_some()
            && parts.all(|(_, part)| is_plain(part) && (is_one_cheat || part.references.is_empty()))
    })
}

fn is_plain(cheat: &Cheat) -> bool {
    !cheat.lines.is_empty()
        && !cheat.enables
        && cheat.fault.is_none()
        && cheat.origin != Origin::SwitchedOff
        && cheat.pcsx2_lines.lines().count() == cheat.display_settings().count()
}

fn lines(list: &CheatList, whole: usize) -> impl Iterator<Item = &Line> {
    list.parts(whole).flat_map(|(_, part)| &part.lines)
}

/// The lines of each cheat that a patch has commented out.
fn scraps(list: &CheatList, whole: usize) -> impl Iterator<Item = &[Line]> {
    let cheats = list.entries[list.span(whole)].iter().filter_map(|entry| entry.cheat());
    cheats.filter(|cheat| cheat.origin == Origin::SwitchedOff).map(|cheat| &cheat.lines[..])
}

/// It does not depend on the order of the lines.
fn hash(list: &CheatList, whole: usize) -> u32 {
    let mix = |hash: u32, word: u32| (hash ^ word).wrapping_mul(0x9E37_79B1).rotate_left(15);
    lines(list, whole)
        .fold(0, |sum: u32, line| sum.wrapping_add(mix(mix(0, line.first), line.second)))
}

/// The lines, in an order that is the same for all that do the same. Only plain stores to different addresses can
/// change places.
fn ordered_lines(list: &CheatList, whole: usize) -> Vec<Line> {
    let mut lines: Vec<_> = lines(list, whole).copied().collect();
    if lines.iter().all(|line| line.first >> 28 <= 2) {
        lines.sort_by_key(|line| line.first & 0x0FFF_FFFC);
    }
    lines
}

/// Whether nothing is lost if `copy` gives way to `kept`. Each is a list and a cheat or a patch of it.
fn does_all_of(kept: (&CheatList, usize), copy: (&CheatList, usize)) -> bool {
    let [own, other] = [kept, copy].map(|(list, whole)| list.entries[whole].cheat());
    let has_values =
        |cheat: Option<&Cheat>| cheat.is_some_and(|cheat| !cheat.references.is_empty());
    if has_values(own) || has_values(other) {
        return own
            .zip(other)
            .is_some_and(|(own, other)| does_the_same((kept.0, own), (copy.0, other)));
    }
    ordered_lines(kept.0, kept.1) == ordered_lines(copy.0, copy.1)
        && scraps(copy.0, copy.1).all(|scrap| scraps(kept.0, kept.1).any(|own| own == scrap))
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
