//! Giving every selected game its recommended patches, and saying what each got.

use super::{ChosenGame, SelectError, Selection};
use crate::{Exporter, Library, Recipient};
use ps2cheat_game::{ForAll, Game, PlayedOn};
use ps2cheat_list::{Identity, PatchKind};
use rayon::prelude::*;

/// What is to run the cheats.
#[derive(Clone, Copy, Debug)]
pub enum Runner {
    /// Our engine.
    Engine(PlayedOn),
    /// Another program.
    Other(Recipient),
}

/// What one game got of the patches for all games.
pub struct PatchRow {
    /// Which game it is.
    pub game: Identity,
    /// For each kind, whether it has one, and which it is or why it has none.
    pub patches: Vec<(bool, String)>,
}

impl Default for Runner {
    fn default() -> Self {
        Self::Engine(PlayedOn::Console)
    }
}

impl PatchRow {
    /// The row of `game`, which has been given `kinds`.
    pub fn of(game: &Game, kinds: &[PatchKind]) -> Self {
        let describe = |&kind| (game.patch_on(kind).is_some(), game.describe_patch(kind));
        Self { game: game.identity.clone(), patches: kinds.iter().map(describe).collect() }
    }
}

impl Selection {
    /// Its patches for all games, as a setting.
    pub fn setting(&self) -> ForAll {
        let played_on = match self.runner {
            Runner::Engine(played_on) => played_on,
            Runner::Other(recipient) => recipient.played_on(),
        };
        let mut setting = ForAll { kinds: Vec::new(), played_on };
        for &kind in &self.for_all {
            setting.set(kind, true);
        }
        setting
    }

    /// Ticks the recommended patches of a game, unless it `is_excepted`.
    pub(super) fn recommend(&self, chosen: &mut ChosenGame, is_excepted: bool) {
        let setting = self.setting();
        if is_excepted {
            chosen.game.profile.declined.clone_from(&setting.kinds);
        }
        match self.runner {
            Runner::Engine(_) => chosen.game.recommend(&setting),
            Runner::Other(recipient) => {
                let obstacle = |game: &Game, patch| Exporter::obstacle(recipient, game, patch);
                chosen.game.recommend_unless(&setting, obstacle);
            }
        }
    }

    /// A row for each of its games that is the user's, or has any cheat.
    pub fn patch_table(&self, library: &Library) -> Result<Vec<PatchRow>, SelectError> {
        let kinds = self.setting().kinds;
        let rows_of = |named| {
            let chosen = self.choose_among(library, named, &mut Vec::new())?.into_iter();
            let shown = chosen.filter(|own| own.copy.is_some() || own.game.count_cheats() > 0);
            Ok(shown.map(|own| PatchRow::of(&own.game, &kinds)).collect())
        };
        let named = self.named_games(library, &mut Vec::new())?;
        let rows: Vec<Vec<_>> =
            named.par_iter().map(rows_of).collect::<Result<_, SelectError>>()?;
        Ok(rows.into_iter().flatten().collect())
    }
}
