//! Turning a selection of cheats into a plan that does the same with less work.

mod cost;
mod emit;
mod merge;
mod records;

use crate::op::{CAPACITY, JournalRecord};
use crate::{Action, Fault, LOW_MEMORY, Line, Located, Programs, Runner, Switch, check, codes};
use alloc::vec::Vec;
use core::ops::Range;
use merge::Priority;
use thiserror::Error;

/// Cycles that a pass may take: a quarter of a frame at 60 Hz.
pub const CYCLE_BUDGET: u64 = crate::CYCLES_PER_SECOND as u64 / 60 / 4;

/// One switched-on cheat, expanded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selected {
    /// Its lines.
    pub lines: Vec<Line>,
    /// For an enable code: how many of the cheats after it its type B and C codes also hold back.
    pub covers: usize,
    /// Its own in-game switch.
    pub switch: Option<Switch>,
    /// The program that it runs in, unless it runs in whichever the plan is applied to.
    pub program: Option<Programs>,
    /// Whether a loader may occupy low memory, in which case a cheat that needs it stays off.
    pub beside_loader: bool,
}

impl Selected {
    /// The span of low memory that its fixed writes fall in.
    pub fn low_memory(&self) -> Range<u32> {
        codes(&self.lines)
            .filter_map(|code| match code.action.ok()? {
                Action::Store { address, .. }
                | Action::Modify { address, .. }
                | Action::StoreOnce { address, .. } => Some(address..address + 1),
                Action::Series(s) => Some(s.address..s.address + (s.count - 1) * s.stride + 1),
                Action::Copy { destination, length, .. } => Some(destination..destination + length),
                _ => None,
            })
            .filter(|span| span.start < LOW_MEMORY.end)
            .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
            .unwrap_or_default()
    }
}

impl From<Vec<Line>> for Selected {
    fn from(lines: Vec<Line>) -> Self {
        Self { lines, ..Self::default() }
    }
}

/// What a plan asks of the console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Its size, out of [`CAPACITY`].
    pub words: usize,
    /// An estimate of a pass in which every condition holds, out of [`CYCLE_BUDGET`].
    pub cycles: u64,
}

impl Usage {
    /// Share of the engine's memory, rounded up.
    pub fn memory_percent(self) -> u64 {
        (100 * self.words as u64).div_ceil(CAPACITY as u64)
    }

    /// Share of the engine's time, rounded up.
    pub fn time_percent(self) -> u64 {
        (100 * self.cycles).div_ceil(CYCLE_BUDGET)
    }
}

/// Why a selection is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum PlanError {
    /// A cheat is unusable with the values chosen for it.
    #[error("{}", fault.what)]
    Unusable {
        /// Index of the cheat in the selection.
        cheat: usize,
        /// What is wrong with it.
        fault: Located<Fault>,
    },
    /// The plan does not fit.
    #[error("these cheats need {}% of the engine's memory; switch some off", .0.memory_percent())]
    TooLarge(Usage),
    /// A pass would slow the game.
    #[error(
        "these cheats need {}% of the time the engine may take (a quarter of each frame); \
         switch some off",
        .0.time_percent()
    )]
    TooSlow(Usage),
}

/// A selection, ready to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    operations: Vec<u32>,
    journal: Vec<JournalRecord>,
    cycles: u64,
}

impl Plan {
    /// Its operations, as the resident engine holds them.
    pub fn operations(&self) -> &[u32] {
        &self.operations
    }

    /// Its journal, which follows the operations.
    pub fn journal(&self) -> &[JournalRecord] {
        &self.journal
    }

    /// What it asks of the console.
    pub fn usage(&self) -> Usage {
        let words = self.operations.len() + self.journal.as_flattened().len();
        Usage { words, cycles: self.cycles }
    }

    /// The plan as something to run.
    pub fn runner(&mut self) -> Runner<'_> {
        Runner::new(&mut self.operations, &mut self.journal)
    }
}

/// Plans `cheats`, of which later ones win where writes overlap. Nothing is ever left out: a
/// selection that cannot run whole is refused.
pub fn plan(cheats: &[Selected]) -> Result<Plan, PlanError> {
    check_all(cheats)?;
    fit(cheats, Priority::Speed).or_else(|_| fit(cheats, Priority::Size))
}

/// As [`plan`], but as small as it can be, for when several plans share the engine's memory.
pub fn compact_plan(cheats: &[Selected]) -> Result<Plan, PlanError> {
    check_all(cheats)?;
    fit(cheats, Priority::Size)
}

fn check_all(cheats: &[Selected]) -> Result<(), PlanError> {
    for (cheat, selected) in cheats.iter().enumerate() {
        match check(&selected.lines, |_| {}) {
            Err(Located { what: Fault::NoEffect, .. }) if selected.covers > 0 => {}
            result => result.map_err(|fault| PlanError::Unusable { cheat, fault })?,
        }
    }
    Ok(())
}

fn fit(cheats: &[Selected], priority: Priority) -> Result<Plan, PlanError> {
    let merged = merge::merge(cheats, priority);
    let (operations, journal) = emit::emit(&merged);
    let plan = Plan { cycles: cost::cycles(&operations), operations, journal };
    match plan.usage() {
        usage if usage.words > CAPACITY => Err(PlanError::TooLarge(usage)),
        usage if usage.cycles > CYCLE_BUDGET => Err(PlanError::TooSlow(usage)),
        _ => Ok(plan),
    }
}
