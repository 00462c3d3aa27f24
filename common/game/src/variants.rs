//! Patches of one kind that write other values to the same places, such as 16:9 and 21:9. One can be on.

use crate::{EntryId, GameList, WrittenValues};
use alloc::vec::Vec;
use ps2cheat_list::PatchKind;

/// Each patch that is on, in order.
pub fn patches_on(lists: &[GameList]) -> Vec<(EntryId, PatchKind)> {
    let mut patches = Vec::new();
    for (number, list) in lists.iter().enumerate() {
        let mut wholes: Vec<_> = list.choices.iter().map(|on| list.whole_of(on.entry)).collect();
        wholes.dedup();
        for entry in wholes {
            let kind = PatchKind::named_by(&list.entries[entry].title);
            patches.extend(kind.map(|kind| (EntryId { list: number, entry }, kind)));
        }
    }
    patches
}

/// Of variants that are on, keeps the first that was not on `before`.
pub fn keep_one(lists: &mut [GameList], before: &[(EntryId, PatchKind)]) {
    let mut patches = patches_on(lists);
    patches.sort_by_key(|patch| before.binary_search(patch).is_ok());
    let mut new: Vec<(PatchKind, WrittenValues)> = Vec::new();
    for patch @ (EntryId { list, entry }, kind) in patches {
        let list = &mut lists[list];
        let places = list.chosen_among(list.span(entry));
        let cheats = list.expand(&list.choices[places.clone()]).into_iter();
        let lines: Vec<_> = cheats.flat_map(|cheat| cheat.selected.lines).collect();
        let written = WrittenValues::of(&lines);
        if new.iter().any(|(other, theirs)| *other == kind && theirs.clash_with(&written)) {
            list.remove(places);
        } else if before.binary_search(&patch).is_err() {
            new.push((kind, written));
        }
    }
}
