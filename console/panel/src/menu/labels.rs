//! Finding a cheat by the label of one of its values.

use super::list::Sought;
use core::cell::Cell;
use ps2cheat_handover::catalogue::{Catalogue, PackedParameter};
use ps2cheat_list::Pick;

/// How many maps' results are remembered.
const REMEMBERED: usize = 8;

/// A value that the letters have found.
#[derive(Clone, Copy)]
pub struct FoundPick {
    /// Which of its cheat's picks it is for.
    pub position: u8,
    pub pick: u32,
}

/// Searches labels. Hundreds of cheats may share one long map, so it remembers what it found in each.
#[derive(Default)]
pub struct LabelSearch {
    searched: [Cell<Option<SearchedMap>>; REMEMBERED],
    /// The slot that was filled longest ago.
    oldest: Cell<usize>,
}

#[derive(Clone, Copy)]
struct SearchedMap {
    name: u16,
    sought: Sought,
    first: Option<Pick>,
}

impl LabelSearch {
    /// The first value of a cheat that fits it and has `sought` in its label, unless its title has that.
    pub fn find(&self, catalogue: &Catalogue, entry: u16, sought: &Sought) -> Option<FoundPick> {
        let picks = catalogue.entry(entry).picks;
        if picks == 0 || sought.is_in(catalogue.text(entry)) {
            return None;
        }
        (0..picks).find_map(|position| {
            let map = catalogue.parameter(entry, position);
            let Pick(first) = self.first_in(catalogue, map, sought)?;
            let pick = (first..=map.last).find(|&pick| {
                sought.is_in(catalogue.label(map, pick)) && catalogue.fits(entry, position, pick)
            })?;
            Some(FoundPick { position, pick })
        })
    }

    /// The first value that has `sought` in its label. A range has no labels.
    fn first_in(
        &self,
        catalogue: &Catalogue,
        map: &PackedParameter,
        sought: &Sought,
    ) -> Option<Pick> {
        if map.range().is_some() {
            return None;
        }
        let mut searched = self.searched.iter().filter_map(Cell::get);
        let earlier = searched.find(|own| own.name == map.name && own.sought == *sought);
        if let Some(earlier) = earlier {
            return earlier.first;
        }
        let first = (0..=map.last).find(|&pick| sought.is_in(catalogue.label(map, pick))).map(Pick);
        let slot = self.oldest.replace((self.oldest.get() + 1) % REMEMBERED);
        self.searched[slot].set(Some(SearchedMap { name: map.name, sought: *sought, first }));
        first
    }
}
