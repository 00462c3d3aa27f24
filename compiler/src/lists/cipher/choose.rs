//! Taking the most believable reading of each cheat, which may be the cheat as it stands.

use super::candidate::{Candidate, Contest, Reading, Written};
use super::evidence::{Evidence, SPARE_BITS, weigh};
use crate::Advice;
use crate::lists::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind};
use crate::lists::lines::SourceLine;
use crate::lists::problem::Problem;
use crate::lists::reporter::Reporter;
use ps2cheat_blob::counted;
use ps2cheat_engine::Line;
use std::collections::BTreeMap;

/// Bits of evidence that a code needs to pass as raw in a list that is mostly noise.
const BELIEVABLE: u32 = 10;

/// The reading of a cheat that has won so far.
#[derive(Clone, Copy)]
struct Winner<'a> {
    device: &'static str,
    reading: &'a Reading,
    score: i64,
}

pub fn decipher(game: &mut DraftGame, candidates: &[&dyn Candidate], reporter: &mut Reporter) {
    if game.cipher.is_none() && !game.entries.iter().any(is_suspect) {
        return;
    }
    let cheats = written_cheats(game);
    let readings: Vec<_> = candidates.iter().map(|cipher| cipher.read(game, &cheats)).collect();
    let winners = winners(game, &cheats, candidates, &readings);

    // For each device, the first line of every cheat that was guessed to be its.
    let mut guessed = BTreeMap::<_, Vec<SourceLine>>::new();
    let mut left_as_written = Vec::new();
    for (cheat, winner) in cheats.iter().zip(winners) {
        let Some(Winner { device, reading, .. }) = winner else {
            left_as_written.push(cheat);
            continue;
        };
        let entry = &mut game.entries[cheat.entry];
        if !reading.is_named {
            guessed.entry(device).or_default().push(entry.lines[0].source);
        }
        replace_lines(entry, reading);
    }
    refuse_lucky_noise(game, &left_as_written, cheats.len());
    game.entries.retain(|entry| entry.kind != EntryKind::Spent);

    for (device, sources) in guessed {
        let count = counted(sources.len(), "cheat");
        let title = &game.identity.title;
        reporter.warn(sources[0], format!("deciphered {count} of \"{title}\" as {device} codes"));
    }
}

/// The code lines of an entry that has no fault yet.
fn code_lines(entry: &DraftEntry) -> Vec<Line> {
    if entry.fault.is_some() {
        return Vec::new();
    }
    entry.lines.iter().filter_map(DraftLine::template).map(|template| template.line).collect()
}

fn is_suspect(entry: &DraftEntry) -> bool {
    let mut templates = entry.lines.iter().filter_map(DraftLine::template);
    templates.any(|template| template.line.first & SPARE_BITS != 0)
        && weigh(&code_lines(entry)) < Evidence::Odd
}

fn written_cheats(game: &DraftGame) -> Vec<Written> {
    let mut cheats = Vec::new();
    for (entry, draft) in game.entries.iter().enumerate() {
        let lines = code_lines(draft);
        if !lines.is_empty() {
            cheats.push(Written { entry, raw: weigh(&lines), lines });
        }
    }
    cheats
}

/// For each cheat, the reading that scores highest, if that beats the cheat as it stands. `readings`
/// are by candidate, and then by cheat.
fn winners<'a>(
    game: &DraftGame,
    cheats: &[Written],
    candidates: &[&dyn Candidate],
    readings: &'a [Vec<Option<Reading>>],
) -> Vec<Option<Winner<'a>>> {
    let mut winners: Vec<Option<Winner>> = vec![None; cheats.len()];
    for (number, candidate) in candidates.iter().enumerate() {
        let contests = contests(cheats, readings, number);
        let scores = candidate.score(game, cheats, &contests);
        for ((winner, contest), score) in winners.iter_mut().zip(&contests).zip(scores) {
            if let (Some(reading), Some(score)) = (contest.reading, score)
                && score > contest.raw.score()
                && winner.is_none_or(|best| score >= best.score)
            {
                *winner = Some(Winner { device: candidate.device(), reading, score });
            }
        }
    }
    winners
}

/// The readings of the candidate `own`, each beside its rivals.
fn contests<'a>(
    cheats: &[Written],
    readings: &'a [Vec<Option<Reading>>],
    own: usize,
) -> Vec<Contest<'a>> {
    let mut contests = Vec::with_capacity(cheats.len());
    for (index, cheat) in cheats.iter().enumerate() {
        let others = (0..readings.len()).filter(|&other| other != own);
        let rivals = others.filter_map(|other| readings[other][index].as_ref());
        contests.push(Contest {
            reading: readings[own][index].as_ref(),
            raw: cheat.raw,
            rival: rivals.map(|reading| reading.evidence).max().unwrap_or(Evidence::Noise),
        });
    }
    contests
}

/// One enciphered line in twenty is a valid code by chance, and would write anywhere. So where most of
/// a list's `total` cheats stay noise, those that barely pass as raw are refused.
fn refuse_lucky_noise(game: &mut DraftGame, left_as_written: &[&Written], total: usize) {
    let noise = left_as_written.iter().filter(|cheat| cheat.raw == Evidence::Noise).count();
    if noise < 3 || 2 * noise <= total {
        return;
    }
    for cheat in left_as_written {
        if (Evidence::Odd..Evidence::Plain(BELIEVABLE)).contains(&cheat.raw) {
            let reason = "most of this list is still enciphered, and this code looks no different";
            let entry = &mut game.entries[cheat.entry];
            entry.refuse(entry.lines[0].source, Problem::new(reason, Advice::NameTheCipher));
        }
    }
}

fn replace_lines(entry: &mut DraftEntry, reading: &Reading) {
    let mut lines = reading.lines.iter().copied();
    entry.lines.retain_mut(|draft| {
        let Content::Code(template) = &mut draft.content else { return true };
        let Some(line) = lines.next().flatten() else { return false };
        template.line = line;
        true
    });
    if entry.lines.is_empty() {
        entry.kind = EntryKind::Spent;
    }
}
