//! The memory that cheats touch, which says whether their order matters.

use super::source::Source;
use ps2cheat_engine::{Action, Line, Word, codes};
use ps2cheat_list::Cheat;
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
    for code in codes(lines) {
        match code.action.ok()? {
            Action::Store { address, width, .. }
            | Action::StoreOnce { address, width, .. }
            | Action::Modify { address, width, .. } => touch(address, width.bytes(), true),
            Action::Series(series) if series.count > SERIES_LIMIT => {
                let span = (series.count - 1) * series.stride + series.width.bytes();
                touch(series.address, span, true);
            }
            Action::Series(series) => {
                for (address, _) in series.stores() {
                    touch(address, series.width.bytes(), true);
                }
            }
            Action::Copy { source, destination, length } => {
                touch(source, length, false);
                touch(destination, length, true);
            }
            Action::Require(test) | Action::If { test, .. } => {
                touch(test.address, test.width.bytes(), false);
            }
            Action::PointerStore { .. } => return None,
            Action::Nothing | Action::Hook(_) | Action::Delay { .. } => {}
        }
    }
    Some(accesses)
}

/// Whether `lines`, run several times with different values, do no more than one of those runs.
pub fn has_one_winner(lines: &[Line]) -> bool {
    has_last_word(lines) || is_one_guarded_store(lines)
}

/// Whether `lines` are a test and the store that it guards, as in "if the score is 0, make it 50".
fn is_one_guarded_store(lines: &[Line]) -> bool {
    let actions: Vec<_> = codes(lines).map(|code| code.action).collect();
    matches!(actions[..], [Ok(Action::If { lines: 1, .. }), Ok(Action::Store { .. })])
}

/// Whether `lines` leave the same memory whether or not they ran just before with other values: they
/// only store, and test nothing that they store to.
fn has_last_word(lines: &[Line]) -> bool {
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

/// An access, with where its cheat stood in the list and where it is to stand.
struct Touch {
    access: Access,
    entry: usize,
    place: usize,
}

/// Whether running cheats in the order of `entries` does the same as running them in list order.
pub fn may_run_in(source: &Source, entries: &[usize]) -> bool {
    let mut touches = Vec::new();
    for (place, &entry) in entries.iter().enumerate() {
        let cheat = source.cheat(entry);
        if cheat.fault.is_some() {
            continue;
        }
        let Some(own) = accesses(&cheat.lines) else { return false };
        if picks_a_place(cheat) {
            return false;
        }
        touches.extend(own.into_iter().map(|access| Touch { access, entry, place }));
    }
    touches.sort_unstable_by_key(|touch| touch.access.bytes.start);
    keeps_order_of_overlaps(&touches)
}

/// Whether a value that the player picks may change what memory `cheat` touches.
fn picks_a_place(cheat: &Cheat) -> bool {
    cheat.references.iter().any(|reference| {
        let is_plain_store = cheat.lines[reference.line].first >> 28 <= 2;
        reference.word == Word::First || !is_plain_store
    })
}

/// `touches` are in order of address. Two reads are never compared, as every cheat may test one button.
fn keeps_order_of_overlaps(touches: &[Touch]) -> bool {
    let mut budget = OVERLAPS_PER_ACCESS * touches.len();
    let mut reads = Vec::<&Touch>::new();
    let mut writes = Vec::<&Touch>::new();
    for touch in touches {
        let overlaps = |earlier: &&Touch| earlier.access.bytes.end > touch.access.bytes.start;
        writes.retain(overlaps);
        let mut rival_reads: &[&Touch] = &[];
        if touch.access.writes {
            reads.retain(overlaps);
            rival_reads = &reads;
        }
        for other in writes.iter().chain(rival_reads) {
            if budget == 0 || (other.entry < touch.entry) != (other.place < touch.place) {
                return false;
            }
            budget -= 1;
        }
        if touch.access.writes {
            writes.push(touch);
        } else {
            reads.push(touch);
        }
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
