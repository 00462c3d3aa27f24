//! Deciding which stored words get a journal record, and so can be put back.

use super::merge::StoredWord;
use crate::LOW_MEMORY;
use crate::journal::{UNRECORDED, blank_record};
use crate::op::JournalRecord;
use alloc::{collections::BTreeMap, collections::BinaryHeap, vec::Vec};

pub struct Records {
    /// The recorded words, ascending.
    addresses: Vec<u32>,
    pub journal: Vec<JournalRecord>,
}

impl Records {
    /// Records every word but those of injected routines, which a thread may be inside.
    pub fn new(stored: &BTreeMap<u32, StoredWord>) -> Self {
        let routines = routines(stored);
        let (addresses, journal) = stored
            .range(LOW_MEMORY.end..)
            .filter(|(address, _)| routines.binary_search(address).is_err())
            .map(|(&address, word)| (address, blank_record(address, word.owners)))
            .unzip();
        Self { addresses, journal }
    }

    /// The record number of the word that holds `address`.
    pub fn of(&self, address: u32) -> usize {
        self.addresses.binary_search(&(address & !3)).unwrap_or(UNRECORDED)
    }
}

/// The words of each routine, ascending: stored code that another store jumps or points to, up to the delay
/// slot of its last jump.
fn routines(stored: &BTreeMap<u32, StoredWord>) -> Vec<u32> {
    const JR_MASK: u32 = 0xFC1F_FFFF;
    let is_exit = |word: u32| word >> 26 == 2 || word & JR_MASK == 8;
    let mut entries: Vec<u32> = stored
        .values()
        .map(|word| match word.value >> 26 {
            2 | 3 => (word.value & 0x03FF_FFFF) << 2,
            _ => word.value,
        })
        .filter(|target| stored.contains_key(target))
        .collect();
    // A heap sorts in the least code, which counts in the in-game menu.
    entries = BinaryHeap::from(entries).into_sorted_vec();
    entries.dedup();
    let mut words = Vec::new();
    let mut scanned_to = 0;
    for entry in entries {
        if entry < scanned_to {
            continue;
        }
        let mut end = entry;
        scanned_to = entry;
        for (&address, word) in stored.range(entry..) {
            // Lists leave out a routine's no-ops, as the memory is zero already.
            if address > scanned_to + 8 {
                break;
            }
            scanned_to = address + 4;
            if is_exit(word.value) {
                end = address + 8;
            }
        }
        let start = words.last().map_or(entry, |&last: &u32| entry.max(last + 4));
        words.extend((start..end).step_by(4));
    }
    words
}
