//! Codes that were published enciphered.

mod ar2;
mod codebreaker;
mod evidence;
mod max;
mod max_codes;
mod readings;

pub use evidence::explain;
pub use max::line as max_line;

use super::diagnostic::Reporter;
use super::draft::DraftGame;

/// How a list's codes are written, when someone says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Cipher {
    /// Not enciphered: decipher nothing
    Raw,
    /// CodeBreaker 1 to 6, and 7 after a key line
    Cb1,
    /// CodeBreaker 7 and later, with the common key
    Cb7,
}

/// Turns what it can of a game's codes into raw ones.
pub fn decipher(game: &mut DraftGame, reporter: &mut Reporter) {
    if game.cipher != Some(Cipher::Raw) {
        codebreaker::decipher(game, reporter);
    }
    max::translate(game);
}
