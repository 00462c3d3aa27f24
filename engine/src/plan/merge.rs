//! Gathering plain stores, across cheats, wherever nothing can observe their order.
//!
//! A store moves back into an earlier group when both run under the same conditions and no step
//! between them touches its word.

use super::Selected;
use crate::op::CAPACITY;
use crate::{Action, Operation, Programs, Switches, Width, codes};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::ops::Range;

/// The bytes of one word that a group stores.
#[derive(Clone, Copy, Default)]
pub struct WordPatch {
    pub value: u32,
    pub mask: u32,
}

impl WordPatch {
    /// The store of `value` at `address`, of which only the place in its word matters.
    pub fn new(address: u32, width: Width, value: u32) -> Self {
        let shift = 8 * (address & 3);
        Self { value: (value & width.mask()) << shift, mask: width.mask() << shift }
    }
}

/// Where a first pointer is, and the offsets from each pointer to the next.
#[derive(PartialEq, Eq)]
pub struct PointerChain {
    pub base: u32,
    pub hops: Vec<u32>,
}

pub enum PlanStep<'a> {
    /// Plain stores by word address.
    Group(BTreeMap<u32, WordPatch>),
    /// Stores through one chain of pointers, in order, by offset from the last pointer.
    Pointer(PointerChain, Vec<(u32, WordPatch)>),
    /// Any other code that writes.
    Write(Action<'a>),
    /// Jumps to step `end` when the guard says so.
    Guard { guard: Guard<'a>, end: usize },
}

pub enum Guard<'a> {
    /// A type B, C, D or E code.
    Code(Action<'a>),
    /// A whole cheat's switch, and the low memory it needs.
    Gate(Switches, Range<u32>),
    /// The program that a stretch of cheats is for.
    Program(Programs),
}

pub struct Merged<'a> {
    pub steps: Vec<PlanStep<'a>>,
    /// Every word that switching off may put back.
    pub stored: BTreeMap<u32, StoredWord>,
}

#[derive(Clone, Copy, Default)]
pub struct StoredWord {
    /// The last whole word stored there, or zero.
    pub value: u32,
    pub owners: Switches,
}

/// A cheat's index and a line in it.
type LinePosition = (usize, usize);

/// A stretch of steps under the same guards.
struct Scope {
    /// The guard that opened it, and where that guard's reach ends.
    guard: Option<(usize, LinePosition)>,
    /// The group that its stores may join.
    group: Option<usize>,
}

struct Merger<'a> {
    merged: Merged<'a>,
    scopes: Vec<Scope>,
    /// The last step that reads or writes each word.
    last_touch: BTreeMap<u32, usize>,
    /// The last step that may touch any word.
    last_barrier: usize,
    /// The last step that a guard jumps to.
    last_landing: usize,
    switches: Switches,
}

/// How a plan trades its size against the rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Short series become plain stores, which are faster to check. Those and bitwise codes are
    /// put back when they are switched off.
    Speed,
    /// Neither, for a selection that would not fit otherwise.
    Size,
}

/// The longest series that becomes plain stores.
const SHORT_SERIES: u32 = 256;

pub fn merge(cheats: &[Selected], priority: Priority) -> Merged<'_> {
    let mut merger = Merger {
        merged: Merged { steps: vec![PlanStep::Group(BTreeMap::new())], stored: BTreeMap::new() },
        scopes: vec![Scope { guard: None, group: Some(0) }],
        last_touch: BTreeMap::new(),
        last_barrier: 0,
        last_landing: 0,
        switches: Switches::default(),
    };
    // No more elements than this could fit, so unrolling stops there.
    let mut unrolling_left = if priority == Priority::Speed { CAPACITY as u32 / 6 } else { 0 };
    let mut guarded_to = 0;
    for (index, cheat) in cheats.iter().enumerate() {
        merger.arrive((index, 0));
        if let Some(program) = cheat.program
            && index >= guarded_to
        {
            guarded_to = end_of_stretch(cheats, index);
            merger.open(Guard::Program(program), (guarded_to, 0));
        }
        merger.switches = cheat.switch.into();
        let needs = if cheat.beside_loader { cheat.low_memory() } else { 0..0 };
        if cheat.switch.is_some() || !needs.is_empty() {
            merger.open(Guard::Gate(merger.switches, needs), (index + 1, 0));
        }
        for code in codes(&cheat.lines) {
            merger.arrive((index, code.lines.start));
            let Ok(action) = code.action else { continue };
            match action {
                Action::Nothing | Action::Hook(_) => {}
                Action::Store { address, width, value } => merger.store(address, width, value),
                Action::Series(series) if series.count <= SHORT_SERIES.min(unrolling_left) => {
                    unrolling_left -= series.count;
                    for (address, value) in series.stores() {
                        merger.store(address, series.width, value);
                    }
                }
                Action::PointerStore { base, width, value, levels, operands } => {
                    let words = operands.iter().flat_map(|line| [line.first, line.second]);
                    let mut hops: Vec<_> = words.skip(1).take(levels).collect();
                    let offset = hops.pop().unwrap_or_default();
                    // Pointers are rounded down to a word, so the offsets alone decide alignment.
                    if offset % width.bytes() == 0 && hops.iter().all(|hop| hop % 4 == 0) {
                        let store = (offset & !3, WordPatch::new(offset, width, value));
                        merger.store_through(PointerChain { base, hops }, store);
                    }
                }
                Action::Modify { address, width, operation } => {
                    if priority == Priority::Speed && !matches!(operation, Operation::Add(_)) {
                        merger.note_stored(address & !3, width, 0);
                    }
                    merger.write(action);
                }
                Action::If { lines, .. } => {
                    merger.open(Guard::Code(action), (index, code.lines.end + lines));
                }
                Action::Require(_) | Action::Delay { .. } => {
                    merger.open(Guard::Code(action), (index + 1 + cheat.covers, 0));
                }
                _ => merger.write(action),
            }
        }
    }
    merger.arrive((usize::MAX, 0));
    merger.merged
}

