//! CodeBreaker's two ciphers, and the key lines by which a list goes from the first to the second.

mod v1;
mod v7;

pub use v1::V1;
pub use v7::V7;

use super::candidate::{Reading, Written};
use super::evidence::{Evidence, weigh};
use crate::Cipher;
use crate::lists::draft::DraftGame;
use codebreaker::{cb1, cb7::is_beefcode};
use ps2cheat_engine::{Line, codes};

const DEVICE: &str = "CodeBreaker";
/// Bits of evidence for raw codes that no other reading is worth trying against.
const BEYOND_DOUBT: u32 = 19;

/// Whether a cheat holds a V7 key line, which is written in V1.
fn has_key_line(cheat: &Written) -> bool {
    let is_key = |line: &Line| is_beefcode(cb1::decrypt_code(line.first, line.second).0);
    cheat.raw < Evidence::Odd && cheat.lines.iter().any(is_key)
}

/// For each cheat, the cipher that the user, the file or an earlier key line has named.
fn named_ciphers(game: &DraftGame, cheats: &[Written]) -> Vec<Option<Cipher>> {
    let first_key = cheats.iter().position(has_key_line).unwrap_or(cheats.len());
    let mut named = vec![game.cipher; cheats.len()];
    named[first_key..].fill(Some(Cipher::Cb7));
    named
}

fn is_plainly_raw(cheat: &Written, named: Option<Cipher>) -> bool {
    named != Some(Cipher::Cb7) && cheat.raw >= Evidence::Plain(BEYOND_DOUBT)
}

/// Deciphered `lines` as a reading, without those that only speak to the device.
fn reading(lines: Vec<Line>, named: Option<Cipher>) -> Reading {
    let mut lines = without_keys(lines);
    let mut kept: Vec<_> = lines.iter().flatten().copied().collect();
    // A code that starts FFFFFFFF switches the cipher, and does nothing else.
    let is_switch = |line: Line| line.first == u32::MAX && line.second >> 18 == 0;
    let switch = codes(&kept).map(|code| code.lines.start).find(|&at| is_switch(kept[at]));
    if let Some(at) = switch {
        if let Some(line) = lines.iter_mut().filter(|line| line.is_some()).nth(at) {
            *line = None;
        }
        kept.remove(at);
    }
    Reading { lines, evidence: weigh(&kept), is_named: named.is_some() }
}

/// Takes out each key line, the seed that follows an odd key, and up to two lines after those that tell
/// a CodeBreaker its version.
fn without_keys(lines: Vec<Line>) -> Vec<Option<Line>> {
    const VERSION_LINE: u32 = 0x000F_FFFF;
    let mut seed_follows = false;
    let mut version_lines_left = 0;
    let mut kept = Vec::with_capacity(lines.len());
    for line in lines {
        if seed_follows {
            seed_follows = false;
            kept.push(None);
        } else if is_beefcode(line.first) {
            seed_follows = line.first & 1 == 1;
            version_lines_left = 2;
            kept.push(None);
        } else if version_lines_left > 0 && line.first | 1 == VERSION_LINE {
            version_lines_left -= 1;
            kept.push(None);
        } else {
            version_lines_left = 0;
            kept.push(Some(line));
        }
    }
    kept
}
