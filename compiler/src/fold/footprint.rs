//! The memory that cheats touch, which says whether their order matters.

use super::source::Source;
use ps2cheat_engine::{Action, Line, Placement, Width, Word, codes};
use std::ops::Range;

/// Elements of a series that are told apart. A longer one counts as all that it spans.
const SERIES_LIMIT: u32 = 256;
/// Overlaps that are looked at for each access before the order is taken to matter.
const OVERLAPS_PER_ACCESS: usize = 512;

struct Access {
    bytes: Range<u32>,
    writes: bool,
}

/// `None` if `lines` follow a pointer, and so may touch anything.
fn accesses(lines: &[Line]) -> Option<Vec<Access>> {
    let mut accesses = Vec::new();
    let mut touch = |address: u32, length: u32, writes| {
        accesses.push(Access { bytes: address..address + length, writes });
    };
    let size = |width: Width| width.bytes();
    for code in codes(lines) {
        match code.action.ok()? {
            Action::Store { address, width, .. }
            | Action::StoreOnce { address, width, .. }
            | Action::Modify { address, width, .. } => touch(address, size(width), true),
            Action::Series(series) if series.count > SERIES_LIMIT => {
                let span = (series.count - 1) * series.stride + size(series.width);
                touch(series.address, span, true);
            }
            Action::Series(series) => {
                for (address, _) in series.stores() {
                    touch(address, size(series.width), true);
                }
            }
            Action::Copy { source, destination, length } => {
                touch(source, length, false);
                touch(destination, length, true);
            }
            Action::Require(test) | Action::If { test, .. } => {
                touch(test.address, size(test.width), false);
            }
            Action::PointerStore { .. } => return None,
            Action::Nothing | Action::Hook(_) | Action::Delay { .. } => {}
        }
    }
    Some(accesses)
}

/// Whether `lines` leave the same memory whether or not they ran just before with other values: they
/// only store, and test nothing that they store to.
pub fn has_last_word(lines: &[Line]) -> bool {
    let mut tests = Vec::new();
    let mut stores = Vec::new();
    for code in codes(lines) {
        let touched = accesses(&lines[code.lines.clone()]).unwrap_or_default();
        match code.action {
            Ok(Action::Modify { .. } | Action::Copy { .. }) | Err(_) => return false,
            Ok(action) if action.writes() => stores.extend(touched),
            Ok(_) => tests.extend(touched),
        }
    }
    let overlap = |one: &Access, other: &Access| {
        one.bytes.start < other.bytes.end && other.bytes.start < one.bytes.end
    };
    tests.len() <= OVERLAPS_PER_ACCESS
        && !tests.iter().any(|test| stores.iter().any(|store| overlap(test, store)))
}

/// Whether running cheats in the order of `entries` does the same as running them in list order.
pub fn may_run_in(source: &Source, entries: &[usize]) -> bool {
    let mut all = Vec::new();
    for (place, &entry) in entries.iter().enumerate() {
        let cheat = source.cheat(entry);
        if cheat.fault.is_some() {
            continue;
        }
        let picks_a_place = cheat.references.iter().any(|reference| {
            let is_plain_store = cheat.lines[reference.line].first >> 28 <= 2;
            let is_record = matches!(reference.placement, Placement::Record { .. });
            reference.word == Word::First || is_record || !is_plain_store
        });
        match accesses(&cheat.lines) {
            Some(own) if !picks_a_place => all.extend(own.into_iter().map(|a| (a, entry, place))),
            _ => return false,
        }
    }
    // Only stores start a search, since a button may be tested by every cheat.
    all.sort_unstable_by_key(|(access, ..)| access.bytes.start);
    let mut budget = OVERLAPS_PER_ACCESS * all.len();
    let mut open_reads = Vec::<&(Access, usize, usize)>::new();
    let mut open_writes = Vec::<&(Access, usize, usize)>::new();
    for touch @ (access, entry, place) in &all {
        let reaches = |(other, ..): &&(Access, usize, usize)| other.bytes.end > access.bytes.start;
        open_writes.retain(reaches);
        if access.writes {
            open_reads.retain(reaches);
        }
        let reads = if access.writes { &open_reads[..] } else { &[] };
        for (_, other_entry, other_place) in open_writes.iter().chain(reads) {
            if budget == 0 || (other_entry < entry) != (other_place < place) {
                return false;
            }
            budget -= 1;
        }
        if access.writes { &mut open_writes } else { &mut open_reads }.push(touch);
    }
    true
}

/// The first address that `lines` write to, or start from.
pub fn target(lines: &[Line]) -> u32 {
    let address = codes(lines).find_map(|code| match code.action.ok()? {
        Action::Store { address, .. }
        | Action::StoreOnce { address, .. }
        | Action::Modify { address, .. }
        | Action::Copy { destination: address, .. }
        | Action::PointerStore { base: address, .. } => Some(address),
        Action::Series(series) => Some(series.address),
        _ => None,
    });
    address.unwrap_or_default()
}
