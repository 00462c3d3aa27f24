//! The cipher of CodeBreaker 7 and later, whose key a list may change as it goes.

use super::{DEVICE, has_key_line, is_plainly_raw, named_ciphers, reading};
use crate::Cipher;
use crate::lists::cipher::candidate::{Candidate, Contest, Reading, Written};
use crate::lists::cipher::evidence::{Evidence, is_mostly_plain};
use crate::lists::draft::{DraftGame, DraftLine};
use codebreaker::Codebreaker;
use ps2cheat_engine::Line;

/// Bits of evidence that need no other support.
const CONVINCING: u32 = 18;
/// Bits for being read in the same way as the cheat before, and again for the cheat after.
const NEIGHBOUR: i64 = 6;

pub struct V7;

impl Candidate for V7 {
    fn device(&self) -> &'static str {
        DEVICE
    }

    fn read(&self, game: &DraftGame, cheats: &[Written]) -> Vec<Option<Reading>> {
        let mut device = Codebreaker::new_v7();
        let mut readings = Vec::with_capacity(cheats.len());
        for (cheat, named) in cheats.iter().zip(named_ciphers(game, cheats)) {
            if has_key_line(cheat) {
                device = Codebreaker::new();
            }
            if is_plainly_raw(cheat, named) {
                readings.push(None);
                continue;
            }
            // Noise must not disturb the device's state, so each cheat is tried on a copy.
            let mut trial = device.clone();
            let mut lines = Vec::with_capacity(cheat.lines.len());
            for line in &cheat.lines {
                let (first, second) = trial.auto_decrypt_code(line.first, line.second);
                lines.push(Line::new(first, second));
            }
            let reading = reading(lines, named);
            if named == Some(Cipher::Cb7) && reading.evidence > Evidence::Noise
                || sets_key(&reading)
            {
                device = trial;
            }
            // The cipher changes every digit, so no chosen value can stand in its codes.
            let mut templates =
                game.entries[cheat.entry].lines.iter().filter_map(DraftLine::template);
            let is_fixed = templates.all(|template| template.references.is_empty());
            readings.push(is_fixed.then_some(reading));
        }
        readings
    }

    fn score(
        &self,
        game: &DraftGame,
        cheats: &[Written],
        contests: &[Contest],
    ) -> Vec<Option<i64>> {
        let is_borne_out = is_borne_out(contests);
        let before = leanings(contests.iter());
        let mut after = leanings(contests.iter().rev());
        after.reverse();

        let mut scores = Vec::with_capacity(contests.len());
        for (index, named) in named_ciphers(game, cheats).into_iter().enumerate() {
            let contest = &contests[index];
            let is_named = named == Some(Cipher::Cb7);
            let is_acceptable = match contest.own() {
                Evidence::Plain(CONVINCING..) if contest.raw < Evidence::Odd => true,
                Evidence::Plain(_) | Evidence::Odd => is_borne_out || is_named,
                Evidence::Faulty => is_named,
                Evidence::Noise => false,
            };
            scores.push(if is_named && contest.reading.is_some_and(sets_key) {
                Some(i64::MAX)
            } else {
                is_acceptable.then(|| contest.own().score() + before[index] + after[index])
            });
        }
        scores
    }
}

fn sets_key(reading: &Reading) -> bool {
    reading.lines.contains(&None)
}

/// Whether the cheats that are noise as they stand, and no better in another cipher, come out plain.
fn is_borne_out(contests: &[Contest]) -> bool {
    let is_suspect =
        |contest: &&Contest| contest.raw == Evidence::Noise && contest.own() >= contest.rival;
    is_mostly_plain(contests.iter().filter(is_suspect).map(Contest::own), CONVINCING.into())
}

/// For each cheat, how far the last clear case before it speaks for this cipher or against it.
fn leanings<'a>(contests: impl Iterator<Item = &'a Contest<'a>>) -> Vec<i64> {
    let mut leanings = Vec::new();
    let mut leaning = 0;
    for contest in contests {
        leanings.push(leaning);
        if contest.own() == Evidence::Noise {
            leaning = -NEIGHBOUR;
        } else if contest.raw.max(contest.rival) == Evidence::Noise {
            leaning = NEIGHBOUR;
        }
    }
    leanings
}
