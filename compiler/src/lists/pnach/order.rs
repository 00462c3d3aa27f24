//! From a label's patches to one cheat's lines.

use super::patch::{Patch, no_equivalent, stores};
use crate::lists::draft::{Content, DraftLine};
use crate::lists::problem::Problem;
use ps2cheat_engine::{Action, Line, codes};
use std::collections::{BTreeMap, HashSet};

pub fn arrange(patches: Vec<Patch>) -> Vec<DraftLine> {
    let (once, always): (Vec<_>, _) = patches.into_iter().partition(|patch| patch.once);
    let mut lines = at_start(once.into_iter().flat_map(|patch| patch.lines).collect());
    lines.extend(every_frame(always));
    lines
}

fn plain_lines(lines: &[DraftLine]) -> Vec<Line> {
    lines
        .iter()
        .map(|line| line.template().map(|template| template.line).unwrap_or_default())
        .collect()
}

/// Type A stores a word once. Narrower stores have to add up to whole words.
fn at_start(mut lines: Vec<DraftLine>) -> Vec<DraftLine> {
    let plain = plain_lines(&lines);
    let mut memory = BTreeMap::new();
    let stored = |line: Line| {
        (line.first & 0x0FFF_FFFF..).zip(line.second.to_le_bytes()).take(1 << (line.first >> 28))
    };
    let only_stores = plain.iter().all(|line| line.first >> 28 <= 2);
    let fixed = lines.iter().all(|line| line.template().is_some_and(|t| t.references.is_empty()));
    if only_stores && fixed && plain.iter().any(|line| line.first >> 28 < 2) {
        for (line, draft) in plain.iter().zip(&lines) {
            memory.extend(stored(*line).map(|(address, byte)| (address, (byte, draft.source))));
        }
        if memory
            .keys()
            .all(|address| (0..4).all(|byte| memory.contains_key(&(address & !3 | byte))))
        {
            let words = memory.iter().step_by(4).map(|(&address, &(_, source))| {
                let bytes = [0, 1, 2, 3].map(|byte| memory[&(address + byte)].0);
                DraftLine { source, content: stores(address, &bytes)[0].into() }
            });
            lines = words.collect();
        }
    }
    for line in &mut lines {
        let Content::Code(template) = &mut line.content else { continue };
        let what = match template.line.first >> 28 {
            2 if only_stores => {
                template.line.first |= 0xA000_0000;
                continue;
            }
            0 | 1 if only_stores => "it writes less than a word at start-up only",
            _ => "it runs codes other than writes at start-up only",
        };
        let advice = "if it may be applied at every frame, change patch=0 to patch=1";
        line.content = Problem { advice: advice.into(), ..no_equivalent(what) }.into();
    }
    lines
}

/// PCSX2's conditions neither count nor skip a plain write, so one that stands among guarded lines
/// or inside a code has to move out, past lines that do not touch its address.
fn every_frame(patches: Vec<Patch>) -> Vec<DraftLine> {
    let mut extended = Vec::new();
    let mut plain = Vec::new();
    for patch in patches {
        match patch.extended {
            true => extended.extend(patch.lines),
            false => plain.extend(patch.lines.into_iter().map(|line| (extended.len(), line))),
        }
    }
    let raw = plain_lines(&extended);
    // The places between extended lines where another line can go.
    let mut gaps = vec![0];
    let mut reach = 0;
    for code in codes(&raw) {
        let guarded = if let Ok(Action::If { lines, .. }) = code.action { lines } else { 0 };
        reach = reach.max(code.lines.end + guarded);
        gaps.extend((reach == code.lines.end).then_some(reach));
    }
    let word_of = |word: u32| word & 0x01FF_FFFC;
    let touches = |lines: &[Line], write: Line| {
        let is_simple = |line: &Line| matches!(line.first >> 28, 0..=2 | 0xD | 0xE);
        let place =
            |line: &Line| word_of(if line.first >> 28 == 0xE { line.second } else { line.first });
        lines.len() > 1024
            || lines.iter().any(|line| !is_simple(line) || place(line) == word_of(write.first))
    };
    let mut deferred = HashSet::new();
    for (at, line) in &mut plain {
        let Err(next) = gaps.binary_search(at) else { continue };
        let write = line.template().map(|template| template.line).unwrap_or_default();
        let before = gaps[next - 1];
        let after = gaps.get(next).copied();
        if !touches(&raw[before..*at], write) && !deferred.contains(&(before, word_of(write.first)))
        {
            *at = before;
        } else if let Some(after) = after.filter(|&after| !touches(&raw[*at..after], write)) {
            deferred.insert((before, word_of(write.first)));
            *at = after;
        } else {
            line.content =
                no_equivalent("it has a plain write inside a condition that it affects").into();
        }
    }
    let mut placed: Vec<_> = plain.into_iter().chain(extended.into_iter().enumerate()).collect();
    placed.sort_by_key(|(at, _)| *at);
    placed.into_iter().map(|(_, line)| line).collect()
}
