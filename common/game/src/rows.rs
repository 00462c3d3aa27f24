//! Which rows the list of cheats has.

use crate::{EntryId, Game, GameList};
use alloc::vec::Vec;
use ps2cheat_list::search::{FoundValue, Query};

/// What a row stands for. They are ordered as they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    /// Its index in [`Game::lists`].
    pub list: usize,
    /// `None` for the heading of the list.
    pub entry: Option<usize>,
    /// Which copy of a repeatable cheat it is.
    pub copy: Option<usize>,
}

impl Node {
    /// Its entry, unless it is the heading of a list.
    pub fn place(self) -> Option<EntryId> {
        Some(EntryId { list: self.list, entry: self.entry? })
    }
}

impl From<EntryId> for Node {
    fn from(EntryId { list, entry }: EntryId) -> Self {
        Self { list, entry: Some(entry), copy: None }
    }
}

/// Whether each list is shown under a heading.
pub fn has_headings(game: &Game) -> bool {
    let shown = || game.lists.iter().filter(|list| !list.entries.is_empty());
    shown().count() > 1 || shown().any(|list| list.is_unproven)
}

/// The rows. With a search or `only_on` they are the cheats that pass, under their groups, which
/// are then never closed. A group's title counts as part of its cheats', and so does one label.
pub fn rows(game: &Game, search: &str, only_on: bool) -> Vec<Node> {
    rows_and_values(game, search, only_on).0
}

/// The cheats that a search found by a label, in order, each with that value.
#[derive(Default)]
pub struct FoundValues(Vec<(EntryId, FoundValue)>);

impl FoundValues {
    /// The value by which the cheat at `place` was found.
    pub fn of(&self, place: EntryId) -> Option<FoundValue> {
        let found = self.0.binary_search_by_key(&place, |&(cheat, _)| cheat);
        Some(self.0[found.ok()?].1)
    }
}

/// The [`rows`], and the values by which some of them were found.
pub fn rows_and_values(game: &Game, search: &str, only_on: bool) -> (Vec<Node>, FoundValues) {
    let mut rows = Vec::new();
    let mut values = FoundValues::default();
    let mut query = Query::new(search);
    let is_filtered = only_on || query.all() != 0;
    let headed = has_headings(game);
    for (number, list) in game.lists.iter().enumerate() {
        let entries = match is_filtered {
            true => passing(list, number, &mut query, only_on, &mut values),
            false => unfolded(list),
        };
        if headed && !entries.is_empty() {
            rows.push(Node { list: number, entry: None, copy: None });
            if list.is_closed && !is_filtered {
                continue;
            }
        }
        for entry in entries {
            let node = Node::from(EntryId { list: number, entry });
            rows.push(node);
            // The values of a folded cheat may be hundreds, and have a screen of their own.
            if list.is_repeatable(entry) && (only_on || list.any_number_of(entry).is_none()) {
                let copies = 0..list.chosen(entry).len();
                rows.extend(copies.map(|copy| Node { copy: Some(copy), ..node }));
            }
        }
    }
    (rows, values)
}

fn unfolded(list: &GameList) -> Vec<usize> {
    let exists = |&entry: &usize| entry < list.closed.len();
    let next = |&entry: &usize| {
        Some(if list.closed[entry] { list.members(entry).end } else { entry + 1 }).filter(exists)
    };
    core::iter::successors(Some(0).filter(exists), next).collect()
}

fn passing(
    list: &GameList,
    number: usize,
    query: &mut Query,
    only_on: bool,
    values: &mut FoundValues,
) -> Vec<usize> {
    let mut shown = Vec::new();
    for hit in query.cheats(list, query.all()) {
        if only_on && list.chosen_among(list.span(hit.entry)).is_empty() {
            continue;
        }
        let last = shown.last().copied();
        let start = shown.len();
        shown.push(hit.entry);
        shown.extend(list.groups(hit.entry).take_while(|&group| Some(group) > last));
        shown[start..].reverse();
        if let Some(value) = hit.value {
            values.0.push((EntryId { list: number, entry: hit.entry }, value));
        }
    }
    shown
}
