//! The saved choices that no game has.

use super::{Saved, SavedChoice};
use crate::Game;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;

/// The saved choices that some games have found, by the names of their profiles.
#[derive(Default)]
pub struct FoundChoices(BTreeMap<String, BTreeSet<SavedChoice>>);

impl FoundChoices {
    /// Adds those of `game`, which has been [renewed](Saved::renew).
    pub fn add(&mut self, game: &Game) {
        for (owner, choice) in game.found() {
            self.0.entry(owner.into()).or_default().insert(choice.clone());
        }
    }
}

impl Saved {
    /// The choices that are missing, given those that were `found` in all the games. They stay saved, but no
    /// longer follow their titles: a namesake that turns up later is another cheat.
    pub fn note_missing(&mut self, found: &FoundChoices) -> Self {
        let mut missing = Self { games: self.games.clone(), ..Self::default() };
        for (profile, lost) in self.games.iter_mut().zip(&mut missing.games) {
            let found = found.0.get(&profile.name());
            lost.choices.clear();
            lost.declined.clear();
            for choice in &mut profile.choices {
                if found.is_some_and(|found| found.contains(choice)) {
                    continue;
                }
                if let Some(source) = &mut choice.source {
                    source.may_follow_title = false;
                }
                lost.choices.push(choice.clone());
            }
        }
        missing
    }
}
