//! Choosing games, their cheats and their values by name.

mod cheats;
mod chosen;
mod error;
mod expansion;
mod for_all;
mod games;
mod joined;
mod near;
mod picks;
mod request;
mod search;

pub use cheats::paths;
pub(crate) use cheats::tails;
pub(crate) use chosen::Asked;
pub use chosen::ChosenGame;
pub use error::{Candidates, Named, SelectError};
pub use expansion::Expansion;
pub use for_all::{PatchRow, Runner};
pub use games::describe_game;
pub(crate) use games::{NamedGames, game_names, named_lists};
pub use joined::JoinedLists;
pub use near::Guess;
pub use picks::find_number;
pub(crate) use request::WantedCheat;
pub use search::{FoundCheat, FoundGame, search, search_game};

use crate::{Library, LibraryGame};
use cheats::{CheatNames, NamedCheat};
use ps2cheat_game::{Game, ListId};
use ps2cheat_list::PatchKind;
use std::collections::BTreeSet;

/// Which cheats of which games, with which values. Anything can also be named by `@` and its number.
///
/// A name that is not exact is taken for the only thing that comes near it; see [`Self::guesses`].
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The games, by title or serial. None is needed if there is only one.
    pub games: Vec<String>,
    /// The cheats, each as `Title` or `Group/Title`. None means all that are proven, unless there are
    /// patches [for all](Self::for_all).
    pub cheats: Vec<String>,
    /// The name of a map or range, with a label, a hex value or a number. The Nth cheat to use a map
    /// takes the Nth pick for it, or the last. A cheat that takes any number of values also takes `all`,
    /// labels with commas between them, and the picks that no later cheat does.
    pub picks: Vec<(String, String)>,
    /// The kinds of which each game gets its recommended patch, unless one is named.
    pub for_all: Vec<PatchKind>,
    /// The games that do without those, by their indices in [`Library::games`].
    pub excepted: BTreeSet<usize>,
    /// The games that it leaves to another selection, if it names none.
    pub skipped: BTreeSet<usize>,
    /// What those are chosen for.
    pub runner: Runner,
}

impl Selection {
    /// Whether it names cheats or values.
    pub fn narrows(&self) -> bool {
        !self.cheats.is_empty() || !self.picks.is_empty()
    }

    /// Whether it chooses cheats in any way.
    pub fn chooses_cheats(&self) -> bool {
        self.narrows() || !self.for_all.is_empty()
    }

    /// The indices of its games in [`Library::games`]. That is all of them if it names nothing.
    pub fn games(&self, library: &Library) -> Result<Vec<usize>, SelectError> {
        let named = self.named_games(library, &mut Vec::new())?;
        Ok(named.into_iter().flat_map(|named| named.games).collect())
    }

    /// The games of all `selections`, in order. It is an error if two choose cheats for one game.
    pub fn games_of_all(
        selections: &[Self],
        library: &Library,
    ) -> Result<BTreeSet<usize>, SelectError> {
        let mut all = BTreeSet::new();
        for selection in selections {
            for game in selection.games(library)? {
                if !all.insert(game) {
                    let identity = &library.games[game].lineup.identity;
                    return Err(SelectError::NamedTwice(describe_game(identity)));
                }
            }
        }
        Ok(all)
    }

    /// Each of its games, with its cheats ticked.
    pub fn choose(&self, library: &Library) -> Result<Vec<ChosenGame>, SelectError> {
        let mut chosen = Vec::new();
        for named in self.named_games(library, &mut Vec::new())? {
            chosen.extend(self.choose_among(library, &named, &mut Vec::new())?);
        }
        Ok(chosen)
    }

    /// Its one game, with its cheats ticked. Several games count as one if they come to the same lines.
    pub fn choose_one(&self, library: &Library) -> Result<ChosenGame, SelectError> {
        let several = || -> Result<_, SelectError> {
            let all = NamedGames { games: self.games(library)?, lists: Vec::new() };
            Err(SelectError::SeveralGames(all.candidates(library)))
        };
        if self.games.len() > 1 {
            return several();
        }
        let mut games = self.choose(library)?;
        let lines = |chosen: &ChosenGame| Expansion::of(&chosen.clone().into_game()?);
        if games.windows(2).any(|pair| lines(&pair[0]) != lines(&pair[1])) {
            return several();
        }
        Ok(games.swap_remove(0))
    }

    /// `game` with its cheats ticked, whatever games it names.
    pub fn choose_in(
        &self,
        library: &Library,
        game: &LibraryGame,
    ) -> Result<ChosenGame, SelectError> {
        let mut chosen = self.tick(library, game, &[], &mut Vec::new())?;
        let is_it = |&other: &usize| {
            library.games[other].lineup.identity.serial == game.lineup.identity.serial
        };
        self.recommend(&mut chosen, self.excepted.iter().any(is_it));
        Ok(chosen)
    }

