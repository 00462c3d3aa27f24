//! Deciding which cheats are CodeBreaker's V1 or V7. Neither cipher has a checksum, so the most
//! believable reading wins, and one that nobody asked for must be borne out by the whole list.

use super::Cipher;
use super::evidence::{Evidence, SPARE_BITS, weigh};
use super::readings::{Reading, Readings, raw_lines, read_every_way};
use crate::lists::diagnostic::{NAME_THE_CIPHER, Problem, Reporter};
use crate::lists::draft::{Content, DraftEntry, DraftGame, DraftLine, Kind};
use crate::output::counted;

/// Bits of evidence that need no other support, and that V1's mark on every line brings to that.
const CONVINCING: u64 = 18;
const CONVINCING_WITH_MARK: u64 = 7;
/// Bits that a code needs to pass as raw in a list that is mostly noise.
const BELIEVABLE: u32 = 10;
/// Bits for being read in the same way as the cheat before, and again for the cheat after.
const NEIGHBOUR: i64 = 6;

pub fn decipher(game: &mut DraftGame, reporter: &mut Reporter) {
    if game.cipher.is_none() && !game.entries.iter().any(is_suspect) {
        return;
    }
    let all = read_every_way(game);
    let trust = Trust { v1: is_v1(&all), v7: is_v7(&all) };
    let (mut guessed, mut noise, mut doubtful) = (Vec::new(), 0, Vec::new());
    for (readings, leaning) in all.iter().zip(leanings(&all)) {
        let entry = &mut game.entries[readings.entry];
        match choose(readings, trust, leaning) {
            Some(reading) => {
                guessed.extend(readings.named.is_none().then(|| entry.lines[0].source));
                replace(entry, reading);
            }
            None if readings.raw == Evidence::Noise => noise += 1,
            None if (Evidence::Odd..Evidence::Plain(BELIEVABLE)).contains(&readings.raw) => {
                doubtful.push(readings.entry);
            }
            None => {}
        }
    }
    // One enciphered line in twenty is a valid code by chance, and would write anywhere.
    if noise >= 3 && 2 * noise > all.len() {
        for index in doubtful {
            let reason = "most of this list is still enciphered, and this code looks no different";
            let entry = &mut game.entries[index];
            entry.refuse(entry.lines[0].source, Problem::new(reason, NAME_THE_CIPHER));
        }
    }
    game.entries.retain(|entry| entry.kind != Kind::Spent);
    if let Some(&first) = guessed.first() {
        let (count, title) = (counted(guessed.len(), "cheat"), &game.identity.title);
        reporter.warn(first, format!("deciphered {count} of \"{title}\" as CodeBreaker codes"));
    }
}

fn is_suspect(entry: &DraftEntry) -> bool {
    let mut templates = entry.lines.iter().filter_map(DraftLine::template);
    templates.any(|template| template.line.first & SPARE_BITS != 0)
        && weigh(&raw_lines(entry)) < Evidence::Odd
}

/// Which ciphers the list as a whole bears out.
#[derive(Clone, Copy)]
struct Trust {
    v1: bool,
    v7: bool,
}

fn evidence(reading: &Option<Reading>) -> Evidence {
    reading.as_ref().map_or(Evidence::Noise, |reading| reading.evidence)
}

/// Whether three quarters of `readings` are plain, with `needed` bits between them.
fn mostly_plain(readings: impl Iterator<Item = Evidence>, needed: u64) -> bool {
    let (mut count, mut plain, mut total) = (0, 0, 0);
    for evidence in readings {
        count += 1;
        if let Evidence::Plain(bits) = evidence {
            (plain, total) = (plain + 1, total + u64::from(bits));
        }
    }
    4 * plain >= 3 * count && total >= needed
}

fn is_v1(all: &[Readings]) -> bool {
    let suspects = all.iter().filter(|r| r.raw == Evidence::Noise).map(|r| evidence(&r.v1));
    // One line in eight of any other cipher bears the mark by chance.
    let others = suspects.clone().filter(|&v1| v1 == Evidence::Noise).take(6).count() as u64;
    mostly_plain(suspects.filter(|&v1| v1 > Evidence::Noise), CONVINCING_WITH_MARK + 2 * others)
}

fn is_v7(all: &[Readings]) -> bool {
    let suspects =
        all.iter().filter(|r| r.raw == Evidence::Noise && evidence(&r.v7) >= evidence(&r.v1));
    mostly_plain(suspects.map(|readings| evidence(&readings.v7)), CONVINCING)
}

/// For each cheat, how far the nearest clear cases on either side speak for V7 or against it.
fn leanings(all: &[Readings]) -> Vec<i64> {
    let nearest = |last: &mut i64, readings: &Readings| {
        let before = *last;
        match (readings.raw.max(evidence(&readings.v1)), evidence(&readings.v7)) {
            (_, Evidence::Noise) => *last = -NEIGHBOUR,
            (Evidence::Noise, _) => *last = NEIGHBOUR,
            _ => {}
        }
        Some(before)
    };
    let after: Vec<_> = all.iter().rev().scan(0, nearest).collect();
    all.iter().scan(0, nearest).zip(after.into_iter().rev()).map(|(a, b)| a + b).collect()
}

fn choose(readings: &Readings, trust: Trust, leaning: i64) -> Option<&Reading> {
    let is_keyed = readings.named == Some(Cipher::Cb7);
    if let Some(v7) = readings.v7.as_ref().filter(|v7| is_keyed && v7.has_key()) {
        return Some(v7);
    }
    let v1 = readings.v1.as_ref().filter(|v1| match v1.evidence {
        Evidence::Plain(_) | Evidence::Odd => trust.v1 || readings.named.is_some(),
        Evidence::Faulty => readings.named == Some(Cipher::Cb1),
        Evidence::Noise => false,
    });
    let v7 = readings.v7.as_ref().filter(|v7| match v7.evidence {
        Evidence::Plain(bits) if readings.raw < Evidence::Odd && u64::from(bits) >= CONVINCING => {
            true
        }
        Evidence::Plain(_) | Evidence::Odd => trust.v7 || is_keyed,
        Evidence::Faulty => is_keyed,
        Evidence::Noise => false,
    });
    let score = |evidence| match evidence {
        Evidence::Noise => -100,
        Evidence::Faulty => -4,
        Evidence::Odd => 0,
        Evidence::Plain(bits) => i64::from(bits),
    };
    let v7 = v7.map(|v7| (score(v7.evidence) + leaning, v7));
    let best =
        v1.map(|v1| (score(v1.evidence), v1)).into_iter().chain(v7).max_by_key(|(score, _)| *score);
    best.filter(|(best, _)| *best > score(readings.raw)).map(|(_, reading)| reading)
}

fn replace(entry: &mut DraftEntry, reading: &Reading) {
    let mut lines = reading.lines.iter().copied();
    entry.lines.retain_mut(|draft| match &mut draft.content {
        Content::Code(template) => {
            lines.next().flatten().map(|line| template.line = line).is_some()
        }
        _ => true,
    });
    if entry.lines.is_empty() {
        entry.kind = Kind::Spent;
    }
}
