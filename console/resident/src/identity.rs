//! Telling a game's programs by the words of their master codes.
//!
//! A signature can outlast its program, since the next may leave the old image in memory. So each
//! counts only in the program that first had it at its start. Programs go by their fingerprints.

use crate::games::GameCheats;
use crate::ram::{GamePointer, Ram};
use core::ops::Range;
use ps2cheat_abi::map::LOADERS;
pub use ps2cheat_abi::resident::REDIRECTED_CALL;
use ps2cheat_abi::resident::{Sighting, Signature};
use ps2cheat_engine::{LOW_MEMORY, Memory, Programs, WRITABLE, Width};

/// What the signatures say of a program.
pub struct SignatureVerdict {
    /// Whether it has any. That of a list with nothing on names no programs.
    pub has_signature: bool,
    pub found: Programs,
    /// Those that it may still turn out to be, as code is loaded or unpacked.
    pub awaited: Programs,
}

impl GameCheats<'_> {
    /// Looks for every signature in the `running` program.
    #[inline(never)]
    pub fn judge(&self, running: u32) -> SignatureVerdict {
        let mut verdict = SignatureVerdict {
            has_signature: false,
            found: Programs::NONE,
            awaited: Programs::NONE,
        };
        for (signature, sighting) in self.signatures.iter().zip(self.sightings.iter()) {
            if has(running, signature, sighting) {
                verdict.has_signature = true;
                verdict.found.0 |= signature.programs;
            } else if may_own(running, sighting) {
                verdict.awaited.0 |= signature.programs;
            }
        }
        verdict
    }

    /// Ties the signatures that are in memory to the `running` program.
    pub fn claim_signatures(&mut self, running: u32) {
        for (signature, sighting) in self.signatures.iter().zip(self.sightings.iter_mut()) {
            if has(running, signature, sighting) {
                sighting.program = running;
            }
        }
    }

    /// The call to send to the engine: one that an earlier start left leading there, or else the first
    /// that the `running` program has.
    pub fn choose_call(&mut self, running: u32) -> Option<Signature> {
        let mut chosen = None;
        for (signature, sighting) in self.signatures.iter().zip(self.sightings.iter()) {
            if signature.hookable == 0 || !has(running, signature, sighting) {
                continue;
            }
            // One that a loader has redirected stays the loader's.
            let word = Ram.load(signature.address, Width::Word);
            if word == REDIRECTED_CALL || word == signature.word && chosen.is_none() {
                chosen = Some(*signature);
            }
        }
        let chosen = chosen?;
        // Two programs may have their master codes at one address.
        for (signature, sighting) in self.signatures.iter().zip(self.sightings.iter_mut()) {
            if signature.address == chosen.address {
                sighting.is_redirected = (signature.word == chosen.word).into();
            }
        }
        Some(chosen)
    }
}

fn may_own(running: u32, sighting: &Sighting) -> bool {
    sighting.program == 0 || sighting.program == running
}

#[inline(never)]
fn has(running: u32, signature: &Signature, sighting: &Sighting) -> bool {
    // Signatures are read before their checksum is.
    if !WRITABLE.contains(&signature.address) {
        return false;
    }
    let word = Ram.load(signature.address & !3, Width::Word);
    let is_ours = word == REDIRECTED_CALL && sighting.is_redirected != 0;
    may_own(running, sighting)
        && (word == signature.word || is_ours || has_displaced(word, signature.word))
}

/// Whether `word` is a call of a loader's own cheat engine, which has put it in the place of `original`. OPL's
/// does so before ours sees the program, and keeps the instruction within the routine that it calls.
fn has_displaced(word: u32, original: u32) -> bool {
    const CALL: u32 = 3 << 26;
    const ROUTINE_WORDS: u32 = 0x80;
    let target = word.wrapping_sub(CALL);
    (LOADERS / 4..LOW_MEMORY.end / 4).contains(&target)
        && GamePointer::new(4 * target)
            .is_some_and(|routine| (0..ROUTINE_WORDS).any(|index| routine.word(index) == original))
}

/// The low memory that a loader has: up to `known_end`, and to the last page that is not blank. The game's
/// own start-up code, at `start_up`, ends it.
pub fn loaders_memory(known_end: u32, start_up: u32) -> Range<u32> {
    const PAGE: u32 = 0x1000;
    let mut end = LOW_MEMORY.end.min(start_up & !(PAGE - 1));
    while end > known_end && Ram.load(end - 4, Width::Word) == 0 {
        end -= 4;
    }
    LOADERS..end.next_multiple_of(PAGE)
}
