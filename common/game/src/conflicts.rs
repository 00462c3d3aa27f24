//! Finding cheats that write different values to one address.

use super::{EntryId, List};
use alloc::vec::Vec;
use ps2cheat_engine::{Action, Test, Width, codes};

/// Elements of series that are looked at in all, which bounds the time that a press takes.
const SERIES_BUDGET: usize = 20_000;

/// A write to some bytes of a word.
struct Write {
    word: u32,
    mask: u32,
    value: u32,
    /// The number of the set of tests that it depends on; 0 for none.
    guard: u32,
    /// The number of its choice among all.
    choice: u32,
}

impl Write {
    /// Writes under different tests, such as two button combinations, are meant as alternatives.
    fn clashes(&self, other: &Self) -> bool {
        let can_coincide = self.guard == other.guard || self.guard == 0 || other.guard == 0;
        let differs = (self.value ^ other.value) & self.mask & other.mask != 0;
        differs && can_coincide && self.choice != other.choice
    }
}

fn guard(tests: &[(Test, usize)]) -> u32 {
    tests.iter().fold(0, |hash, (test, _)| {
        let words = [test.address, test.value, test.comparison as u32];
        words.into_iter().fold(hash, super::print::mix) | 1
    })
}

/// Each cheat that clashes with another, and one such other, in order.
pub fn find(lists: &[List]) -> Vec<(EntryId, EntryId)> {
    let mut writes = Vec::new();
    let mut places = Vec::new();
    let mut budget = SERIES_BUDGET;
    for (number, list) in lists.iter().enumerate() {
        for cheat in list.expand(&list.choices) {
            let choice = places.len() as u32;
            places.push(EntryId { list: number, entry: cheat.entry });
            // Each test that holds, with the line at which it ends.
            let mut tests = Vec::new();
            for code in codes(&cheat.selected.lines) {
                tests.retain(|&(_, end)| end > code.lines.start);
                let guard = guard(&tests);
                let mut store = |address: u32, width: Width, value: u32| {
                    let shift = 8 * (address % 4);
                    let mask = width.mask() << shift;
                    let value = value << shift;
                    writes.push(Write { word: address / 4, mask, value, guard, choice });
                };
                match code.action {
                    Ok(Action::Store { address, width, value }) => store(address, width, value),
                    Ok(Action::Series(series)) => {
                        let stores = series.stores().take(budget.max(1));
                        for (address, value) in stores {
                            store(address, series.width, value);
                        }
                        budget = budget.saturating_sub(series.count as usize);
                    }
                    Ok(Action::If { test, lines }) => tests.push((test, code.lines.end + lines)),
                    Ok(Action::Require(test)) => tests.push((test, usize::MAX)),
                    _ => {}
                }
            }
        }
    }
    writes.sort_unstable_by_key(|write| (write.word, write.choice));
    let mut rivals = alloc::vec![None; places.len()];
    for run in writes.chunk_by(|a, b| a.word == b.word) {
        for write in run {
            let rival = &mut rivals[write.choice as usize];
            *rival = rival.or_else(|| run.iter().rfind(|other| write.clashes(other)));
        }
    }
    let pair =
        |(&place, rival): (&EntryId, Option<&Write>)| Some((place, places[rival?.choice as usize]));
    let mut conflicts: Vec<_> = places.iter().zip(rivals).filter_map(pair).collect();
    conflicts.sort_unstable();
    conflicts
}
