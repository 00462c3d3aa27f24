//! Choices that were made on a PC, and built into the menu.

use super::print::{SEED, mix};
use super::{Profile, Saved, SavedChoice, SavedFile, Trust, decode, encode};
use crate::{ForAll, Game};
use alloc::{collections::BTreeSet, vec::Vec};
use core::cmp::Reverse;

/// Stands for the hash of a game's last preset in a file before version 3, which hashed it otherwise.
pub(super) const UNKNOWN_PRESET: u32 = 0;

impl Saved {
    /// The file to build into a menu, so that it starts with the ticks of `games` and the patches `for_all`. Empty
    /// if there are none.
    pub fn preset(games: impl IntoIterator<Item = Game>, for_all: &ForAll) -> Vec<u8> {
        let mut profiles = Vec::new();
        for mut game in games {
            let Profile { choices, mut declined, .. } = game.snapshot();
            declined.retain(|kind| for_all.kinds.contains(kind));
            // The same ticks make the same menu, whatever else was remembered with them.
            game.take_settings(Profile::default());
            profiles.extend(
                Some(Profile { choices, declined, ..game.profile }).filter(Profile::has_choices),
            );
        }
        // The revisions of a disc share a profile, which is for the one that has the most ticks.
        profiles
            .sort_by_cached_key(|game| (game.name(), Reverse(game.choices.len()), game.checksum));
        let for_all = (!for_all.kinds.is_empty()).then(|| for_all.clone());
        let mut saved = Self { for_all, ..Self::default() };
        let mut seen = BTreeSet::new();
        for mut profile in profiles {
            let name = profile.name();
            profile.choices.retain(|choice| seen.insert((name.clone(), on_any_disc(choice))));
            saved.add_choices(profile);
        }
        if saved == Self::default() { Vec::new() } else { encode(0, &saved) }
    }

    /// Takes the games of the save file `preset`. Each is taken once, so what the player then changes on the
    /// console stays until the PC makes other choices for that game.
    pub fn take_preset(&mut self, preset: &[u8]) {
        let preset = match decode(preset) {
            SavedFile::Whole { saved, .. } => saved,
            _ => Self::default(),
        };
        if self.preset_for_all != preset.for_all() {
            self.preset_for_all = preset.for_all();
            self.for_all = Some(preset.for_all());
        }
        let excepted = preset.games.iter().filter(|game| !game.declined.is_empty());
        let exceptions: Vec<_> =
            excepted.map(|game| Profile { choices: Vec::new(), ..game.clone() }).collect();
        let earlier = core::mem::replace(&mut self.preset_exceptions, exceptions.clone());
        self.follow_declined(&earlier, &exceptions);
        for game in preset.games.into_iter().rev().filter(|game| !game.choices.is_empty()) {
            let stamp = (game.name(), hash_of_choices(&game));
            if self.presets.contains(&stamp) {
                continue;
            }
            let may_be_known = self.presets.contains(&(game.name(), UNKNOWN_PRESET));
            self.presets.retain(|(other, _)| *other != stamp.0);
            self.presets.push(stamp);
            if may_be_known {
                self.add_choices(game);
                continue;
            }
            let game = match self.take_profile_like(&game) {
                Some(known) => with_choices_of(game, known),
                None => game,
            };
            self.games.insert(0, game);
        }
    }
}

/// What `choice` has in common with the same tick as another revision shows it.
fn on_any_disc(choice: &SavedChoice) -> SavedChoice {
    let mut shared = choice.clone();
    if let Some(source) =
        shared.source.as_mut().filter(|source| source.trust != Trust::Contradicted)
    {
        source.disc = None;
    }
    shared
}

/// A hash of what is on in a game, which does not depend on its lists' titles or their order.
fn hash_of_choices(game: &Profile) -> u32 {
    let mut sum = 0_u32;
    for choice in &game.choices {
        let values = choice.picks.iter().map(|pick| pick.value);
        sum = sum.wrapping_add(values.fold(mix(SEED, choice.print.lines), mix));
    }
    sum
}

/// The `known` game, with its options and typed codes, and what the `preset` has switched on.
fn with_choices_of(preset: Profile, mut known: Profile) -> Profile {
    for (key, link) in preset.links {
        known.set_link(key, link);
    }
    Profile { choices: preset.choices, checksum: preset.checksum, ..known }
}
