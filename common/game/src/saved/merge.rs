//! Joining what was saved in two places: on two memory cards, or by two windows.

use super::{Profile, Saved, SavedChoice};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec::Vec};

impl Saved {
    /// Takes the games that only `other` has.
    pub fn add_other_games(&mut self, other: Self) {
        self.loader = self.loader.take().or(other.loader);
        self.starts_by_itself = self.starts_by_itself.or(other.starts_by_itself);
        self.has_menus = self.has_menus.or(other.has_menus);
        if self.for_all.is_none() {
            self.for_all = other.for_all;
            self.preset_for_all = other.preset_for_all;
            self.preset_exceptions = other.preset_exceptions;
        }
        for theirs in other.presets {
            if self.presets.iter().all(|(game, _)| *game != theirs.0) {
                self.presets.push(theirs);
            }
        }
        for theirs in other.games {
            if !self.games.iter().any(|ours| ours.is_same_game(&theirs)) {
                self.games.push(theirs);
            }
        }
    }

    /// Takes what the player has not seen, because its card was put in late: other games, typed
    /// codes, and the choices of a game that has none here.
    pub fn add_unseen(&mut self, other: Self) {
        for theirs in &other.games {
            let Some(ours) = self.games.iter_mut().find(|ours| ours.is_same_game(theirs)) else {
                continue;
            };
            if ours.choices.is_empty() {
                ours.choices.clone_from(&theirs.choices);
            }
            let mut unknown = theirs.typed.clone();
            unknown.retain(|code| !ours.typed.contains(code));
            ours.typed.append(&mut unknown);
        }
        self.add_other_games(other);
    }

    /// Adds the choices of `profile` to those of its game, and makes that the latest.
    pub fn add_choices(&mut self, mut profile: Profile) {
        if let Some(mut known) = self.take_profile_like(&profile) {
            let old: BTreeSet<_> = known.choices.iter().collect();
            profile.choices.retain(|choice| !old.contains(choice));
            known.choices.append(&mut profile.choices);
            profile.links.retain(|(key, _)| known.link(key).is_none());
            known.links.append(&mut profile.links);
            profile = known;
        }
        self.games.insert(0, profile);
    }

    /// Makes here the changes to choices that lead from `before` to `after`.
    pub fn follow_changes(&mut self, before: &Self, after: &Self) {
        if before.for_all != after.for_all {
            self.for_all.clone_from(&after.for_all);
        }
        self.follow_declined(&before.games, &after.games);
        let [old, new] = [before, after].map(Self::all_choices);
        for profile in &mut self.games {
            let name = profile.name();
            profile.choices.retain(|choice| !has(&old, &name, choice) || has(&new, &name, choice));
        }
        for profile in after.games.iter().rev() {
            let name = profile.name();
            let added = profile.choices.iter().filter(|choice| !has(&old, &name, choice));
            let choices: Vec<_> = added.cloned().collect();
            if !choices.is_empty() {
                self.add_choices(Profile { choices, ..profile.clone() });
            }
        }
    }

    /// The same for the kinds of patch that games do without.
    pub(super) fn follow_declined(&mut self, before: &[Profile], after: &[Profile]) {
        let declined_in = |games: &[Profile], game: &Profile| {
            let known = games.iter().find(|known| known.is_same_game(game));
            known.map(|known| known.declined.clone()).unwrap_or_default()
        };
        for game in before.iter().chain(after).filter(|game| !game.declined.is_empty()) {
            let declined = declined_in(after, game);
            if declined != declined_in(before, game) {
                let blank = Profile { choices: Vec::new(), ..game.clone() };
                let own = self.take_profile_like(game).unwrap_or(blank);
                self.games.insert(0, Profile { declined, ..own });
            }
        }
    }

    fn all_choices(&self) -> ChoicesByGame<'_> {
        self.games.iter().map(|game| (game.name(), game.choices.iter().collect())).collect()
    }
}

type ChoicesByGame<'a> = BTreeMap<String, BTreeSet<&'a SavedChoice>>;

fn has(all: &ChoicesByGame, game: &str, choice: &SavedChoice) -> bool {
    all.get(game).is_some_and(|choices| choices.contains(choice))
}
