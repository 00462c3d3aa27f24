//! A game with what the user has chosen in it. Every export and every launch starts from this.

use super::{SelectError, WantedCheat, describe_game};
use crate::collection::OwnedCopy;
use ps2cheat_engine::Hook;
use ps2cheat_game::{EntryId, Game};
use ps2cheat_list::{Choice, Pick};

/// How cheats were chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asked {
    /// None was named, so all are wanted that can be had.
    Everything,
    /// They were ticked. One that cannot be exported is left out, with a warning.
    Ticked,
    /// They were named, so it is a failure if one cannot be exported.
    Named,
}

/// A game and its ticks.
#[derive(Clone)]
pub struct ChosenGame {
    /// The game.
    pub game: Game,
    /// The user's copy of it.
    pub(crate) copy: Option<OwnedCopy>,
    /// For each list, the cheats that are wanted but not ticked, as their values are still open.
    open: Vec<Vec<WantedCheat>>,
    pub(crate) asked: Asked,
}

impl ChosenGame {
    /// What is ticked in `game`, of which the user may have a `copy`.
    pub fn ticked(game: Game, copy: Option<OwnedCopy>) -> Self {
        Self { open: vec![Vec::new(); game.lists.len()], game, copy, asked: Asked::Ticked }
    }

    /// Ticks the cheats that were named with all their values, and keeps the others open.
    pub(super) fn want(&mut self, asked: Asked, wanted: Vec<(EntryId, Vec<Option<Pick>>)>) {
        self.asked = asked;
        for (EntryId { list, entry }, picks) in wanted {
            match picks.iter().copied().collect() {
                Some(picks) if asked == Asked::Named => {
                    self.game.lists[list].add(Choice { picks, ..Choice::new(entry) });
                }
                _ => self.open[list].push(WantedCheat { entry, picks }),
            }
        }
        // A cheat that another needs has gone on with its default values.
        for (open, list) in self.open.iter_mut().zip(&self.game.lists) {
            open.retain(|own| list.is_repeatable(own.entry) || list.chosen(own.entry).is_empty());
        }
    }

    /// What is wanted of the game's list number `number`, with its enable code, in the order that it runs.
    pub(crate) fn requests(&self, number: usize) -> Vec<WantedCheat> {
        let list = &self.game.lists[number];
        let mut requests: Vec<_> = list.choices.iter().map(WantedCheat::from).collect();
        requests.extend_from_slice(&self.open[number]);
        let implied = list.implied_entry(requests.iter().map(|request| request.entry));
        requests.extend(implied.map(|entry| WantedCheat { entry, picks: Vec::new() }));
        let enable_code = list.enable_code();
        requests.sort_by_key(|request| (Some(request.entry) != enable_code, request.place(list)));
        requests
    }

    /// The game's master codes, and those of each list of which something is wanted, even if that is unproven.
    pub(crate) fn master_codes(&self) -> Vec<Hook> {
        let mut hooks = self.game.identity.hooks.clone();
        for (number, list) in self.game.lists.iter().enumerate() {
            if !self.requests(number).is_empty() {
                hooks.extend(&list.identity.hooks);
            }
        }
        crate::lists::distinct(hooks)
    }

    /// Whether any cheat is ticked or open.
    pub(crate) fn is_anything_wanted(&self) -> bool {
        self.game.count_on() > 0 || self.open.iter().any(|open| !open.is_empty())
    }

    /// A warning for each list that something is wanted of, although it may be for another disc.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let lists = self.game.lists.iter().zip(&self.open);
        let wanted = lists.filter(|(list, open)| !list.choices.is_empty() || !open.is_empty());
        let game = describe_game(&self.game.identity);
        wanted.filter_map(move |(list, _)| {
            Some(format!(
                "{game}: cheats are taken from \"{}\". {}",
                list.identity.title,
                list.doubt()?
            ))
        })
    }

    /// The game with every named cheat ticked. A range that has no pick takes its default.
    pub fn into_game(mut self) -> Result<Game, SelectError> {
        if self.asked == Asked::Named {
            for (list, open) in self.game.lists.iter_mut().zip(self.open) {
                for request in open {
                    let choice = request.complete(list)?;
                    list.add(choice);
                }
            }
        }
        self.game.review();
        Ok(self.game)
    }
}
