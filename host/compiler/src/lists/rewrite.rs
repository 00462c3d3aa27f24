//! Replacing some codes of a cheat, while its conditions go on guarding the same ones.

use super::draft::{Content, DraftEntry, DraftLine};
use ps2cheat_engine::guards::{Part, assemble_traced};
use ps2cheat_engine::{Action, Code, Line, codes};

/// Gives `replace` each code with its lines. False if it replaced none, or the result cannot be
/// written. A code that takes a chosen value stays as it is.
pub fn rewrite(
    entry: &mut DraftEntry,
    mut replace: impl FnMut(&[Line], &Code) -> Option<Part>,
) -> bool {
    let lines: Vec<_> = entry.codes().collect();
    if lines.len() != entry.lines.len() || entry.fault.is_some() {
        return false;
    }
    let mut parts = Vec::new();
    let mut is_replaced = vec![false; lines.len()];
    for code in codes(&lines) {
        let start = code.lines.start;
        let own = &lines[code.lines.clone()];
        let is_fixed = !entry.lines[code.lines.clone()].iter().any(DraftLine::has_references);
        if let Some(part) = replace(own, &code)
            && is_fixed
        {
            is_replaced[start] = true;
            parts.push((start, part));
        } else if let Ok(Action::If { test, lines: count }) = code.action {
            if !is_fixed {
                return false;
            }
            parts.push((start, Part::Guard { test, end: code.lines.end + count }));
        } else {
            parts.push((start, Part::Lines(own.into())));
        }
    }
    if !is_replaced.contains(&true) {
        return false;
    }
    let Ok(traced) = assemble_traced(parts, lines.len()) else { return false };
    let mut rewritten = Vec::with_capacity(traced.len());
    for run in traced.chunk_by(|one, other| one.0 == other.0) {
        for (offset, &(start, line)) in run.iter().enumerate() {
            let is_kept = !is_replaced[start] && lines.get(start + offset) == Some(&line);
            rewritten.push(if is_kept {
                entry.lines[start + offset].clone()
            } else {
                DraftLine { content: Content::from(line), ..entry.lines[start].clone() }
            });
        }
    }
    entry.lines = rewritten;
    true
}
