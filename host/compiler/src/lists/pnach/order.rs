//! From a label's patches to one cheat's lines.

use super::misaligned::SERIES_LIMIT;
use super::patch::{no_equivalent, stores};
use crate::lists::draft::{Content, DraftEntry, DraftLine, Role};
use crate::lists::problem::Problem;
use ps2cheat_engine::{Action, Fault, Line, Width, codes};
use ps2cheat_list::Origin;
use std::collections::{BTreeMap, HashSet};

/// Puts the stores for the game's start first, and plain writes outside conditions.
pub fn arrange(entry: &mut DraftEntry) {
    entry.pcsx2_patches = as_written(entry);
    if entry.lines.iter().all(|line| line.role.is_counted()) || entry.fault.is_some() {
        return;
    }
    let lines = std::mem::take(&mut entry.lines);
    let (once, always): (Vec<_>, _) =
        lines.into_iter().partition(|line| line.role == Role::AtStart);
    entry.lines = at_start(once);
    entry.lines.extend(every_frame(always));
}

/// The patches of a cheat that PCSX2 can have as they stand. Otherwise nothing.
fn as_written(entry: &DraftEntry) -> String {
    let is_runnable = |line: &DraftLine| match &line.content {
        Content::Code(template) => template.references.is_empty() && line.role != Role::Listed,
        Content::Broken(problem) => problem.is_only_on_console,
        Content::Max(_) => false,
    };
    let mut text = String::new();
    if entry.origin == Origin::SwitchedOff || !entry.lines.iter().all(is_runnable) {
        return text;
    }
    for same in entry.lines.chunk_by(|one, other| one.source.number == other.source.number) {
        let patch = same[0].source.text.split("//").next().unwrap_or_default().trim_end();
        if !patch.starts_with("patch=") && !patch.starts_with("dpatch=") {
            return String::new();
        }
        text.extend([patch, "\n"]);
    }
    text
}

fn plain_lines(lines: &[DraftLine]) -> Vec<Line> {
    lines.iter().map(DraftLine::line_or_nothing).collect()
}

/// Makes each store one of type A.
fn at_start(mut lines: Vec<DraftLine>) -> Vec<DraftLine> {
    let plain = plain_lines(&lines);
    let is_fixed = lines.iter().all(|line| line.template().is_some() && !line.has_references());
    if is_fixed && plain.iter().any(|line| line.first >> 28 != 2 || line.first % 4 != 0) {
        lines = as_stores(&lines, &plain).unwrap_or(lines);
    }
    let only_stores = lines.iter().all(|line| line.line_or_nothing().first >> 28 <= 2);
    for line in &mut lines {
        let Content::Code(template) = &mut line.content else { continue };
        let Line { first, second } = template.line;
        if !only_stores {
            let advice = "if it may be applied at every frame, change patch=0 to patch=1";
            let what = "it runs codes other than writes at start-up only";
            line.content = Problem { advice: advice.into(), ..no_equivalent(what) }.into();
        } else if first & Line::SPARE_BITS == 0 && first != 0 {
            let width = Width::numbered(first >> 28);
            template.line = Line::store_once(first & 0x0FFF_FFFF, width, second & width.mask());
        }
    }
    lines
}

/// The bytes that stores and series leave, as the fewest aligned stores. `None` if there is another code.
fn as_stores<'a>(drafts: &[DraftLine<'a>], lines: &[Line]) -> Option<Vec<DraftLine<'a>>> {
    let mut memory = BTreeMap::new();
    for code in codes(lines) {
        let head = lines[code.lines.start];
        let (width, writes) = match code.action {
            Ok(Action::Nothing) => continue,
            Ok(Action::Store { address, width, value }) => (width, vec![(address, value)]),
            Err(Fault::Misaligned { address, .. }) if head.first >> 28 <= 2 => {
                (Width::numbered(head.first >> 28), vec![(address, head.second)])
            }
            Ok(Action::Series(series)) if series.count <= SERIES_LIMIT && head.first >> 28 == 4 => {
                (series.width, series.stores().collect())
            }
            _ => return None,
        };
        for (address, value) in writes {
            for (at, byte) in (address..address + width.bytes()).zip(value.to_le_bytes()) {
                memory.insert(at, (byte, code.lines.start));
            }
        }
    }
    let memory: Vec<_> = memory.into_iter().collect();
    let mut joined = Vec::new();
    for run in memory.chunk_by(|one, next| next.0 == one.0 + 1 && next.0 % 4 != 0) {
        let (address, (_, line)) = run[0];
        let bytes: Vec<_> = run.iter().map(|(_, (byte, _))| *byte).collect();
        for store in stores(address, &bytes) {
            joined.push(DraftLine { content: store.into(), ..drafts[line].clone() });
        }
    }
    Some(joined)
}

/// Ends each condition at the last of `lines`, so that other lines can follow them.
fn clamp(lines: &mut [DraftLine]) {
    let raw = plain_lines(lines);
    for code in codes(&raw) {
        let left = raw.len() - code.lines.end;
        if let Ok(Action::If { lines: count, .. }) = code.action
            && count > left
            && let Content::Code(template) = &mut lines[code.lines.start].content
        {
            let line = &mut template.line;
            if left == 0 {
                *line = Line::default();
                template.references.clear();
            } else if line.first >> 28 == 0xD {
                line.second = line.second & 0x00FF_FFFF | (left as u32) << 24;
            } else {
                line.first = line.first & 0xFF00_FFFF | (left as u32) << 16;
            }
        }
    }
}

/// PCSX2's conditions neither count nor skip a plain write, so one that stands among guarded lines
/// or inside a code has to move out, past lines that do not touch its address.
fn every_frame(lines: Vec<DraftLine>) -> Vec<DraftLine> {
    let mut extended = Vec::new();
    let mut plain = Vec::new();
    for line in lines {
        if line.role.is_counted() {
            extended.push(line);
        } else {
            plain.push((extended.len(), line));
        }
    }
    if !plain.is_empty() {
        clamp(&mut extended);
    }
    let raw = plain_lines(&extended);
    // The places between extended lines where another line can go.
    let mut gaps = vec![0];
    let mut reach = 0;
    for code in codes(&raw) {
        let head = raw[code.lines.start];
        let guarded = match (code.action, head.first >> 28) {
            (Ok(Action::If { lines, .. }), _) => lines,
            (Err(Fault::Misaligned { .. }), 0xD) => (head.second as usize >> 24).max(1),
            (Err(Fault::Misaligned { .. }), 0xE) => (head.first as usize >> 16 & 0xFF).max(1),
            _ => 0,
        };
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
        let write = line.line_or_nothing();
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
