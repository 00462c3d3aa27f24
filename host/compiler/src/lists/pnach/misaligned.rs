//! Raw lines at addresses that would crash a console, and that PCSX2 runs all the same.

use super::patch::stores;
use crate::lists::draft::{DraftEntry, DraftGame};
use crate::lists::reporter::Reporter;
use crate::lists::rewrite::rewrite;
use ps2cheat_engine::guards::Part;
use ps2cheat_engine::{Action, Code, Fault, Line, Series, Test, Width, codes};

/// The longest series that is written out store by store.
pub const SERIES_LIMIT: u32 = 2048;

/// Replaces each with aligned codes that leave the same bytes.
pub fn align(list: &mut DraftGame, reporter: &mut Reporter) {
    for entry in &mut list.entries {
        let Some((source, fault)) = first_misaligned(entry) else { continue };
        if rewrite(entry, aligned) {
            let what = format!("{fault}; it is run as PCSX2 runs it, but that is often a mistake");
            reporter.warn_of_cheat(source, &list.identity, &entry.title, &what);
        }
    }
}

fn first_misaligned<'a>(
    entry: &DraftEntry<'a>,
) -> Option<(crate::lists::lines::SourceLine<'a>, Fault)> {
    let lines: Vec<_> = entry.lines.iter().map(|line| line.line_or_nothing()).collect();
    codes(&lines).find_map(|code| match code.action {
        Err(fault @ Fault::Misaligned { .. }) => {
            Some((entry.lines[code.lines.start].source, fault))
        }
        _ => None,
    })
}

fn aligned(lines: &[Line], code: &Code) -> Option<Part> {
    let Err(Fault::Misaligned { address, size }) = code.action else { return None };
    // What the code would do at the address below that suits it.
    let kind = lines[0].first >> 28;
    let mut moved = lines.to_vec();
    let place = if matches!(kind, 3 | 0xE) { &mut moved[0].second } else { &mut moved[0].first };
    *place -= address % size;
    match codes(&moved).next()?.action.ok()? {
        Action::Store { width, value, .. } => Some(Part::Lines(store(address, width, value))),
        Action::Series(series) if kind == 4 && series.count <= SERIES_LIMIT => {
            let each = Series { address, ..series }.stores();
            Some(Part::Lines(each.flat_map(|(at, value)| store(at, series.width, value)).collect()))
        }
        Action::If { test, lines: count } => {
            Some(Part::Guard { test: Test { address, ..test }, end: code.lines.end + count })
        }
        Action::Modify { .. } if kind == 7 => {
            let Line { first, second } = lines[0];
            let operation = second & 0x0060_0000;
            let low = Line::new(first, operation | second & 0xFF);
            Some(Part::Lines(vec![low, Line::new(first + 1, operation | second >> 8 & 0xFF)]))
        }
        _ => None,
    }
}

fn store(address: u32, width: Width, value: u32) -> Vec<Line> {
    stores(address, &value.to_le_bytes()[..width.bytes() as usize])
}
