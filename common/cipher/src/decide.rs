//! Deciding how each cheat of a list is written.
//!
//! Neighbouring cheats are mostly written alike, so the list is taken as runs of one way of writing,
//! and each change of way costs some evidence. A cheat is deciphered only if the best account of the
//! whole list that reads it so is far better than any that reads it otherwise.

use crate::evidence::{NearbyAddresses, is_in_range, plausibility, stored_addresses};
use crate::scheme::{Reading, Scheme, SchemeReader};
use alloc::{vec, vec::Vec};
use ps2cheat_engine::{Line, check};

/// Bits by which a reading must beat every other.
const PROOF: i64 = 9;
/// Bits for a raw cheat that no other reading is worth trying against.
const BEYOND_DOUBT: i32 = 22;
/// Bits for each line that only speaks to the device: noise does not have keys or checksums.
const DEVICE_LINE: i32 = 30;
/// Bits below which lines that are in range are more likely noise than raw.
const ODDEST_RAW: i64 = -12;
const IMPOSSIBLE: i64 = i64::MIN / 4;

/// The ways of writing: the schemes, then these.
const RAW: usize = Scheme::ALL.len();
const UNKNOWN: usize = RAW + 1;
type Scores = [i64; UNKNOWN + 1];

/// How a cheat is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is raw, though it may be faulty.
    Raw,
    /// It is enciphered.
    Read(Reading),
    /// It cannot be trusted as it stands. These readings are sound but unproven, the likeliest first.
    Doubtful(Vec<Reading>),
}

/// One cheat, in every way.
struct CheatReadings {
    scores: Scores,
    readings: Vec<Reading>,
    is_in_range: bool,
    /// What was taken off its score for an unknown cipher, so that odd raw codes stay raw.
    handicap: i64,
}

/// A verdict for each of a list's `cheats`. A `named` scheme is favoured, but must still be borne out.
pub fn decide(cheats: &[Vec<Line>], named: Option<Scheme>) -> Vec<Verdict> {
    let mut rows = rows(cheats);
    let raw_count = rows.iter().filter(|row| row.is_in_range).count();
    if named != Some(Scheme::GameShark3) && 2 * raw_count >= rows.len() {
        rule_out(&mut rows, Scheme::GameShark3Disc);
    }
    // A tool that spoils codes leaves raw ones beside them, or else shows in their faults.
    let starts_raw =
        |lines: &&Vec<Line>| lines.first().is_some_and(|line| line.first & Line::SPARE_BITS == 0);
    let has_raw = 10 * cheats.iter().filter(starts_raw).count() > rows.len();
    let is_sounder = |scheme| sound_count(&rows, scheme) > sound_count(&rows, Scheme::CodeBreaker1);
    if named == Some(Scheme::CodeBreaker1) || !has_raw && !is_sounder(Scheme::CodeBreaker1Reversed)
    {
        rule_out(&mut rows, Scheme::CodeBreaker1Reversed);
    }

    let before = accounts(rows.iter(), first_costs(named));
    let mut after = accounts(rows.iter().rev(), Scores::default());
    after.reverse();
    let mut verdicts = Vec::with_capacity(rows.len());
    for (index, row) in rows.into_iter().enumerate() {
        let total = |way: usize| row.scores[way] + before[index][way] + after[index][way];
        let totals = core::array::from_fn(total);
        verdicts.push(verdict(row, totals));
    }
    verdicts
}

