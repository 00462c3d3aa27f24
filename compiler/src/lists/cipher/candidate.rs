//! What a cipher must offer in order to be tried on a list.

use super::evidence::Evidence;
use crate::lists::draft::DraftGame;
use ps2cheat_engine::Line;

/// A cheat that may be enciphered.
pub struct Written {
    /// Its index among the game's entries.
    pub entry: usize,
    /// Its code lines as they stand.
    pub lines: Vec<Line>,
    /// How believable those are as raw codes.
    pub raw: Evidence,
}

/// A cheat's code lines as one cipher gives them.
pub struct Reading {
    /// One for each written line. The cipher's own lines, such as keys, are `None`.
    pub lines: Vec<Option<Line>>,
    pub evidence: Evidence,
    /// Whether the user, the file or a key line has named a cipher for the cheat, so that this is no
    /// guess.
    pub is_named: bool,
}

/// One cipher's reading of a cheat, beside what it competes with.
pub struct Contest<'a> {
    pub reading: Option<&'a Reading>,
    /// How believable the cheat is as it stands.
    pub raw: Evidence,
    /// How believable the best of the other ciphers' readings is.
    pub rival: Evidence,
}

impl Contest<'_> {
    /// How believable this cipher's reading is.
    pub fn own(&self) -> Evidence {
        self.reading.map_or(Evidence::Noise, |reading| reading.evidence)
    }
}

/// A cipher. It is given a whole list at once, since keys carry over from one cheat to the next, and
/// since one cheat alone is seldom proof.
pub trait Candidate {
    /// The device whose cipher it is.
    fn device(&self) -> &'static str;

    /// Reads each of the game's `cheats`. `None` is for one that cannot be in this cipher.
    fn read(&self, game: &DraftGame, cheats: &[Written]) -> Vec<Option<Reading>>;

    /// Scores its reading of each cheat on the scale of [`Evidence::score`]. `None` withdraws one that
    /// the list does not bear out.
    fn score(&self, game: &DraftGame, cheats: &[Written], contests: &[Contest])
    -> Vec<Option<i64>>;
}
