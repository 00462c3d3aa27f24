//! Getting the engine ready for every game that a loader may start.

use crate::in_game::arm;
use crate::opening::{MISSING, UPDATED};
use crate::preparing::{memory_taken, naming};
use crate::state::State;
use alloc::{format, string::String, vec::Vec};
use ps2cheat_handover::{Caution, Launch, MenuContents, NoMenu, Route};

/// Goes through the saved games, the latest first and one in each frame.
#[derive(Default)]
pub struct Arming {
    /// The place in the saved games of the next.
    next: usize,
    /// The titles of those that were armed, in order.
    armed: Vec<String>,
    /// The titles of those that there was no room for.
    crowded_out: Vec<String>,
    /// The titles of those that cannot be armed whatever the room.
    unusable: Vec<String>,
    /// The cheats that were on and are gone, each with its game.
    missing: Vec<String>,
    /// Those that are still on, but have other codes.
    updated: Vec<String>,
}

impl Arming {
    /// Adds the next game that has cheats on, or the in-game menu, to `launch`. False if there was none.
    pub fn step(&mut self, launch: &mut Launch, state: &State) -> bool {
        while let Some(profile) = state.saved.games.get(self.next) {
            self.next += 1;
            let is_open = state.game.is_open() && profile.is_same_game(&state.game.profile);
            let has_menu = state.saved.has_menu(profile);
            if is_open || profile.choices.is_empty() && !has_menu {
                continue;
            }
            let Ok(game) = state.game_of(profile, None) else {
                self.unusable.push(profile.title.clone());
                return true;
            };
            // Its lists may be in another build of the menu.
            let has_cheats = game.lists.iter().any(|list| !list.entries.is_empty());
            if has_cheats {
                let in_game = |cheat: &str| format!("{cheat} ({})", profile.title);
                self.missing.extend(game.missing().map(|choice| in_game(choice.name())));
                self.updated.extend(game.updated.iter().map(|title| in_game(title)));
            }
            if game.count_on() == 0 && !(has_menu && has_cheats) {
                return true;
            }
            match arm(&game, state, Route::Loader(profile.serial)) {
                Ok(armed) if !armed.cautions.contains(&Caution::Unrecognisable) => {
                    let list = if launch.arm_also(armed) {
                        &mut self.armed
                    } else {
                        &mut self.crowded_out
                    };
                    list.push(profile.title.clone());
                }
                _ => self.unusable.push(profile.title.clone()),
            }
            return true;
        }
        false
    }

    /// Which games and cheats were left out of `launch` and why, in as many messages as that takes. `menus`
    /// are those of the games that were added.
    pub fn left_out(
        &self,
        launch: &Launch,
        menus: &[Option<Result<MenuContents, NoMenu>>],
    ) -> Vec<String> {
        let mut in_loaders_memory = Vec::new();
        for (title, game) in self.armed.iter().zip(launch.games().skip(1)) {
            let cheats = game.crowding().off.into_iter();
            in_loaders_memory.extend(cheats.map(|cheat| format!("{cheat} ({title})")));
        }
        let mut without_menu = Vec::new();
        let mut with_part = Vec::new();
        for (title, menu) in self.armed.iter().zip(menus) {
            match menu {
                Some(Err(_)) => without_menu.push(title.clone()),
                Some(Ok(contents)) if !contents.is_whole() => with_part.push(title.clone()),
                _ => {}
            }
        }
        let reasons = [
            (
                "The engine has no room for these games, which will have no cheats",
                &self.crowded_out,
            ),
            (
                "These games will have no cheats. Open each and press START to see why",
                &self.unusable,
            ),
            (&memory_taken(launch), &in_loaders_memory),
            (MISSING, &self.missing),
            (UPDATED, &self.updated),
            ("These games will have no in-game menu", &without_menu),
            ("The in-game menu has room for only some cheats of these games", &with_part),
        ];
        reasons.iter().flat_map(|(reason, titles)| naming(reason, titles)).collect()
    }
}
