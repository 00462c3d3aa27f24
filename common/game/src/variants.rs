//! Patches of one kind that write other values to the same places, such as 16:9 and 21:9. One can be on.

use crate::{EntryId, Game, GameList, WrittenValues};
use alloc::{format, string::String, vec, vec::Vec};
use ps2cheat_list::{Origin, PatchKind};

/// Every patch, in order.
pub fn patches(lists: &[GameList]) -> impl Iterator<Item = (EntryId, PatchKind)> {
    lists.iter().enumerate().flat_map(|(number, list)| {
        list.wholes().filter_map(move |entry| {
            Some((EntryId { list: number, entry }, list.entries[entry].patch_kind()?))
        })
    })
}

/// Each patch that is on, in order. What a patch has commented out does not count.
pub fn patches_on(lists: &[GameList]) -> Vec<(EntryId, PatchKind)> {
    let mut patches = Vec::new();
    for (number, list) in lists.iter().enumerate() {
        let is_scrap = |entry: usize| {
            list.whole_of(entry) != entry
                && list.entries[entry]
                    .cheat()
                    .is_some_and(|cheat| cheat.origin == Origin::SwitchedOff)
        };
        let on = list.choices.iter().map(|on| on.entry).filter(|&entry| !is_scrap(entry));
        let mut wholes: Vec<_> = on.map(|entry| list.whole_of(entry)).collect();
        wholes.dedup();
        for entry in wholes {
            let kind = list.entries[entry].patch_kind();
            patches.extend(kind.map(|kind| (EntryId { list: number, entry }, kind)));
        }
    }
    patches
}

struct Variant {
    patch: EntryId,
    kind: PatchKind,
    written: WrittenValues,
    /// The patches that it builds on. It may be meant to change what those write.
    needed: Vec<EntryId>,
}

impl Variant {
    fn of(lists: &[GameList], (patch, kind): (EntryId, PatchKind)) -> Self {
        let list = &lists[patch.list];
        let picks = |part| list.choices[list.chosen(part)].first().map_or(&[][..], |on| &on.picks);
        let parts = list.parts(patch.entry);
        let lines: Vec<_> = parts.flat_map(|(part, cheat)| list.fill(cheat, picks(part))).collect();
        let needed = list.parts(patch.entry).flat_map(|(part, _)| list.needed_by(part));
        let needed = needed.map(|cheat| EntryId { entry: list.whole_of(cheat), ..patch }).collect();
        Self { patch, kind, written: WrittenValues::of(&lines), needed }
    }

    fn excludes(&self, other: &Self) -> bool {
        let is_needed = self.needed.contains(&other.patch) || other.needed.contains(&self.patch);
        self.kind == other.kind && !is_needed && self.written.clash_with(&other.written)
    }
}

/// Of variants that are on, keeps the first that was not on `before`.
pub fn keep_one(lists: &mut [GameList], before: &[(EntryId, PatchKind)]) {
    let mut patches = patches_on(lists);
    patches.sort_by_key(|patch| before.binary_search(patch).is_ok());
    let mut new: Vec<Variant> = Vec::new();
    for patch @ (EntryId { list, entry }, _) in patches {
        let variant = Variant::of(lists, patch);
        if new.iter().any(|other| other.excludes(&variant)) {
            let list = &mut lists[list];
            let places = list.chosen_among(list.span(entry));
            list.remove(places);
        } else if before.binary_search(&patch).is_err() {
            new.push(variant);
        }
    }
}

impl Game {
    /// The other variants of `patch`.
    pub fn variants_of(&self, patch: EntryId) -> Vec<EntryId> {
        let Some(kind) = self.entry(patch).patch_kind() else { return Vec::new() };
        let own = Variant::of(&self.lists, (patch, kind));
        let others = patches(&self.lists).filter(|&(other, its)| other != patch && its == kind);
        let rivals = others.filter(|&other| own.excludes(&Variant::of(&self.lists, other)));
        rivals.map(|(other, _)| other).collect()
    }

    /// Two variants that are both on, as they can be when they are named.
    pub fn variants_on(&self) -> Option<[EntryId; 2]> {
        let on = patches_on(&self.lists);
        on.iter().find_map(|&(patch, _)| {
            let is_on = |rival: &EntryId| on.iter().any(|(other, _)| other == rival);
            Some([patch, self.variants_of(patch).into_iter().find(is_on)?])
        })
    }

    /// For each entry of each list, the number of the set of variants that it is in, or else zero. The patches of a
    /// set all exclude one another.
    pub fn variant_sets(&self) -> Vec<Vec<u8>> {
        let mut numbers: Vec<_> =
            self.lists.iter().map(|list| vec![0; list.entries.len()]).collect();
        let mut sets: Vec<Vec<Variant>> = Vec::new();
        for patch @ (EntryId { list, entry }, _) in patches(&self.lists).take(u8::MAX.into()) {
            let variant = Variant::of(&self.lists, patch);
            let fitting =
                sets.iter().position(|set| set.iter().all(|other| other.excludes(&variant)));
            let place = fitting.unwrap_or(sets.len());
            sets.resize_with(sets.len().max(place + 1), Vec::new);
            sets[place].push(variant);
            numbers[list][self.lists[list].span(entry)].fill(place as u8 + 1);
        }
        numbers
    }

    /// What the details of a patch say of its sources and its variants.
    pub fn patch_details(&self, patch: EntryId) -> Vec<String> {
        let entry = self.entry(patch);
        if entry.patch_kind().is_none()
            || self.lists[patch.list].whole_of(patch.entry) != patch.entry
        {
            return Vec::new();
        }
        let mut details = vec![format!("Found in {}.", entry.found_in)];
        if self.recommended().any(|best| best == patch) {
            details.push("It is the recommended patch for this game.".into());
        }
        let titles: Vec<_> = self
            .variants_of(patch)
            .into_iter()
            .map(|other| format!("“{}”", self.entry(other).title))
            .collect();
        if !titles.is_empty() {
            details.push(format!("It cannot be on together with {}.", titles.join(" or ")));
        }
        details
    }
}
