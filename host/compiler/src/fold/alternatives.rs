//! Cheats that write different values to the same places.

use super::source::Source;
use super::{FoldKind, FoldedRow, footprint};
use ps2cheat_engine::{Action, Line, codes};
use std::ops::Range;

/// The fewest alternatives that are worth a map.
const SMALLEST_FAMILY: usize = 3;

/// The rows for `cheats`: each family of alternatives, and each other cheat by itself.
pub fn find(source: &Source, cheats: Range<usize>) -> Vec<FoldedRow> {
    let mut rows = Vec::new();
    let mut at = cheats.start;
    while at < cheats.end {
        let end = family_end(source, at..cheats.end);
        let lines = source.lines(at);
        let varies = || (at..end).any(|other| source.lines(other) != lines);
        if end - at >= SMALLEST_FAMILY && varies() && footprint::has_one_winner(lines) {
            rows.push(FoldedRow::new(FoldKind::OneOf, at..end));
        } else {
            rows.extend((at..end).map(|entry| FoldedRow::new(FoldKind::Single, [entry])));
        }
        at = end;
    }
    rows
}

/// Where the cheats end that differ from the first only in the values that they store.
fn family_end(source: &Source, cheats: Range<usize>) -> usize {
    let first = cheats.start;
    let is_alternative = |other: usize| {
        source.are_compatible(first, other)
            && differ_only_in_values(source.lines(first), source.lines(other))
    };
    (first + 1..cheats.end).find(|&other| !is_alternative(other)).unwrap_or(cheats.end)
}

/// Whether two cheats of one length store to the same places under the same tests.
pub fn differ_only_in_values(one: &[Line], other: &[Line]) -> bool {
    if one[0].first != other[0].first {
        return false;
    }
    let mut other = other.to_vec();
    for code in codes(one) {
        let start = code.lines.start;
        match code.action {
            Ok(Action::Store { .. } | Action::StoreOnce { .. } | Action::PointerStore { .. }) => {
                other[start].second = one[start].second;
            }
            Ok(Action::Series(_)) => other[start + 1].first = one[start + 1].first,
            _ => {}
        }
    }
    one == other
}