/// Where the cheats end that share a program's guard with the one at `start`, so that their stores can
/// be joined. An earlier enable code may jump to the end of what it covers, so a stretch ends there too.
fn end_of_stretch(cheats: &[Selected], start: usize) -> usize {
    let sharing = cheats[start..].iter().take_while(|next| next.program == cheats[start].program);
    let landings = (1..).zip(&cheats[..start]).map(|(next, earlier)| next + earlier.covers);
    landings.filter(|&landing| landing > start).fold(start + sharing.count(), usize::min)
}

impl<'a> Merger<'a> {
    /// Closes the guards whose reach ends at or before `position`.
    fn arrive(&mut self, position: LinePosition) {
        let steps = &mut self.merged.steps;
        let next = steps.len();
        let mut outer_closed = false;
        self.scopes.retain_mut(|scope| {
            if let Some((step, reach)) = scope.guard
                && reach <= position
            {
                if let PlanStep::Guard { end, .. } = &mut steps[step] {
                    *end = next;
                }
                self.last_landing = next;
                outer_closed = true;
                return false;
            }
            // A count may reach past an outer one, whose jump then lands in mid-scope.
            if outer_closed {
                scope.group = None;
            }
            true
        });
    }

    fn open(&mut self, guard: Guard<'a>, reach: LinePosition) {
        let step = self.merged.steps.len();
        if let Guard::Code(Action::If { test, .. } | Action::Require(test)) = guard {
            self.last_touch.insert(test.address & !3, step);
        }
        self.merged.steps.push(PlanStep::Guard { guard, end: step });
        self.scopes.push(Scope { guard: Some((step, reach)), group: None });
    }

    fn store_through(&mut self, chain: PointerChain, store: (u32, WordPatch)) {
        let steps = &mut self.merged.steps;
        let is_landing = self.last_landing == steps.len();
        match steps.last_mut() {
            Some(PlanStep::Pointer(same, stores)) if *same == chain && !is_landing => {
                stores.push(store)
            }
            _ => steps.push(PlanStep::Pointer(chain, vec![store])),
        }
        self.last_barrier = steps.len() - 1;
    }

    fn write(&mut self, action: Action<'a>) {
        let step = self.merged.steps.len();
        match action {
            Action::Modify { address, .. } => drop(self.last_touch.insert(address & !3, step)),
            Action::StoreOnce { address, width, value } => {
                self.last_touch.insert(address & !3, step);
                self.note_stored(address & !3, width, value);
            }
            _ => self.last_barrier = step,
        }
        self.merged.steps.push(PlanStep::Write(action));
    }

    fn store(&mut self, address: u32, width: Width, value: u32) {
        let word = address & !3;
        self.note_stored(word, width, value);
        let steps = &mut self.merged.steps;
        let last_touch = self.last_touch.entry(word).or_default();
        let earliest = self.last_barrier.max(*last_touch);
        let scope = self.scopes.last_mut().expect("the outermost scope has no guard to close");
        let group = scope.group.filter(|&group| group >= earliest).unwrap_or_else(|| {
            steps.push(PlanStep::Group(BTreeMap::new()));
            steps.len() - 1
        });
        (scope.group, *last_touch) = (Some(group), group);
        if let PlanStep::Group(patches) = &mut steps[group] {
            let patch = patches.entry(word).or_default();
            let WordPatch { value, mask } = WordPatch::new(address, width, value);
            *patch = WordPatch { value: patch.value & !mask | value, mask: patch.mask | mask };
        }
    }

    fn note_stored(&mut self, word: u32, width: Width, value: u32) {
        let stored = self.merged.stored.entry(word).or_default();
        stored.owners.0 |= self.switches.0;
        if width == Width::Word {
            stored.value = value;
        }
    }
}
