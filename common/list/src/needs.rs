//! Cheats that need others.

use crate::{CheatList, Item};
use alloc::{vec, vec::Vec};

impl CheatList {
    /// The other cheats that the one at `entry` needs, directly or through one another.
    pub fn needed_by(&self, entry: usize) -> impl Iterator<Item = usize> {
        let needs = |entry: usize| self.entries[entry].cheat().map_or(&[][..], |c| &c.needs);
        let mut found = needs(entry).to_vec();
        let mut next = 0;
        core::iter::from_fn(move || {
            let cheat = *found.get(next)?;
            next += 1;
            for &needed in needs(cheat) {
                if needed != entry && !found.contains(&needed) {
                    found.push(needed);
                }
            }
            Some(cheat)
        })
    }

    /// Whether each entry needs another, or is needed by one.
    pub fn bound_by_needs(&self) -> Vec<bool> {
        let mut is_bound = vec![false; self.entries.len()];
        for (entry, cheat) in self.cheats() {
            for &needed in &cheat.needs {
                is_bound[entry] = true;
                is_bound[needed] = true;
            }
        }
        is_bound
    }

    /// Makes every need follow its cheat to the index that `moved` gives for the old one.
    pub fn renumber_needs(&mut self, moved: impl Fn(usize) -> usize) {
        for entry in &mut self.entries {
            if let Item::Cheat(cheat) = &mut entry.item {
                for needed in &mut cheat.needs {
                    *needed = moved(*needed);
                }
            }
        }
    }

    /// Removes the entries that are not `is_kept`. No cheat that stays may need one of them.
    pub fn retain_entries(&mut self, is_kept: &[bool]) {
        let kept: Vec<_> = (0..is_kept.len()).filter(|&index| is_kept[index]).collect();
        let mut is_kept = is_kept.iter();
        self.entries.retain(|_| is_kept.next() == Some(&true));
        self.renumber_needs(|old| kept.partition_point(|&index| index < old));
    }
}
