//! Codes that were published enciphered.
//!
//! Most ciphers keep the look of raw codes and have no checksum. Each of those is a
//! [`Candidate`](candidate::Candidate): it reads every cheat of a list its own way, and `choose` takes
//! the most believable reading. Action Replay MAX has an alphabet of its own, so it needs no guess.

mod ar2;
mod candidate;
mod choose;
mod codebreaker;
mod evidence;
mod max;
mod max_codes;

pub use evidence::explain;
pub use max::line as max_line;

use super::draft::DraftGame;
use super::reporter::Reporter;
use crate::Cipher;

/// The ciphers that are tried. Of two readings that score the same, the later wins.
const CANDIDATES: [&dyn candidate::Candidate; 2] = [&codebreaker::V1, &codebreaker::V7];

/// Turns what it can of a game's codes into raw ones.
pub fn decipher(game: &mut DraftGame, reporter: &mut Reporter) {
    if game.cipher != Some(Cipher::Raw) {
        choose::decipher(game, &CANDIDATES, reporter);
    }
    max::translate(game);
}
