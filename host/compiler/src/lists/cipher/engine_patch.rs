//! Lists whose enable code rewrites CodeBreaker's own engine, to make type C a pointer code.
//!
//! The new routine loads the pointer at the code's address, adds the high half of the value to it, and
//! stores the low half there. Type 6 does just that.

use crate::lists::draft::{DraftEntry, DraftGame, EntryKind};
use crate::lists::reporter::Reporter;
use crate::lists::rewrite::rewrite;
use ps2cheat_engine::guards::Part;
use ps2cheat_engine::{Action, Line, WRITABLE, Width};
use std::ops::Range;

/// Where CodeBreaker's engine lies.
const ENGINE: Range<u32> = 0x0008_0000..WRITABLE.start;
/// `srl at, a1, 16`, `addu a2, a2, at` and `sh a1, 0(a2)`.
const ROUTINE: [u32; 3] = [0x0005_0C02, 0x00C1_3021, 0xA4C5_0000];
/// A line that waits for no passes, in a spelling that only CodeBreaker accepts.
const NO_DELAY: Line = Line::new(0xB000_0001, 0);

pub fn translate(list: &mut DraftGame, reporter: &mut Reporter) {
    let Some(patch) = list.entries.iter_mut().find(|entry| installs_routine(entry)) else { return };
    let source = patch.lines[0].source;
    rewrite(patch, |lines, _| {
        let is_for_engine = touches_engine(lines[0]) || lines[0] == NO_DELAY;
        is_for_engine.then(|| Part::Lines(Vec::new()))
    });
    if patch.lines.is_empty() {
        patch.kind = EntryKind::Spent;
    }
    for entry in &mut list.entries {
        rewrite(entry, |lines, code| {
            let Ok(Action::Require(test)) = code.action else { return None };
            let offset = lines[0].second >> 16;
            let value = lines[0].second & 0xFFFF;
            Some(Part::Lines(Line::pointer_store(test.address, offset, Width::Half, value).into()))
        });
    }
    let message = "this makes CodeBreaker run type C as a pointer code, so the list's type C lines \
                   are read as type 6";
    reporter.warn_of_game(source, &list.identity, message.into());
}

fn installs_routine(entry: &DraftEntry) -> bool {
    let stores =
        |word: &u32| entry.codes().any(|line| line.second == *word && touches_engine(line));
    entry.lines.len() >= ROUTINE.len() && ROUTINE.iter().all(stores)
}

fn touches_engine(line: Line) -> bool {
    match line.first >> 28 {
        0..=2 | 0xD => ENGINE.contains(&(line.first & 0x0FFF_FFFF)),
        0xE => ENGINE.contains(&(line.second & 0x0FFF_FFFF)),
        _ => false,
    }
}
