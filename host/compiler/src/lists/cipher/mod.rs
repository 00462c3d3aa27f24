//! Putting raw codes in place of those that were published for some device.

mod engine_patch;
mod max;
mod mistyped;

pub use max::line as max_line;

use super::draft::{Content, DraftEntry, DraftGame, DraftLine, EntryKind, Role};
use super::lines::SourceLine;
use super::problem::Problem;
use super::reporter::Reporter;
use crate::{Advice, Cipher};
use ps2cheat_cipher::{Reading, Scheme, Verdict, decide, is_in_range, plausibility};
use ps2cheat_engine::{Fault, Line, Word};
use ps2cheat_list::{Origin, counted};
use std::collections::BTreeMap;

/// Bits of evidence below which a sound raw cheat is worth trying in other ways: in any list, and in
/// one that is too short to speak for it.
const SUSPECT: i32 = 0;
const SUSPECT_ALONE: i32 = 22;
const SHORT_LIST: usize = 6;
/// Readings of a doubtful cheat that are shown.
const READINGS_SHOWN: usize = 3;

/// Turns what it can of a game's codes into raw ones.
pub fn decipher(list: &mut DraftGame, reporter: &mut Reporter) {
    if list.cipher != Some(Cipher::Raw) && has_suspect(&list.entries) {
        follow_verdicts(list, reporter);
    }
    max::translate(list, reporter);
    engine_patch::translate(list, reporter);
    list.entries.retain(|entry| entry.kind != EntryKind::Spent);
}

/// A code that is cut off, but whose address is none, was never a code of that length.
pub fn explain(fault: Fault, head: Line) -> Fault {
    match fault {
        Fault::CutOff { .. } if head.first & Line::SPARE_BITS != 0 => Fault::Enciphered(head.first),
        _ => fault,
    }
}

/// Whether an entry has lines that may be enciphered. A comment is never deciphered.
fn is_open(entry: &DraftEntry) -> bool {
    entry.fault.is_none() && entry.origin != Origin::SwitchedOff && entry.codes().next().is_some()
}

fn has_suspect(entries: &[DraftEntry]) -> bool {
    let least = if entries.len() <= SHORT_LIST { SUSPECT_ALONE } else { SUSPECT };
    let mut lines = Vec::new();
    entries.iter().filter(|entry| is_open(entry)).any(|entry| {
        lines.clear();
        lines.extend(entry.codes());
        !is_in_range(&lines) || plausibility(&lines) < least
    })
}

fn follow_verdicts(list: &mut DraftGame, reporter: &mut Reporter) {
    let mut entries: Vec<_> = list.entries.iter_mut().filter(|entry| is_open(entry)).collect();
    let cheats: Vec<Vec<_>> = entries.iter().map(|entry| entry.codes().collect()).collect();
    let named = list.cipher.and_then(Cipher::scheme);
    // For each device, the first line of every cheat that was recognised as its.
    let mut recognised = BTreeMap::<_, Vec<SourceLine>>::new();
    let verdicts = decide(&cheats, named);
    for (index, (entry, verdict)) in entries.iter_mut().zip(&verdicts).enumerate() {
        if named.is_none()
            && let Some(line) = mistyped::find(&cheats, &verdicts, index)
        {
            mistyped::refuse(entry, line);
            continue;
        }
        match verdict {
            Verdict::Raw => {}
            Verdict::Read(reading) if keeps_references(entry, reading) => {
                if !reading.is_declared && Some(reading.scheme) != named {
                    let sources = recognised.entry(device(reading)).or_default();
                    sources.push(entry.lines[0].source);
                }
                reporter.findings.devices.insert(device(reading));
                replace_lines(entry, reading);
            }
            Verdict::Read(_) => refuse(entry, &[], list.cipher),
            Verdict::Doubtful(readings) => refuse(entry, readings, list.cipher),
        }
    }
    for (device, sources) in recognised {
        let count = counted(sources.len(), "cheat");
        let title = &list.identity.title;
        let message = format!("decrypted {count} of \"{title}\" as {device} codes");
        reporter.warn_of_game(sources[0], &list.identity, message);
    }
}

/// Both versions of Action Replay read a key line alike, but only the second has them.
fn device(reading: &Reading) -> &'static str {
    match reading.scheme {
        Scheme::ActionReplay1 if reading.is_declared => Scheme::ActionReplay2.device(),
        scheme => scheme.device(),
    }
}

/// A chosen value can only stand where the cipher leaves the digits alone.
fn keeps_references(entry: &DraftEntry, reading: &Reading) -> bool {
    let templates = entry.lines.iter().filter_map(DraftLine::template);
    templates.zip(&reading.lines).all(|(template, raw)| {
        let keeps_value = raw.is_some_and(|raw| raw.second == template.line.second);
        let is_kept = |word| keeps_value && word == Word::Second || *raw == Some(template.line);
        template.references.iter().all(|reference| is_kept(reference.word))
    })
}

/// Makes a cheat unusable, unless checking it will do so with a better reason.
fn refuse(entry: &mut DraftEntry, readings: &[Reading], named: Option<Cipher>) {
    let written: Vec<_> = entry.codes().collect();
    let has_references = entry.lines.iter().any(DraftLine::has_references);
    let readings: Vec<_> = readings.iter().filter(|one| keeps_references(entry, one)).collect();
    let Some(likeliest) = readings.first() else {
        if is_in_range(&written) && !has_references {
            let reason = "the codes around it are still encrypted, and it looks no different";
            let advice = "use its raw form; if it is raw already, give it a list of its own";
            entry.refuse(entry.lines[0].source, Problem::new(reason, advice));
        }
        return;
    };
    let differs = |&at: &usize| likeliest.lines[at].is_some_and(|raw| raw != written[at]);
    let at = (0..written.len()).find(differs).unwrap_or(0);
    let mut shown = Vec::new();
    for reading in readings.iter().take(READINGS_SHOWN) {
        let device = device(reading);
        shown.extend(reading.lines[at].map(|raw| format!("{raw} as a {device} code")));
    }
    let reason = format!("it seems encrypted, and could be {}", shown.join(", or "));
    let mut helpful = readings.iter().filter_map(|reading| Cipher::of(reading.scheme));
    let advice = match helpful.find(|&cipher| Some(cipher) != named) {
        Some(cipher) => Advice::NameTheCipher(cipher),
        None => "write it in the raw form that is right".into(),
    };
    let mut sources = entry.lines.iter().filter(|line| line.template().is_some());
    let source = sources.nth(at).map(|line| line.source).unwrap_or_default();
    entry.refuse(source, Problem::new(reason, advice));
}

fn replace_lines(entry: &mut DraftEntry, reading: &Reading) {
    let mut lines = reading.lines.iter().copied();
    entry.lines.retain_mut(|draft| {
        let Content::Code(template) = &mut draft.content else { return true };
        let Some(line) = lines.next().flatten() else { return false };
        template.line = line;
        // As written, it is no longer what PCSX2 should have.
        if draft.role == Role::Extended {
            draft.role = Role::Listed;
        }
        true
    });
    if entry.lines.is_empty() {
        entry.kind = EntryKind::Spent;
    }
}
