//! Choices that were made on a PC, and built into the menu.

use super::format::{self, Contents};
use super::{Profile, Saved};

impl Saved {
    /// Takes the games of the save file `preset`. Each is taken once, so what the player then changes on the
    /// console stays until the PC makes other choices for that game.
    pub(crate) fn take_preset(&mut self, preset: &[u8]) {
        let Contents::Whole { saved: preset, .. } = format::decode(preset) else { return };
        for game in preset.games.into_iter().rev() {
            let stamp = (game.name(), format::hash(&game));
            if self.presets.contains(&stamp) {
                continue;
            }
            self.presets.retain(|(other, _)| *other != stamp.0);
            self.presets.push(stamp);
            let known = self.games.iter().position(|known| known.is_same_game(&game));
            let game = match known.map(|place| self.games.remove(place)) {
                Some(known) => with_choices_of(game, known),
                None => game,
            };
            self.games.insert(0, game);
        }
    }
}

/// The `known` game, with its options and typed codes, and what the `preset` has switched on.
fn with_choices_of(preset: Profile, mut known: Profile) -> Profile {
    for (key, link) in preset.links {
        known.set_link(key, link);
    }
    for code in preset.typed {
        if !known.typed.contains(&code) {
            known.typed.push(code);
        }
    }
    Profile { choices: preset.choices, ..known }
}
