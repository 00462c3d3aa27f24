//! Remembering what stores displaced, so that switching a cheat off can put it back.
//!
//! A record's tag holds the word's address shifted right by one, [`CHANGING`], and in its top byte
//! the switches of the cheats that store there.

use crate::op::JournalRecord;
use crate::{Memory, Switches, Width};

/// Tag bit: the game has had two different non-zero values here, or keeps rewriting it, so this is data.
const CHANGING: u32 = 1;

/// The record number of a word that is never put back.
#[cfg(feature = "plan")]
pub const UNRECORDED: usize = 0xFF_FFFF;

/// The record of a word that nothing has stored to yet.
#[cfg(feature = "plan")]
pub fn blank_record(address: u32, owners: Switches) -> JournalRecord {
    [u32::from(owners.0) << 24 | address >> 1, 0, 0]
}

/// The address of a record's word.
fn address_of(tag: u32) -> u32 {
    (tag & 0xFF_FFFE) << 1
}

/// Where in `journal` the word that holds `address` is.
#[cfg(feature = "plan")]
pub fn place_of(journal: &[JournalRecord], address: u32) -> Option<usize> {
    journal.binary_search_by_key(&(address & !3), |record| address_of(record[0])).ok()
}

/// Gives each record of `journal` what an `earlier` one knows of its word.
#[cfg(feature = "plan")]
pub fn take_over(journal: &mut [JournalRecord], earlier: &[JournalRecord]) {
    for record in journal {
        if let Some(place) = place_of(earlier, address_of(record[0])) {
            let [tag, displaced, left] = earlier[place];
            *record = [record[0] | tag & CHANGING, displaced, left];
        }
    }
}

/// One record for each word that plain stores touch.
pub struct Journal<'a>(pub &'a mut [JournalRecord]);

impl Journal<'_> {
    /// Notes that a store changed a word.
    #[inline(always)]
    pub fn note(&mut self, record: usize, before: u32, after: u32) {
        let Some([tag, displaced, left]) = self.0.get_mut(record) else {
            return;
        };
        if before != *left {
            // Zero does not count: code that is loaded late lands on cleared memory.
            if *displaced != 0 && *displaced != before {
                *tag |= CHANGING;
            }
            *displaced = before;
        }
        *left = after;
    }

    /// Notes that a word is data, and so is never put back.
    #[inline(always)]
    pub fn note_changing(&mut self, record: usize) {
        if let Some([tag, ..]) = self.0.get_mut(record) {
            *tag |= CHANGING;
        }
    }

    /// Puts back the words of the cheats on `switches`, or of all cheats.
    pub fn undo(&mut self, memory: &mut impl Memory, switches: Option<Switches>) {
        for [tag, displaced, left] in self.0.iter_mut() {
            let owned = switches.is_none_or(|switches| (*tag >> 24) as u8 & switches.0 != 0);
            let address = address_of(*tag);
            if owned
                && *tag & CHANGING == 0
                && displaced != left
                && memory.load(address, Width::Word) == *left
            {
                memory.store(address, Width::Word, *displaced);
                *left = *displaced;
            }
        }
    }

    /// Forgets everything, as when the game is loaded afresh.
    pub fn clear(&mut self) {
        for record in self.0.iter_mut() {
            *record = [record[0] & !CHANGING, 0, 0];
        }
    }
}
