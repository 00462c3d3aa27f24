//! Which rows the list of cheats has.

use super::{EntryId, List, Session};
use alloc::vec::Vec;
use ps2cheat_blob::search::{Query, Words};

/// What a row stands for. They are ordered as they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub list: usize,
    /// `None` for the heading of the list.
    pub entry: Option<usize>,
    /// Which copy of a repeatable cheat it is.
    pub copy: Option<usize>,
}

impl Node {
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
pub fn has_headings(session: &Session) -> bool {
    let shown = || session.lists.iter().filter(|list| !list.game.entries.is_empty());
    shown().count() > 1 || shown().any(|list| list.is_unproven)
}

/// The rows. With a search or `only_on` they are the cheats that pass, under their groups, which
/// are then never closed. A group's title counts as part of its cheats'.
pub fn rows(session: &Session, search: &str, only_on: bool) -> Vec<Node> {
    let mut rows = Vec::new();
    let mut query = Query::new(search);
    let is_filtered = only_on || query.all() != 0;
    let headed = has_headings(session);
    for (number, list) in session.lists.iter().enumerate() {
        let entries = match is_filtered {
            true => passing(list, &mut query, only_on),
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
            if list.is_repeatable(entry) {
                let copies = 0..list.chosen(entry).len();
                rows.extend(copies.map(|copy| Node { copy: Some(copy), ..node }));
            }
        }
    }
    rows
}

fn unfolded(list: &List) -> Vec<usize> {
    let exists = |&entry: &usize| entry < list.closed.len();
    let next = |&entry: &usize| {
        Some(if list.closed[entry] { list.members(entry).end } else { entry + 1 }).filter(exists)
    };
    core::iter::successors(Some(0).filter(exists), next).collect()
}

fn passing(list: &List, query: &mut Query, only_on: bool) -> Vec<usize> {
    let mut shown = Vec::new();
    // The groups around the entry, each with the words that are still missing inside it.
    let mut groups: Vec<(usize, Words)> = Vec::new();
    for (index, entry) in list.game.entries.iter().enumerate() {
        groups.truncate(entry.depth.into());
        let missing = query.missing(groups.last().map_or(query.all(), |g| g.1), &entry.title);
        if entry.cheat().is_none() {
            groups.push((index, missing));
        } else if missing == 0 && !(only_on && list.chosen(index).is_empty()) {
            let last = shown.last().copied();
            shown.extend(groups.iter().map(|&(group, _)| group).filter(|&g| Some(g) > last));
            shown.push(index);
        }
    }
    shown
}
