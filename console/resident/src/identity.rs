//! Deciding whether the running program is the game.

use crate::ram::{Place, Ram};
use core::ops::Range;
use ps2cheat_abi::resident::{Entry, Page, Rules, Signature, checksum};
use ps2cheat_engine::{LOW_MEMORY, Memory, Width};

/// The instruction that sends a master code's call to the engine.
pub const REDIRECTED_CALL: u32 = 0x0C00_0000 | Entry::CallSite.address() >> 2;

/// Tells one program from another: a sum over its start-up code. Zero is no program.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint(u32);

/// What has been learnt of the game.
///
/// A name or a signature can outlast its program: the next may inherit the arguments, or leave
/// the old image in memory. So each counts only in the program where it was first found.
pub struct Identity {
    running: Fingerprint,
    named: Fingerprint,
    signed: [Fingerprint; 8],
}

/// How sure we are at a program's start.
#[derive(PartialEq, Eq)]
pub enum Verdict {
    Game,
    /// A packed game shows its signature only later.
    Perhaps,
    Other,
}

impl Fingerprint {
    const NONE: Self = Self(0);

    fn admits(self, program: Self) -> bool {
        self == Self::NONE || self == program
    }
}

impl Identity {
    /// Judges the program that has just called `SetupThread`.
    pub fn judge(&mut self, page: &Page, rules: &Rules) -> Verdict {
        // Loaders live in low memory, and have the game's image in RAM before they start it.
        let Some(code) = Place::new(page.resume).filter(|code| code.at(0) >= LOW_MEMORY.end) else {
            return Verdict::Other;
        };
        let mix = |sum, index| checksum(&[sum, code.word(index)]);
        self.running = Fingerprint((0..32).fold(page.arguments ^ page.resume, mix) | 1);

        let mut verdict = Verdict::Other;
        for (signature, owner) in rules.signatures.iter().zip(&mut self.signed) {
            if signature.address != 0 && owner.admits(self.running) {
                if is_present(signature) {
                    (*owner, verdict) = (self.running, Verdict::Game);
                } else if verdict == Verdict::Other {
                    verdict = Verdict::Perhaps;
                }
            }
        }
        if self.named.admits(self.running) && is_started_as(page, &rules.boot_name) {
            (self.named, verdict) = (self.running, Verdict::Game);
        }
        verdict
    }

    /// The signatures that the running program has now.
    pub fn present<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a Signature> {
        let owned = rules.signatures.iter().zip(&self.signed);
        owned
            .filter(|(signature, owner)| owner.admits(self.running) && is_present(signature))
            .map(|(signature, _)| signature)
    }
}

fn is_present(signature: &Signature) -> bool {
    signature.address != 0
        && [signature.word, REDIRECTED_CALL].contains(&Ram.load(signature.address, Width::Word))
}

/// Whether the file name in the program's first argument is `name`.
fn is_started_as(page: &Page, name: &[u8; 32]) -> bool {
    let Some(arguments) = Place::new(page.arguments).filter(|block| block.word(0) > 0) else {
        return false;
    };
    let Some(path) = Place::new(arguments.word(1) & !3).filter(|_| name[0] != 0) else {
        return false;
    };
    let mut matched = 0;
    for offset in 0..256 {
        match path.load((arguments.word(1) & 3) + offset, Width::Byte) as u8 {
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
    let (mut start, mut end) = (0, 0);
    let mut address = LOADERS_START;
    while address < LOW_MEMORY.end {
        if Ram.load(address, Width::Word) == 0 {
            address += 4;
        } else {
            end = (address | (PAGE - 1)) + 1;
            start = if start == 0 { end - PAGE } else { start };
            address = end;
        }
    }
    start..end
}
