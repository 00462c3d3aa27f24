//! CodeBreaker's V1 and V7 ciphers. Neither has a checksum, so each cheat is read in every way,
//! and the most believable reading wins.

use super::Cipher;
use super::evidence::{Evidence, weigh};
use crate::lists::diagnostic::{NAME_THE_CIPHER, Problem, Reporter};
use crate::lists::draft::{Content, DraftEntry, DraftGame, DraftLine, Kind};
use crate::output::counted;
use codebreaker::{Codebreaker, cb1, cb7::is_beefcode};
use ps2cheat_engine::{Line, Word, codes};

/// The bits of a first word that no address has, and their value under V1.
const SPARE_BITS: u32 = 0x0E00_0000;
const V1_MARK: u32 = 0x0A00_0000;
/// Evidence that needs no support from the rest of the list.
const CONVINCING: u32 = 18;
/// The same for a whole list whose lines bear V1's mark.
const CONVINCING_WITH_MARK: u32 = 7;
/// Evidence that a code needs to pass as raw in a list that is mostly noise.
const BELIEVABLE: u32 = 10;

/// A cheat's code lines as one cipher gives them. Key lines are `None`.
struct Reading {
    lines: Vec<Option<Line>>,
    evidence: Evidence,
}

struct Readings {
    entry: usize,
    raw: Evidence,
    /// V1, then V7.
    deciphered: [Option<Reading>; 2],
    /// The cipher that the user, the file or a key line has named.
    named: Option<usize>,
}

