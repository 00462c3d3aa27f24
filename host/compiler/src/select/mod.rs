//! Choosing a game, its cheats and their values by name.

mod cheats;
mod error;
mod games;
mod near;
mod picks;
mod request;
mod search;

pub use cheats::paths;
pub(crate) use cheats::tails;
pub use error::{Candidates, Named, SelectError};
pub use games::{describe_game, find_game};
pub(crate) use games::{game_indices, game_names};
pub use near::Guess;
pub use picks::find_number;
pub(crate) use request::Request;
pub use search::{FoundCheat, FoundGame, search, search_game};

use cheats::{NamedCheat, find_cheats};
use ps2cheat_engine::Line;
use ps2cheat_list::{CheatList, Choice};

/// Which cheats of which game, with which values. Anything can also be named by `@` and its number.
///
/// A name that is not exact is taken for the only thing that comes near it; see [`Self::guesses`].
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The games, by title or serial. Only a conversion takes several. None is needed if there is only one.
    pub games: Vec<String>,
    /// The cheats, each as `Title` or `Group/Title`. None means all that are usable.
    pub cheats: Vec<String>,
    /// The name of a map or range, with a label, a hex value or a number. The Nth cheat to use a map
    /// takes the Nth pick for it, or the last. A cheat that takes any number of values also takes `all`,
    /// labels with commas between them, and the picks that no later cheat does.
    pub picks: Vec<(String, String)>,
}

/// The lines of a selection.
pub struct Expansion {
    /// In list order, with their values filled in.
    pub lines: Vec<Line>,
    /// The title and the fault of each cheat among them that cannot be run.
    pub unusable: Vec<(String, String)>,
}

impl Selection {
    /// The game and the choices that it names. A range that has no pick takes its default.
    pub fn resolve<'a>(
        &self,
        games: &'a [CheatList],
    ) -> Result<(&'a CheatList, Vec<Choice>), SelectError> {
        let game = self.game(games)?;
        let mut choices = Vec::new();
        for request in self.requests(game)? {
            let cheat = game.entries[request.entry].cheat();
            if self.names_cheats() || cheat.is_some_and(|cheat| cheat.fault.is_none()) {
                choices.push(request.complete(game)?);
            }
        }
        Ok((game, choices))
    }

    /// Fills in the values, and does no more: even a faulty cheat expands, if its lines can be formed.
    ///
    /// ```
    /// # use ps2cheat_compiler::{Library, Selection};
    /// let list = b"\"Quay\"\n[Car]\n83=Taxi\n84=Stinger\n\nSpawn a Car\n20275FB4 2404$Car\n";
    /// let library = Library::from_file("list.txt", list)?;
    /// let selection = Selection {
    ///     games: vec![],
    ///     cheats: vec!["Spawn a Car".into()],
    ///     picks: vec![("Car".into(), "Stinger".into())],
    /// };
    /// assert_eq!(selection.expand(&library.games)?.lines[0].to_string(), "20275FB4 24040084");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn expand(&self, games: &[CheatList]) -> Result<Expansion, SelectError> {
        let (game, choices) = self.resolve(games)?;
        let mut cheats = game.expand(&choices);
        cheats.sort_by_key(|cheat| cheat.entry);
        let mut expansion = Expansion { lines: Vec::new(), unusable: Vec::new() };
        for expanded in cheats {
            let entry = &game.entries[expanded.entry];
            if let Some(cheat) = entry.cheat()
                && let Some(fault) = cheat.fault.clone()
            {
                let title = entry.title.clone();
                if !cheat.unread.is_empty() {
                    return Err(SelectError::Unread { title, fault });
                }
                expansion.unusable.push((title, fault));
            }
            expansion.lines.extend(expanded.selected.lines);
        }
        Ok(expansion)
    }

    /// The names that are not exact, with what each is taken for. One that means nothing ends them.
    pub fn guesses(&self, games: &[CheatList]) -> Vec<Guess> {
        let mut guesses = Vec::new();
        if let Ok(named) = game_indices(games, &self.games, &mut guesses)
            && self.narrows()
        {
            let only = (named.is_empty() && games.len() == 1).then_some(0);
            for index in named.into_iter().chain(only) {
                // Its error is for whatever uses the selection to give.
                let _ = request::requests(self, &games[index], &mut guesses);
            }
        }
        guesses.dedup();
        guesses
    }

    fn game<'a>(&self, games: &'a [CheatList]) -> Result<&'a CheatList, SelectError> {
        match game_indices(games, &self.games, &mut Vec::new())?[..] {
            [] => find_game(games, None),
            [only] => Ok(&games[only]),
            ref several => Err(SelectError::SeveralGames(several.len())),
        }
    }

    /// The games that it leaves, which is all of them if it names neither game nor cheat.
    pub fn games<'a>(&self, games: &'a [CheatList]) -> Result<Vec<&'a CheatList>, SelectError> {
        if !self.games.is_empty() {
            let named = game_indices(games, &self.games, &mut Vec::new())?;
            return Ok(named.into_iter().map(|index| &games[index]).collect());
        }
        Ok(if self.narrows() { vec![find_game(games, None)?] } else { games.iter().collect() })
    }

    /// Whether it names cheats or values.
    pub(crate) fn narrows(&self) -> bool {
        self.names_cheats() || !self.picks.is_empty()
    }

    pub(crate) fn names_cheats(&self) -> bool {
        !self.cheats.is_empty()
    }

    /// The cheats that are named, or else all of them.
    pub(crate) fn requests(&self, game: &CheatList) -> Result<Vec<Request>, SelectError> {
        request::requests(self, game, &mut Vec::new())
    }

    /// The entries of the cheats that it names and of those that they need, or else of all.
    pub fn entries(&self, game: &CheatList) -> Result<Vec<usize>, SelectError> {
        Ok(self.named(game, &mut Vec::new())?.into_iter().map(|cheat| cheat.entry).collect())
    }

    fn named(
        &self,
        game: &CheatList,
        guesses: &mut Vec<Guess>,
    ) -> Result<Vec<NamedCheat>, SelectError> {
        let whole = |entry| NamedCheat { entry, value: None };
        if !self.names_cheats() {
            return Ok(game.cheats().map(|(entry, _)| whole(entry)).collect());
        }
        let mut named = Vec::new();
        for name in &self.cheats {
            named.extend(find_cheats(game, name, guesses)?);
        }
        for cheat in named.clone() {
            for needed in game.needed_by(cheat.entry) {
                if named.iter().all(|other| other.entry != needed) {
                    named.push(whole(needed));
                }
            }
        }
        Ok(named)
    }
}
