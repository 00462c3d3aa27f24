//! Each cheat of a list, read under CodeBreaker's V1 and V7 ciphers.

use super::Cipher;
use super::evidence::{Evidence, SPARE_BITS, weigh};
use crate::lists::draft::{DraftEntry, DraftGame, DraftLine};
use codebreaker::{Codebreaker, cb1, cb7::is_beefcode};
use ps2cheat_engine::{Line, Word, codes};

/// What V1 leaves in the spare bits.
const V1_MARK: u32 = 0x0A00_0000;
/// Bits of evidence for raw codes that no other reading is worth trying against.
const BEYOND_DOUBT: u32 = 19;
/// Bits of distance within which two addresses are plainly neighbours.
const NEAR: u32 = 12;

/// A cheat's code lines as one cipher gives them. The cipher's own lines are `None`.
pub struct Reading {
    pub lines: Vec<Option<Line>>,
    pub evidence: Evidence,
}

pub struct Readings {
    pub entry: usize,
    pub raw: Evidence,
    pub v1: Option<Reading>,
    pub v7: Option<Reading>,
    /// The cipher that the user, the file or a key line has named.
    pub named: Option<Cipher>,
}

type Transform = fn(u32, u32) -> (u32, u32);

pub fn raw_lines(entry: &DraftEntry) -> Vec<Line> {
    let lines = entry.lines.iter().filter_map(DraftLine::template).map(|template| template.line);
    lines.filter(|_| entry.fault.is_none()).collect()
}

pub fn read_every_way(game: &DraftGame) -> Vec<Readings> {
    let (mut named, mut device) = (game.cipher, Codebreaker::new_v7());
    let undo_v1 = if named.is_none() { v1_direction(game) } else { cb1::decrypt_code };
    let mut all = Vec::new();
    for (index, entry) in game.entries.iter().enumerate() {
        let raw = raw_lines(entry);
        if raw.is_empty() {
            continue;
        }
        let evidence = weigh(&raw);
        let is_key = |line: &Line| is_beefcode(cb1::decrypt_code(line.first, line.second).0);
        if evidence < Evidence::Odd && raw.iter().any(is_key) {
            (named, device) = (Some(Cipher::Cb7), Codebreaker::new());
        }
        if named != Some(Cipher::Cb7) && evidence >= Evidence::Plain(BEYOND_DOUBT) {
            all.push(Readings { entry: index, raw: evidence, v1: None, v7: None, named });
            continue;
        }
        let mut trial = device.clone();
        let v7 = raw.iter().map(|line| trial.auto_decrypt_code(line.first, line.second));
        let v7 = Reading::new(v7.map(|(first, second)| Line::new(first, second)));
        if named == Some(Cipher::Cb7) && v7.evidence > Evidence::Noise || v7.has_key() {
            device = trial;
        }
        // A chosen value can only stand where the cipher leaves the digits alone.
        let templates = || entry.lines.iter().filter_map(DraftLine::template);
        let is_fixed = templates().all(|template| template.references.is_empty());
        let survives_v1 = templates().all(|t| {
            t.references.iter().all(|r| r.word == Word::Second && t.line.first >> 28 <= 2)
        });
        let v1 = Reading::new(from_v1(&raw, undo_v1).into_iter());
        let differs = !v1.lines.iter().copied().eq(raw.iter().copied().map(Some));
        let (v1, v7) = ((survives_v1 && differs).then_some(v1), is_fixed.then_some(v7));
        all.push(Readings { entry: index, raw: evidence, v1, v7, named });
    }
    all
}

/// Transforms each code that bears V1's mark, with its operands.
fn from_v1(raw: &[Line], undo: Transform) -> Vec<Line> {
    let undone = raw.iter().map(|line| undo(line.first, line.second));
    let undone: Vec<_> = undone.map(|(first, second)| Line::new(first, second)).collect();
    let mut lines = Vec::with_capacity(raw.len());
    while let Some(head) = raw.get(lines.len()) {
        let from = if head.first & SPARE_BITS == V1_MARK { &undone } else { raw };
        let rest = &from[lines.len()..];
        lines.extend(&rest[..codes(rest).next().map_or(1, |code| code.lines.end)]);
    }
    lines
}

/// Some published lists have raw codes that a tool "deciphered" by mistake. They bear the same mark,
/// and it takes enciphering to restore them. Only their addresses tell the two kinds apart.
fn v1_direction(game: &DraftGame) -> Transform {
    let cheats: Vec<_> = game.entries.iter().map(raw_lines).collect();
    let (marked, raw): (Vec<_>, Vec<_>) =
        cheats.iter().partition(|lines| weigh(lines) == Evidence::Noise);
    let address = |line: &Line| (line.first >> 28 <= 2).then_some(line.first & 0x0FFF_FFFF);
    let mut known: Vec<_> = raw.into_iter().flatten().filter_map(address).collect();
    known.sort_unstable();
    let is_near = |address: u32| {
        let next = known.partition_point(|&known| known < address.saturating_sub(1 << NEAR));
        known.get(next).is_some_and(|known| known.abs_diff(address) <= 1 << NEAR)
    };
    // How many cheats come out plain, and how many of those beside the list's raw codes.
    let success = |undo: Transform| {
        let undone = marked.iter().map(|lines| from_v1(lines, undo));
        let plain: Vec<_> =
            undone.filter(|lines| matches!(weigh(lines), Evidence::Plain(_))).collect();
        let near = plain.iter().filter(|lines| lines.iter().filter_map(address).any(is_near));
        (plain.len(), near.count())
    };
    let (forward, backward) = (success(cb1::decrypt_code), success(cb1::encrypt_code));
    let is_plain_to_see =
        backward.1 > 0 || backward.0 >= forward.0 + 4 || backward.0 >= marked.len().max(3);
    if backward > forward && is_plain_to_see { cb1::encrypt_code } else { cb1::decrypt_code }
}

impl Reading {
    /// Takes out key lines, and the lines after one that only tell a CodeBreaker its version.
    fn new(lines: impl Iterator<Item = Line>) -> Self {
        let (mut seed_follows, mut after_key) = (false, 0_u8);
        let mut keep = |line: &Line| {
            if std::mem::take(&mut seed_follows) {
                return false;
            }
            if is_beefcode(line.first) {
                (seed_follows, after_key) = (line.first & 1 == 1, 2);
                return false;
            }
            let is_version = after_key > 0 && line.first | 1 == 0x000F_FFFF;
            after_key = if is_version { after_key - 1 } else { 0 };
            !is_version
        };
        let mut lines: Vec<_> = lines.map(|line| Some(line).filter(&mut keep)).collect();
        let mut kept: Vec<_> = lines.iter().flatten().copied().collect();
        // A code that starts FFFFFFFF switches the cipher, and does nothing else.
        let is_switch = |at: &usize| kept[*at].first == u32::MAX && kept[*at].second >> 18 == 0;
        let switch = codes(&kept).map(|code| code.lines.start).find(is_switch);
        if let Some(at) = switch {
            lines.iter_mut().filter(|line| line.is_some()).nth(at).map(Option::take);
            kept.remove(at);
        }
        Self { lines, evidence: weigh(&kept) }
    }

    pub fn has_key(&self) -> bool {
        self.lines.contains(&None)
    }
}
