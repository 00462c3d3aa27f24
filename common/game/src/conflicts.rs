//! Finding cheats that write different values to one address.

use crate::print::mix;
use crate::{EntryId, GameList};
use alloc::vec::Vec;
use ps2cheat_engine::{Action, Line, Test, Width, codes};

/// Elements of series that are looked at in all, which bounds the time that a press takes.
const SERIES_BUDGET: usize = 20_000;

/// A write to some bytes of a word.
struct WordWrite {
    word: u32,
    mask: u32,
    value: u32,
    /// The number of the set of tests that it depends on; 0 for none.
    guard: u32,
    /// The number of its choice among all.
    choice: u32,
}

impl WordWrite {
    /// Writes under different tests, such as two button combinations, are meant as alternatives.
    fn clashes(&self, other: &Self) -> bool {
        let can_coincide = self.guard == other.guard || self.guard == 0 || other.guard == 0;
        let differs = (self.value ^ other.value) & self.mask & other.mask != 0;
        differs && can_coincide
    }
}

fn guard(tests: &[(Test, usize)]) -> u32 {
    tests.iter().fold(0, |hash, (test, _)| {
        let words = [test.address, test.value, test.comparison as u32];
        words.into_iter().fold(hash, mix) | 1
    })
}

/// Adds the writes of `lines`, which are those of choice number `choice`.
fn add_writes(writes: &mut Vec<WordWrite>, lines: &[Line], choice: u32, series_budget: &mut usize) {
    // Each test that holds, with the line at which it ends.
    let mut tests = Vec::new();
    for code in codes(lines) {
        tests.retain(|&(_, end)| end > code.lines.start);
        let guard = guard(&tests);
        let mut store = |address: u32, width: Width, value: u32| {
            let shift = 8 * (address % 4);
            let mask = width.mask() << shift;
            writes.push(WordWrite {
                word: address / 4,
                mask,
                value: value << shift,
                guard,
                choice,
            });
        };
        match code.action {
            Ok(Action::Store { address, width, value }) => store(address, width, value),
            Ok(Action::Series(series)) => {
                for (address, value) in series.stores().take((*series_budget).max(1)) {
                    store(address, series.width, value);
                }
                *series_budget = series_budget.saturating_sub(series.count as usize);
            }
            Ok(Action::If { test, lines }) => tests.push((test, code.lines.end + lines)),
            Ok(Action::Require(test)) => tests.push((test, usize::MAX)),
            _ => {}
        }
    }
}

/// What some lines write, for telling whether they can be on together with others.
pub struct WrittenValues(Vec<WordWrite>);

impl WrittenValues {
    /// What `lines` write.
    pub fn of(lines: &[Line]) -> Self {
        let mut writes = Vec::new();
        let mut series_budget = SERIES_BUDGET;
        add_writes(&mut writes, lines, 0, &mut series_budget);
        writes.sort_unstable_by_key(|write| write.word);
        Self(writes)
    }

    /// Whether `other` writes another value to one of its addresses.
    pub fn clash_with(&self, other: &Self) -> bool {
        other.0.iter().any(|theirs| {
            let from_word = &self.0[self.0.partition_point(|own| own.word < theirs.word)..];
            from_word
                .iter()
                .take_while(|own| own.word == theirs.word)
                .any(|own| own.clashes(theirs))
        })
    }
}

/// Each cheat that clashes with another, and one such other, in order.
pub fn find(lists: &[GameList]) -> Vec<(EntryId, EntryId)> {
    let mut writes = Vec::new();
    let mut places = Vec::new();
    let mut series_budget = SERIES_BUDGET;
    for (number, list) in lists.iter().enumerate() {
        for cheat in list.expand(&list.choices) {
            add_writes(&mut writes, &cheat.selected.lines, places.len() as u32, &mut series_budget);
            places.push(EntryId { list: number, entry: cheat.entry });
        }
    }
    writes.sort_unstable_by_key(|write| (write.word, write.choice));
    let mut rivals = alloc::vec![None; places.len()];
    for run in writes.chunk_by(|a, b| a.word == b.word) {
        for write in run {
            let rival = &mut rivals[write.choice as usize];
            let is_rival =
                |other: &&WordWrite| other.choice != write.choice && write.clashes(other);
            *rival = rival.or_else(|| run.iter().rfind(is_rival));
        }
    }
    let pair = |(&place, rival): (&EntryId, Option<&WordWrite>)| {
        Some((place, places[rival?.choice as usize]))
    };
    let mut conflicts: Vec<_> = places.iter().zip(rivals).filter_map(pair).collect();
    conflicts.sort_unstable();
    conflicts
}
