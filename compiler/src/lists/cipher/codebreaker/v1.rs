//! The cipher of CodeBreaker 1 to 6, which leaves a mark in each code that it has changed.

use super::{DEVICE, is_plainly_raw, named_ciphers, reading};
use crate::Cipher;
use crate::lists::cipher::candidate::{Candidate, Contest, Reading, Written};
use crate::lists::cipher::evidence::{Evidence, SPARE_BITS, is_mostly_plain, weigh};
use crate::lists::draft::{DraftEntry, DraftGame, DraftLine};
use codebreaker::cb1;
use ps2cheat_engine::{Line, Word, codes};

/// What it leaves in the spare bits.
const MARK: u32 = 0x0A00_0000;
/// Bits of evidence that are convincing when every line has the mark as well.
const CONVINCING_WITH_MARK: u64 = 7;
/// Bytes within which two addresses are plainly neighbours.
const NEAR: u32 = 1 << 12;

type Transform = fn(u32, u32) -> (u32, u32);

pub struct V1;

impl Candidate for V1 {
    fn device(&self) -> &'static str {
        DEVICE
    }

    fn read(&self, game: &DraftGame, cheats: &[Written]) -> Vec<Option<Reading>> {
        let undo = if game.cipher.is_none() { direction(cheats) } else { cb1::decrypt_code };
        let read = |(cheat, named): (&Written, Option<Cipher>)| {
            if is_plainly_raw(cheat, named) || !keeps_references(&game.entries[cheat.entry]) {
                return None;
            }
            let reading = reading(transform_marked(&cheat.lines, undo), named);
            let is_unchanged =
                reading.lines.iter().copied().eq(cheat.lines.iter().copied().map(Some));
            (!is_unchanged).then_some(reading)
        };
        cheats.iter().zip(named_ciphers(game, cheats)).map(read).collect()
    }

    fn score(
        &self,
        game: &DraftGame,
        cheats: &[Written],
        contests: &[Contest],
    ) -> Vec<Option<i64>> {
        let is_borne_out = is_borne_out(contests);
        let score = |(contest, named): (&Contest, Option<Cipher>)| {
            let is_acceptable = match contest.own() {
                Evidence::Plain(_) | Evidence::Odd => is_borne_out || named.is_some(),
                Evidence::Faulty => named == Some(Cipher::Cb1),
                Evidence::Noise => false,
            };
            is_acceptable.then(|| contest.own().score())
        };
        contests.iter().zip(named_ciphers(game, cheats)).map(score).collect()
    }
}

/// A chosen value can only stand where the cipher leaves the digits alone: as a plain store's value.
fn keeps_references(entry: &DraftEntry) -> bool {
    entry.lines.iter().filter_map(DraftLine::template).all(|template| {
        let is_store = template.line.first >> 28 <= 2;
        template.references.iter().all(|reference| is_store && reference.word == Word::Second)
    })
}

/// Whether the cheats that are noise as they stand come out plain often enough.
fn is_borne_out(contests: &[Contest]) -> bool {
    let suspects = contests.iter().filter(|contest| contest.raw == Evidence::Noise);
    let (marked, others): (Vec<_>, Vec<_>) =
        suspects.map(Contest::own).partition(|&evidence| evidence > Evidence::Noise);
    // One line in eight of any other cipher bears the mark by chance.
    is_mostly_plain(marked, CONVINCING_WITH_MARK + 2 * others.len().min(6) as u64)
}

/// Transforms each code that bears the mark, with its operands.
fn transform_marked(written: &[Line], transform: Transform) -> Vec<Line> {
    let transformed = written.iter().map(|line| transform(line.first, line.second));
    let transformed: Vec<_> = transformed.map(|(first, second)| Line::new(first, second)).collect();
    let mut lines = Vec::with_capacity(written.len());
    while let Some(head) = written.get(lines.len()) {
        let version = if head.first & SPARE_BITS == MARK { &transformed } else { written };
        let rest = &version[lines.len()..];
        let length = codes(rest).next().map_or(1, |code| code.lines.end);
        lines.extend(&rest[..length]);
    }
    lines
}

/// How well a transform does on a list's marked cheats.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Success {
    /// Those that come out plain.
    plain: usize,
    /// Those of them that write beside the list's raw codes.
    near: usize,
}

/// Some published lists have raw codes that a tool "deciphered" by mistake. They bear the same mark,
/// and it takes enciphering to restore them. Only their addresses tell the two kinds apart.
fn direction(cheats: &[Written]) -> Transform {
    let (marked, raw): (Vec<_>, Vec<_>) =
        cheats.iter().partition(|cheat| cheat.raw == Evidence::Noise);
    let mut known: Vec<_> = raw.iter().flat_map(|cheat| stored_addresses(&cheat.lines)).collect();
    known.sort_unstable();

    let forward = success(&marked, &known, cb1::decrypt_code);
    let backward = success(&marked, &known, cb1::encrypt_code);
    let is_plain_to_see = backward.near > 0
        || backward.plain >= forward.plain + 4
        || backward.plain >= marked.len().max(3);
    if backward > forward && is_plain_to_see { cb1::encrypt_code } else { cb1::decrypt_code }
}

/// `known` are the addresses of the list's raw codes, in order.
fn success(marked: &[&Written], known: &[u32], transform: Transform) -> Success {
    let is_near = |address: u32| {
        let next = known.partition_point(|&known| known < address.saturating_sub(NEAR));
        known.get(next).is_some_and(|known| known.abs_diff(address) <= NEAR)
    };
    let mut success = Success::default();
    for cheat in marked {
        let lines = transform_marked(&cheat.lines, transform);
        if matches!(weigh(&lines), Evidence::Plain(_)) {
            success.plain += 1;
            success.near += usize::from(stored_addresses(&lines).any(is_near));
        }
    }
    success
}

fn stored_addresses(lines: &[Line]) -> impl Iterator<Item = u32> {
    lines.iter().filter(|line| line.first >> 28 <= 2).map(|line| line.first & 0x0FFF_FFFF)
}
