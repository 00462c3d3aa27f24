//! How a list's entries lie in its groups.

use crate::{CheatList, Item};
use alloc::vec::Vec;
use core::ops::Range;

/// The groups of one game, for look-ups that do not walk its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline(Vec<Nesting>);

/// Where an entry stands among the groups.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Nesting {
    /// The group that it is in.
    parent: Option<u32>,
    /// The first later entry that it does not hold.
    end: u32,
}

impl Outline {
    /// The outline of `list`.
    pub fn of(list: &CheatList) -> Self {
        let count = list.entries.len();
        let mut shape = Vec::<Nesting>::with_capacity(count);
        let mut open_groups = Vec::new();
        for (entry, index) in list.entries.iter().zip(0..) {
            let ends = |group: &mut u32| list.entries[*group as usize].depth >= entry.depth;
            while let Some(group) = open_groups.pop_if(ends) {
                shape[group as usize].end = index;
            }
            let parent = open_groups.last().copied();
            if entry.cheat().is_some() {
                shape.push(Nesting { parent, end: index + 1 });
            } else {
                shape.push(Nesting { parent, end: count as u32 });
                open_groups.push(index);
            }
        }
        Self(shape)
    }

    /// The entries that a group holds.
    pub fn members(&self, group: usize) -> Range<usize> {
        group + 1..self.0[group].end as usize
    }

    /// The groups around an entry, innermost first.
    pub fn groups(&self, entry: usize) -> impl Iterator<Item = usize> {
        let parent = |&entry: &usize| self.0[entry].parent.map(|group| group as usize);
        core::iter::successors(parent(&entry), parent)
    }

    /// The outermost either-or group around an entry of `list`.
    pub fn exclusive_group(&self, list: &CheatList, entry: usize) -> Option<usize> {
        let is_exclusive = |&group: &usize| match list.entries[group].item {
            Item::Group(group) => group.exclusive,
            Item::Cheat(_) => false,
        };
        self.groups(entry).filter(is_exclusive).last()
    }
}
