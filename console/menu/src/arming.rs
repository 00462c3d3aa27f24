//! Getting the engine ready for every game that a loader may start.

use crate::in_game::arm_with;
use crate::opening::{MISSING, UPDATED};
use crate::preparing::{memory_taken, naming};
use crate::state::State;
use alloc::{format, string::String, vec::Vec};
use ps2cheat_game::{Lists, Profile};
use ps2cheat_handover::{Caution, Launch, MenuContents, NoMenu, Route};

/// In a library with more discs than this, a game has the patches for all games only once it has been played.
const UNPLAYED_LIMIT: usize = 1000;
const UNPLAYED_IN_A_FRAME: usize = 4;
const TOO_MANY: &str = "This menu has too many games to give each its patch at once. Only the games that you \
    have started from it get theirs. Build it for your own games to cover them all.";

/// Goes through the saved games, the latest first and one in each frame, and then through the others.
#[derive(Default)]
pub struct Arming {
    /// The place in the saved games of the next.
    next: usize,
    /// The others that are left, once the saved ones are done.
    unplayed: Option<Vec<Profile>>,
    /// Whether there are too many of those.
    has_too_many: bool,
    /// The titles of those that have several revisions, so that the right patch is not known.
    with_revisions: Vec<String>,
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
        let has_patches = !state.saved.for_all().kinds.is_empty();
        while let Some(profile) = state.saved.games.get(self.next) {
            self.next += 1;
            let has_menu = state.saved.has_menu(profile);
            if !is_open(profile, state) && (has_patches || has_menu || !profile.choices.is_empty())
            {
                self.add(profile, has_menu, launch, state);
                return true;
            }
        }
        if has_patches && self.unplayed.is_none() {
            self.unplayed = Some(self.find_unplayed(state));
        }
        let mut has_added = false;
        for _ in 0..UNPLAYED_IN_A_FRAME {
            let Some(profile) = self.unplayed.as_mut().and_then(Vec::pop) else { break };
            self.add(&profile, false, launch, state);
            has_added = true;
        }
        has_added
    }

    /// The library's games that have never been opened. They get only the patches for all games.
    fn find_unplayed(&mut self, state: &State) -> Vec<Profile> {
        self.has_too_many = state.library.all_discs().count() > UNPLAYED_LIMIT;
        if self.has_too_many {
            return Vec::new();
        }
        let discs = state.library.all_discs();
        let mut games: Vec<_> =
            discs.map(|id| Profile::blank(&state.library.identity(id))).collect();
        games.retain(|game| {
            let is_saved = state.saved.games.iter().any(|known| known.is_same_game(game));
            game.serial.is_some() && !is_saved && !is_open(game, state)
        });
        games.sort_by_key(|game| (game.serial, game.checksum));
        games.dedup_by_key(|game| (game.serial, game.checksum));
        let mut unplayed = Vec::new();
        for revisions in games.chunk_by(Profile::is_same_game) {
            match revisions {
                [only] => unplayed.push(only.clone()),
                _ => self.with_revisions.push(revisions[0].title.clone()),
            }
        }
        unplayed
    }

    fn add(&mut self, profile: &Profile, has_menu: bool, launch: &mut Launch, state: &State) {
        let Ok(game) = state.game_of(profile, None) else {
            return self.unusable.push(profile.title.clone());
        };
        // Its lists may be in another build of the menu.
        let has_cheats = game.lists.iter().any(|list| !list.entries.is_empty());
        if has_cheats {
            let in_game = |cheat: &str| format!("{cheat} ({})", profile.title);
            self.missing.extend(game.missing().map(|choice| in_game(choice.name())));
            self.updated.extend(game.updated.iter().map(|title| in_game(title)));
        }
        if game.count_on() == 0 && !(has_menu && has_cheats) {
            return;
        }
        match arm_with(&game, has_menu, Route::Loader(profile.serial)) {
            Ok(armed) if !armed.cautions.contains(&Caution::Unrecognisable) => {
                let list =
                    if launch.arm_also(armed) { &mut self.armed } else { &mut self.crowded_out };
                list.push(profile.title.clone());
            }
            _ => self.unusable.push(profile.title.clone()),
        }
    }

    /// Which games and cheats were left out of `launch` and why, in as many messages as that takes. `menus`
    /// are those of the games that were added.
    pub fn left_out(
        &self,
        launch: &Launch,
        menus: &[Option<Result<MenuContents, NoMenu>>],
        state: &State,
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
            (
                "These games have several revisions. Start yours from this menu once, to give it its patch",
                &self.with_revisions,
            ),
            (MISSING, &self.missing),
            (UPDATED, &self.updated),
            ("These games will have no in-game menu", &without_menu),
            ("The in-game menu has room for only some cheats of these games", &with_part),
        ];
        let messages = reasons.iter().flat_map(|(reason, titles)| naming(reason, titles));
        messages
            .chain((self.has_too_many && !state.game.is_open()).then(|| TOO_MANY.into()))
            .collect()
    }
}

fn is_open(profile: &Profile, state: &State) -> bool {
    state.game.is_open() && profile.is_same_game(&state.game.profile)
}
