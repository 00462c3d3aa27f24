//! From what is switched on to a plan.

use alloc::{string::String, vec::Vec};
use core::ops::{Deref, Range};
use ps2cheat_engine::{Located, Plan, PlanError, Programs, Selected};
use ps2cheat_list::{CheatList, Choice, Entry};
use thiserror::Error;

/// One list of the game, and what is switched on in it.
#[derive(Clone, Copy)]
pub struct Picked<'a> {
    /// The list.
    pub list: &'a CheatList,
    /// Its chosen cheats.
    pub choices: &'a [Choice],
}

impl Picked<'_> {
    /// The list's enable code, if the choices bring it with them and lack it.
    pub fn implied_entry(&self) -> Option<usize> {
        self.list.implied_entry(self.choices.iter().map(|choice| choice.entry))
    }
}

impl Deref for Picked<'_> {
    type Target = CheatList;

    fn deref(&self) -> &CheatList {
        self.list
    }
}

/// Why a selection is not run. No part of it is.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Refusal {
    #[error("\"{title}\" cannot be used: {reason}")]
    Unusable { title: String, reason: String },
    #[error(transparent)]
    DoesNotFit(PlanError),
    #[error("these cheats are for more than {} programs; switch some off", Programs::COUNT)]
    TooManyPrograms,
    #[error(
        "these cheats need {0}% of the memory that the engine has on this console; switch some off"
    )]
    NoRoom(u32),
    #[error("the program's path and arguments are more than the console can pass on")]
    ArgumentsTooLong,
}

/// Plans the chosen cheats, each list's with its enable code, to run in whatever program is in memory.
pub fn plan(lists: &[Picked]) -> Result<Plan, Refusal> {
    ChosenCheats::of(lists)?.plan()
}

/// The [`plan`], and the cheats that it was made of.
pub fn plan_with_cheats(lists: &[Picked]) -> Result<(Plan, Vec<Selected>), Refusal> {
    let chosen = ChosenCheats::of(lists)?;
    Ok((chosen.plan()?, chosen.cheats))
}

/// Every chosen cheat with its values filled in, in the order that they run.
pub(crate) struct ChosenCheats<'a> {
    pub cheats: Vec<Selected>,
    /// Where each of those is from.
    pub listings: Vec<Listing<'a>>,
}

pub(crate) struct Listing<'a> {
    /// Its index among the lists.
    pub list: usize,
    entry: &'a Entry,
}

impl<'a> ChosenCheats<'a> {
    pub fn of(lists: &[Picked<'a>]) -> Result<Self, Refusal> {
        let mut chosen = Self { cheats: Vec::new(), listings: Vec::new() };
        for (list, picked) in lists.iter().enumerate() {
            let mut choices = picked.choices.to_vec();
            choices.extend(picked.implied_entry().map(Choice::new));
            for cheat in picked.list.expand(&choices) {
                let entry = &picked.list.entries[cheat.entry];
                // The lines that could be read of a faulty cheat may well be valid codes.
                if let Some(fault) = entry.cheat().and_then(|cheat| cheat.fault.as_ref()) {
                    return Err(unusable(entry, fault.clone()));
                }
                chosen.cheats.push(cheat.selected);
                chosen.listings.push(Listing { list, entry });
            }
        }
        Ok(chosen)
    }

    /// The titles of those that write to low memory, each with the span that it needs.
    pub fn low_cheats(&self) -> Vec<(String, Range<u32>)> {
        let mut low = Vec::new();
        for (cheat, listing) in self.cheats.iter().zip(&self.listings) {
            let span = cheat.low_memory();
            if !span.is_empty() {
                low.push((listing.entry.title.clone(), span));
            }
        }
        low.dedup_by(|later, earlier| later.0 == earlier.0);
        low
    }

    pub fn plan(&self) -> Result<Plan, Refusal> {
        ps2cheat_engine::plan(&self.cheats).map_err(|error| match error {
            PlanError::Unusable { cheat, fault: Located { what, .. } } => {
                unusable(self.listings[cheat].entry, alloc::format!("{what}"))
            }
            _ => Refusal::DoesNotFit(error),
        })
    }
}

fn unusable(entry: &Entry, reason: String) -> Refusal {
    Refusal::Unusable { title: entry.title.clone(), reason }
}