fn rows(cheats: &[Vec<Line>]) -> Vec<CheatReadings> {
    let is_plain = |lines: &Vec<Line>| is_in_range(lines) && plausibility(lines) >= BEYOND_DOUBT;
    let plain: Vec<_> = cheats.iter().map(is_plain).collect();
    let sound = cheats.iter().filter(|lines| is_in_range(lines));
    let mut known: Vec<_> = sound.flat_map(|lines| stored_addresses(lines)).collect();
    known.sort_unstable();

    let mut reader = SchemeReader::new();
    let mut contexts = vec![NearbyAddresses::new(&known); RAW];
    // A raw cheat must not count as near itself.
    let mut raw_context = NearbyAddresses::default();
    let mut unknown_context = NearbyAddresses::default();
    let mut rows = Vec::with_capacity(cheats.len());
    for (lines, is_plain) in cheats.iter().zip(plain) {
        let mut scores = [IMPOSSIBLE; UNKNOWN + 1];
        let mut readings = Vec::new();
        let is_raw_in_range = is_plain || is_in_range(lines);
        scores[RAW] = raw_context.weigh(lines).into();
        scores[UNKNOWN] = unknown_context.weigh_unknown(lines).into();
        let mut handicap = 0;
        if is_raw_in_range {
            handicap = (scores[UNKNOWN] - scores[RAW].max(ODDEST_RAW)).max(0) + 1;
            scores[UNKNOWN] -= handicap;
        }
        let schemes = if is_plain { &[][..] } else { &Scheme::ALL };
        for &scheme in schemes {
            let Some(reading) = reader.read(scheme, lines) else { continue };
            let raw = reading.raw_lines();
            if is_in_range(&raw) {
                let device_lines = (lines.len() - raw.len()) as i32;
                let bits = contexts[scheme as usize].weigh(&raw) + DEVICE_LINE * device_lines;
                scores[scheme as usize] = bits.into();
                readings.push(reading);
            }
        }
        rows.push(CheatReadings { scores, readings, is_in_range: is_raw_in_range, handicap });
    }
    rows
}

fn rule_out(rows: &mut [CheatReadings], scheme: Scheme) {
    for row in rows {
        row.scores[scheme as usize] = IMPOSSIBLE;
        row.readings.retain(|reading| reading.scheme != scheme);
    }
}

fn is_sound(reading: &Reading) -> bool {
    check(&reading.raw_lines(), |_| {}).is_ok()
}

fn sound_count(rows: &[CheatReadings], scheme: Scheme) -> usize {
    let readings = rows.iter().flat_map(|row| &row.readings);
    readings.filter(|reading| reading.scheme == scheme && is_sound(reading)).count()
}

/// What it costs to start or end a run of `way`.
fn change_cost(way: usize) -> i64 {
    if way == Scheme::GameShark3Disc as usize { 14 } else { 4 }
}

/// What it costs for a list to start in each way.
fn first_costs(named: Option<Scheme>) -> Scores {
    let mut scores: Scores = core::array::from_fn(|way| -change_cost(way));
    scores[RAW] = 0;
    scores[UNKNOWN] = 0;
    if let Some(named) = named {
        scores[named as usize] = 4;
    }
    if named == Some(Scheme::GameShark3) {
        scores[Scheme::GameShark3Disc as usize] = 0;
    }
    scores
}

/// For each row and way, the best account of the rows before it that goes on in that way.
fn accounts<'a>(rows: impl Iterator<Item = &'a CheatReadings>, first: Scores) -> Vec<Scores> {
    let mut accounts = Vec::new();
    let mut best = first;
    for row in rows {
        accounts.push(best);
        let ended = |way: usize| best[way] + row.scores[way] - change_cost(way);
        let best_ended = (0..=UNKNOWN).map(ended).fold(IMPOSSIBLE, i64::max);
        for (way, score) in best.iter_mut().enumerate() {
            *score = (*score + row.scores[way]).max(best_ended - change_cost(way));
        }
    }
    accounts
}

/// `totals` are the best accounts of the whole list that take this row in each way.
fn verdict(mut row: CheatReadings, totals: Scores) -> Verdict {
    let total = |reading: &Reading| totals[reading.scheme as usize];
    if row.is_in_range && totals.iter().all(|&other| other <= totals[RAW]) {
        return Verdict::Raw;
    }
    row.readings.sort_by_key(|reading| -total(reading));
    row.readings.dedup_by(|later, earlier| later.lines == earlier.lines);
    if let Some(best) = row.readings.first() {
        let rival = row.readings.get(1).map_or(IMPOSSIBLE, total);
        if total(best) >= rival.max(totals[RAW]).max(totals[UNKNOWN] + row.handicap) + PROOF {
            return Verdict::Read(row.readings.swap_remove(0));
        }
    }
    let likeliest = totals.iter().copied().fold(IMPOSSIBLE, i64::max);
    row.readings.retain(|reading| is_sound(reading) && total(reading) > likeliest - PROOF);
    Verdict::Doubtful(row.readings)
}
