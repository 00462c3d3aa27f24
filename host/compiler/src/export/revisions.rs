//! Revisions of a disc, for all of which OPL and Neutrino read one file.

use super::Omission;
use super::opl::{HOOK_LIMIT, OplListing};
use crate::lists::distinct;
use crate::select::describe_game;
use ps2cheat_engine::Line;
use std::collections::BTreeSet;

fn codes(listing: &OplListing) -> BTreeSet<&[Line]> {
    listing.cheats.iter().map(|cheat| cheat.codes.lines.as_slice()).collect()
}

/// The one listing for the `revisions` of a disc, if their cheats agree.
///
/// A revision that the user is not known to have gives way to one that has all its cheats and more. Ticking a
/// cheat of a list that they share, and a patch for one of them, makes that so.
pub fn unite(mut revisions: Vec<OplListing>, omissions: &mut Vec<Omission>) -> Option<OplListing> {
    revisions.sort_by_key(|revision| std::cmp::Reverse(revision.cheats.len()));
    let games = revisions.iter().map(|revision| describe_game(&revision.disc)).collect();
    let mut united = revisions.remove(0);
    let own = codes(&united);
    let (agreeing, others): (Vec<_>, Vec<_>) =
        revisions.iter().partition(|other| codes(other) == own);
    if others.iter().any(|other| other.is_owned || !codes(other).is_subset(&own)) {
        omissions.push(Omission::SameFile { games, serial: united.serial });
        return None;
    }
    for other in others {
        let [game, taken] = [other, &united].map(|revision| describe_game(&revision.disc));
        omissions.push(Omission::Revision { game, taken });
    }
    if !agreeing.is_empty() {
        // Each revision needs its best master code before any gets a second.
        let all = || agreeing.iter().copied().chain([&united]);
        let nth =
            |place| all().filter_map(move |revision: &OplListing| revision.disc.hooks.get(place));
        let mut hooks = distinct((0..HOOK_LIMIT).flat_map(nth).copied().collect());
        hooks.truncate(united.room_for_hooks());
        united.disc.hooks = hooks;
        united.disc.checksum = None;
    }
    Some(united)
}
