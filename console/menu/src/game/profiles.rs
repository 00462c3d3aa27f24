//! Matching what is remembered of a game with today's lists, which may have changed.

use crate::library::{Library, ListId};
use crate::recognise::Disc;
use crate::save::{Link, Profile, Saved};
use alloc::vec::Vec;
use ps2cheat_blob::Blob;

/// What is remembered of the game that `blank` names and that has `lists`, or else `blank` itself.
pub fn recall(saved: &Saved, library: &Library, blank: Profile, lists: &[ListId]) -> Profile {
    let same = saved.games.iter().find(|known| known.is_same_game(&blank));
    let related = || saved.games.iter().find(|known| shares_a_list(known, &blank, lists, library));
    let Some(known) = same.or_else(related) else {
        return blank;
    };
    if blank.serial.is_none() || lists.is_empty() {
        return known.clone();
    }
    Profile { title: blank.title, serial: blank.serial, ..known.clone() }
}

/// Whether one of `lists` was used for `known` where the game's serial was not known, or is not now.
fn shares_a_list(known: &Profile, blank: &Profile, lists: &[ListId], library: &Library) -> bool {
    match (known.serial, blank.serial) {
        (None, _) => lists
            .iter()
            .any(|&id| is_linked(known, id, library) || is_successor(known, id, library)),
        (Some(_), None) => lists.iter().any(|&id| is_linked(known, id, library)),
        (Some(_), Some(_)) => false,
    }
}

fn is_linked(known: &Profile, id: ListId, library: &Library) -> bool {
    known.link(&library.key(id)).is_some_and(|link| link != Link::Removed)
}

/// Whether a list is one of `known`'s that has been given a serial or a checksum since.
fn is_successor(known: &Profile, id: ListId, library: &Library) -> bool {
    let title = library.ask(id, Blob::title);
    known.links.iter().any(|(key, _)| key.title == title && library.find(key).contains(&id))
}

/// Whether `known` was saved before the game's serial was known, and has gone into `profile`, which
/// was `opened_as` that.
pub fn is_taken_over(known: &Profile, profile: &Profile, opened_as: &Profile) -> bool {
    let is_matched_in_both = |(key, link): &(_, Link)| {
        *link == Link::Matched && profile.link(key) == Some(Link::Matched)
    };
    known.serial.is_none()
        && known.links.iter().any(is_matched_in_both)
        && known.typed.iter().all(|code| opened_as.typed.contains(code))
        && known.choices.iter().all(|choice| opened_as.choices.contains(choice))
}

/// The lists of a game: those that match it, the one that the player `asked` for, and those that they
/// linked. `own_disc` is the game's disc, if that is in the drive.
pub fn lists_of(
    profile: &Profile,
    library: &Library,
    own_disc: Option<&Disc>,
    asked: Option<ListId>,
) -> Vec<ListId> {
    let mut lists = match own_disc {
        Some(disc) => disc.lists.clone(),
        None => lists_by_serial(profile, library, asked),
    };
    lists.extend(asked);
    for (key, link) in &profile.links {
        let is_added = *link == Link::Added;
        let was_matched_by_master_code = *link == Link::Matched && key.serial.is_none();
        if !(is_added || was_matched_by_master_code)
            || lists.iter().any(|&id| library.key(id) == *key)
        {
            continue;
        }
        for id in library.find(key) {
            // A list that once matched may be for another revision than today's disc.
            if is_added || own_disc.is_none_or(|disc| disc.admits(id, library)) {
                lists.push(id);
            }
        }
    }
    let mut kept = Vec::new();
    for id in lists {
        let is_removed = profile.link(&library.key(id)) == Some(Link::Removed);
        if !kept.contains(&id) && (!is_removed || asked == Some(id)) {
            kept.push(id);
        }
    }
    kept
}

/// The lists with the game's serial and those that are attributed to it, for the revision of the `asked`
/// list or else the one last used.
fn lists_by_serial(profile: &Profile, library: &Library, asked: Option<ListId>) -> Vec<ListId> {
    let mut matched = profile.links.iter().filter(|(_, link)| *link == Link::Matched);
    let asked_revision = asked.and_then(|id| library.key(id).checksum);
    let revision = asked_revision.or_else(|| matched.find_map(|(key, _)| key.checksum));
    let agrees = |&id: &ListId| match (library.key(id).checksum, revision) {
        (Some(its), Some(wanted)) => its == wanted,
        _ => true,
    };
    let attributed = match profile.serial {
        Some(_) => library.attributed_to(profile.serial, revision),
        None => library.attributed_where(|list| Some(list) == asked),
    };
    let own = library.with_serial(profile.serial).filter(agrees);
    let first = asked.filter(|_| profile.serial.is_none());
    own.chain(first).chain(attributed.iter().map(|found| found.list)).collect()
}
