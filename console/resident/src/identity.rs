//! Deciding which of the game's programs is running, if any.

use crate::World;
use crate::ram::{GamePointer, Ram};
use core::ops::Range;
use ps2cheat_abi::resident::{Entry, Page, Sighting, Signature, checksum};
use ps2cheat_engine::{LOW_MEMORY, Memory, Programs, Width};

const JAL: u32 = 0x0C00_0000;
/// The instruction that sends a master code's call to the engine.
pub const REDIRECTED_CALL: u32 = JAL | Entry::CallSite.address() >> 2;
/// Words of start-up code that a fingerprint covers.
const FINGERPRINT_WORDS: u32 = 32;

/// What has been learnt of the game.
///
/// A name or a signature can outlast its program: the next may inherit the arguments, or leave
/// the old image in memory. So each counts only in the program where it was first found. Programs are
/// told apart by a fingerprint, which is a sum over their start-up code, and zero for none.
pub struct Identity {
    /// The fingerprint of the running program.
    running: u32,
    /// That of the first program that was started under the boot name.
    named: u32,
}

/// What a program turns out to be at its start.
pub struct Verdict {
    pub found: Programs,
    /// Those that it may still turn out to be, as code is loaded or unpacked.
    pub awaited: Programs,
}

impl Identity {
    /// Judges the program that has just called `SetupThread`.
    pub fn judge(&mut self, world: &mut World) -> Verdict {
        let mut verdict = Verdict { found: Programs::NONE, awaited: Programs::NONE };
        let Some(fingerprint) = fingerprint(world.page) else {
            return verdict;
        };
        self.running = fingerprint;
        for (signature, sighting) in world.signatures.iter().zip(world.sightings.iter_mut()) {
            if self.has(signature, sighting) {
                sighting.program = self.running;
                verdict.found.0 |= signature.programs;
            } else if self.may_own(sighting.program) {
                verdict.awaited.0 |= signature.programs;
            }
        }
        let rules = &world.setup.rules;
        if self.may_own(self.named) && is_started_as(world.page, &rules.boot_name) {
            self.named = self.running;
            verdict.found.0 |= rules.boot_programs;
        }
        verdict.awaited.0 &= !verdict.found.0;
        verdict
    }

    /// The programs whose signatures are in memory now.
    pub fn present(&self, world: &World) -> Programs {
        let mut present = Programs::NONE;
        for (signature, sighting) in world.signatures.iter().zip(world.sightings.iter()) {
            if self.has(signature, sighting) {
                present.0 |= signature.programs;
            }
        }
        present
    }

    /// The call to send to the engine: one that an earlier start left leading there, or else the first
    /// that the running program has.
    pub fn choose_call(&self, world: &mut World) -> Option<Signature> {
        let mut chosen = None;
        for (signature, sighting) in world.signatures.iter().zip(world.sightings.iter()) {
            if signature.hookable != 0
                && self.has(signature, sighting)
                && (chosen.is_none() || Ram.load(signature.address, Width::Word) == REDIRECTED_CALL)
            {
                chosen = Some(*signature);
            }
        }
        let chosen = chosen?;
        // Two programs may have their master codes at one address.
        for (signature, sighting) in world.signatures.iter().zip(world.sightings.iter_mut()) {
            if signature.address == chosen.address {
                sighting.is_redirected = (signature.word == chosen.word).into();
            }
        }
        Some(chosen)
    }

    /// Whether the running program can have something that was first found in the program `owner`.
    fn may_own(&self, owner: u32) -> bool {
        owner == 0 || owner == self.running
    }

    fn has(&self, signature: &Signature, sighting: &Sighting) -> bool {
        let word = Ram.load(signature.address, Width::Word);
        let is_ours = word == REDIRECTED_CALL && sighting.is_redirected != 0;
        self.may_own(sighting.program) && (word == signature.word || is_ours)
    }
}

/// The fingerprint of the program that is starting, unless that is a loader's core. Those live in low
/// memory, and have the game's image in RAM before they start it.
fn fingerprint(page: &Page) -> Option<u32> {
    let code = GamePointer::new(page.resume)?;
    if code.at(0) < LOW_MEMORY.end {
        return None;
    }
    let mut sum = page.arguments ^ page.resume;
    for index in 0..FINGERPRINT_WORDS {
        sum = checksum(&[sum, code.word(index)]);
    }
    Some(sum | 1)
}

/// Whether the file name in the program's first argument is `name`.
fn is_started_as(page: &Page, name: &[u8; 32]) -> bool {
    // The kernel's block has the number of arguments, and then a pointer to each.
    let Some(arguments) = GamePointer::new(page.arguments) else {
        return false;
    };
    let first = arguments.word(1);
    let Some(path) = GamePointer::new(first & !3) else {
        return false;
    };
    if arguments.word(0) == 0 || name[0] == 0 {
        return false;
    }
    let mut matched = 0;
    for offset in 0..256 {
        match path.load((first & 3) + offset, Width::Byte) as u8 {
            0 | b';' => break,
            b'\\' | b'/' | b':' => matched = 0,
            byte if name.get(matched) == Some(&byte.to_ascii_uppercase()) => matched += 1,
            _ => matched = name.len(),
        }
    }
    name.get(matched) == Some(&0)
}

/// The span of low memory that is not blank, in whole pages: what a loader has left there.
pub fn occupied_low_memory() -> Range<u32> {
    /// Every program's library puts a small routine below this.
    const LOADERS_START: u32 = 0x8_4000;
    const PAGE: u32 = 0x1000;
    let mut occupied = 0..0;
    let mut address = LOADERS_START;
    while address < LOW_MEMORY.end {
        if Ram.load(address, Width::Word) == 0 {
            address += 4;
            continue;
        }
        let page = address & !(PAGE - 1);
        if occupied.start == 0 {
            occupied.start = page;
        }
        occupied.end = page + PAGE;
        address = occupied.end;
    }
    occupied
}