pub fn decipher(game: &mut DraftGame, reporter: &mut Reporter) {
    let mut lines =
        game.entries.iter().flat_map(|entry| &entry.lines).filter_map(DraftLine::template);
    if game.cipher.is_none() && lines.all(|template| template.line.first & SPARE_BITS == 0) {
        return;
    }
    if game.cipher.is_none() && !game.entries.iter().any(is_suspect) {
        return;
    }
    let all = read_every_way(game);
    let trusted = [0, 1].map(|cipher| explains_the_list(&all, cipher));
    let cheats = all.len();
    let (mut guessed, mut noise, mut doubtful) = (Vec::new(), 0, Vec::new());
    for readings in all {
        let entry = &mut game.entries[readings.entry];
        match readings.choose(trusted) {
            Some(cipher) => {
                guessed.extend(readings.named.is_none().then(|| entry.lines[0].source));
                readings.deciphered[cipher]
                    .iter()
                    .for_each(|reading| replace(entry, &reading.lines));
            }
            None if readings.raw == Evidence::Noise => noise += 1,
            None if (Evidence::Odd..Evidence::Plain(BELIEVABLE)).contains(&readings.raw) => {
                doubtful.push(readings.entry);
            }
            None => {}
        }
    }
    // One enciphered line in twenty is a valid code by chance, and would write anywhere.
    if noise >= 3 && 2 * noise > cheats {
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

fn raw_lines(entry: &DraftEntry) -> Vec<Line> {
    let lines = entry.lines.iter().filter_map(DraftLine::template).map(|template| template.line);
    lines.filter(|_| entry.fault.is_none()).collect()
}

fn is_suspect(entry: &DraftEntry) -> bool {
    let mut templates = entry.lines.iter().filter_map(DraftLine::template);
    templates.any(|template| template.line.first & SPARE_BITS != 0)
        && weigh(&raw_lines(entry)) < Evidence::Odd
}

fn read_every_way(game: &DraftGame) -> Vec<Readings> {
    let mut named = game.cipher.map(|cipher| usize::from(cipher == Cipher::Cb7));
    let mut device = Codebreaker::new_v7();
    let mut all = Vec::new();
    for (index, entry) in game.entries.iter().enumerate() {
        let raw = raw_lines(entry);
        if raw.is_empty() {
            continue;
        }
        let evidence = weigh(&raw);
        let is_key = |line: &Line| is_beefcode(cb1::decrypt_code(line.first, line.second).0);
        if evidence < Evidence::Odd && raw.iter().any(is_key) {
            (named, device) = (Some(1), Codebreaker::new());
        }
        let mut trial = device.clone();
        let v7 = raw.iter().map(|line| trial.auto_decrypt_code(line.first, line.second));
        let v7 = Reading::new(v7.map(|(first, second)| Line::new(first, second)));
        if named == Some(1) && v7.evidence > Evidence::Noise || v7.lines.contains(&None) {
            device = trial;
        }
        // A chosen value can only stand where the cipher leaves the digits alone.
        let templates = || entry.lines.iter().filter_map(DraftLine::template);
        let is_fixed = templates().all(|template| template.references.is_empty());
        let survives_v1 = templates().all(|t| {
            t.references.iter().all(|r| r.word == Word::Second && t.line.first >> 28 <= 2)
        });
        let v1 = Some(Reading::new(from_v1(&raw).into_iter())).filter(|v1| {
            survives_v1 && !v1.lines.iter().copied().eq(raw.iter().copied().map(Some))
        });
        let deciphered = [v1, is_fixed.then_some(v7)];
        all.push(Readings { entry: index, raw: evidence, deciphered, named });
    }
    all
}

/// Deciphers each code that bears V1's mark, with its operands.
fn from_v1(raw: &[Line]) -> Vec<Line> {
    let decrypt = |line: &Line| cb1::decrypt_code(line.first, line.second);
    let deciphered: Vec<_> = raw.iter().map(decrypt).map(|(a, b)| Line::new(a, b)).collect();
    let mut lines = Vec::with_capacity(raw.len());
    while let Some(head) = raw.get(lines.len()) {
        let from = if head.first & SPARE_BITS == V1_MARK { &deciphered } else { raw };
        let rest = &from[lines.len()..];
        lines.extend(&rest[..codes(rest).next().map_or(1, |code| code.lines.end)]);
    }
    lines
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
}

/// Whether a cipher makes plain codes of most of the cheats that are noise as they stand.
fn explains_the_list(all: &[Readings], cipher: usize) -> bool {
    let bits = |readings: &Readings, cipher: usize| match readings.deciphered[cipher] {
        Some(Reading { evidence: Evidence::Plain(bits), .. }) => Some(bits),
        _ => None,
    };
    let suspects = all.iter().filter(|readings| readings.raw == Evidence::Noise);
    let suspects = suspects.filter(|readings| bits(readings, cipher) >= bits(readings, 1 - cipher));
    let plain: Vec<_> = suspects.clone().filter_map(|readings| bits(readings, cipher)).collect();
    let needed = u64::from([CONVINCING_WITH_MARK, CONVINCING][cipher]);
    4 * plain.len() >= 3 * suspects.count()
        && plain.into_iter().map(u64::from).sum::<u64>() >= needed
}

impl Readings {
    fn choose(&self, trusted: [bool; 2]) -> Option<usize> {
        let evidence = |cipher: usize| self.deciphered[cipher].as_ref().map(|r| r.evidence);
        let is_allowed = |&cipher: &usize| match evidence(cipher) {
            Some(Evidence::Plain(bits)) => {
                let stands_alone = bits >= CONVINCING && self.raw < Evidence::Odd;
                trusted[cipher] || stands_alone || self.named >= Some(cipher)
            }
            Some(Evidence::Odd) if trusted[cipher] && cipher == 0 => true,
            Some(Evidence::Odd | Evidence::Faulty) => self.named == Some(cipher),
            Some(Evidence::Noise) | None => false,
        };
        let has_key = |reading: &Reading| self.named == Some(1) && reading.lines.contains(&None);
        if self.deciphered[1].as_ref().is_some_and(has_key) {
            return Some(1);
        }
        let best = [0, 1].into_iter().filter(is_allowed).max_by_key(|&cipher| evidence(cipher))?;
        let wins_tie = self.named == Some(best) && self.raw <= Evidence::Odd;
        (evidence(best) > Some(self.raw) || wins_tie).then_some(best)
    }
}

fn replace(entry: &mut DraftEntry, lines: &[Option<Line>]) {
    let mut lines = lines.iter();
    entry.lines.retain_mut(|draft| match &mut draft.content {
        Content::Code(template) => {
            lines.next().copied().flatten().map(|l| template.line = l).is_some()
        }
        _ => true,
    });
    if entry.lines.is_empty() {
        entry.kind = Kind::Spent;
    }
}