    /// The names that are not exact, with what each is taken for. One that means nothing ends them.
    pub fn guesses(&self, library: &Library) -> Vec<Guess> {
        let mut guesses = Vec::new();
        let named = self.named_games(library, &mut guesses).unwrap_or_default();
        for named in named.iter().filter(|_| self.narrows()) {
            // Its error is for whatever uses the selection to give.
            let _ = self.choose_among(library, named, &mut guesses);
        }
        guesses.dedup();
        guesses
    }

    /// What each name of a game stands for, beyond the games of earlier names.
    pub(crate) fn named_games(
        &self,
        library: &Library,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<NamedGames>, SelectError> {
        if !self.games.is_empty() {
            let mut all = Vec::new();
            let mut seen = BTreeSet::new();
            for name in &self.games {
                let mut named = games::games_named(library, name, guesses)?;
                named.games.retain(|&game| seen.insert(game));
                all.push(named);
            }
            return Ok(all);
        }
        if self.narrows() {
            return Ok(vec![games::only_game(library)?]);
        }
        let alone = |game| NamedGames { games: vec![game], lists: Vec::new() };
        Ok((0..library.games.len())
            .filter(|game| !self.skipped.contains(game))
            .map(alone)
            .collect())
    }

    /// Those of the `named` games that have its cheats.
    pub(crate) fn choose_among(
        &self,
        library: &Library,
        named: &NamedGames,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<ChosenGame>, SelectError> {
        // Each game has numbers of its own.
        if named.games.len() > 1 && self.cheats.iter().any(|name| name.starts_with('@')) {
            return Err(SelectError::SeveralGames(named.candidates(library)));
        }
        let mut chosen = Vec::new();
        let mut unknown = None;
        for &game in &named.games {
            match self.tick(library, &library.games[game], &named.lists, guesses) {
                Ok(mut own) if !self.for_all.is_empty() => {
                    self.recommend(&mut own, self.excepted.contains(&game));
                    chosen.push(own);
                }
                Ok(own) => chosen.push(own),
                Err(error @ SelectError::Unknown { what: Named::Cheat, .. }) => {
                    unknown = Some(error)
                }
                Err(error) => return Err(error),
            }
        }
        unknown.filter(|_| chosen.is_empty()).map_or(Ok(chosen), Err)
    }

    /// `game` with its cheats ticked. The user called it by the title of the `named` lists.
    fn tick(
        &self,
        library: &Library,
        game: &LibraryGame,
        named: &[ListId],
        guesses: &mut Vec<Guess>,
    ) -> Result<ChosenGame, SelectError> {
        let mut chosen = ChosenGame::ticked(library.open(&game.lineup), game.copy.clone());
        if !self.for_all.is_empty() && !self.narrows() {
            return Ok(chosen);
        }
        let joined = JoinedLists::of(&chosen.game);
        let (asked, cheats) = if self.cheats.is_empty() {
            (Asked::Everything, unasked_cheats(&chosen.game, &joined, named))
        } else {
            let names = CheatNames::new(library, &chosen.game, &joined, named);
            (Asked::Named, self.named_cheats(&names, &joined, guesses)?)
        };
        let requests = request::requests(&joined.list, cheats, &self.picks, guesses)?.into_iter();
        chosen.want(asked, requests.map(|own| (joined.place(own.entry), own.picks)).collect());
        if let Some(variants) = chosen.game.variants_on() {
            let [one, other] = variants.map(|patch| chosen.game.entry(patch).title.clone());
            return Err(SelectError::Variants { one, other });
        }
        Ok(chosen)
    }

    /// The cheats that it names, and those that they need.
    fn named_cheats(
        &self,
        names: &CheatNames,
        joined: &JoinedLists,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<NamedCheat>, SelectError> {
        let mut named = Vec::new();
        for name in &self.cheats {
            named.extend(names.find(name, guesses)?);
        }
        for cheat in named.clone() {
            for entry in joined.list.needed_by(cheat.entry) {
                if named.iter().all(|other| other.entry != entry) {
                    named.push(NamedCheat { entry, value: None });
                }
            }
        }
        request::check_compatible(&joined.list, &named)?;
        Ok(named)
    }
}

/// The cheats that are meant when none is named: those of the proven lists, and of the `named` ones.
fn unasked_cheats(game: &Game, joined: &JoinedLists, named: &[ListId]) -> Vec<NamedCheat> {
    let mut cheats = Vec::new();
    for (entry, _) in joined.list.cheats() {
        let list = &game.lists[joined.place(entry).list];
        if !list.is_unproven || list.id.is_some_and(|id| named.contains(&id)) {
            cheats.push(NamedCheat { entry, value: None });
        }
    }
    cheats
}
