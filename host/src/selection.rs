//! The options that choose games, their cheats and their values.

use anyhow::{Result, anyhow};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use ps2cheat_compiler::{ChosenGame, Library, Selection};
use ps2cheat_game::{Game, Saved};

#[derive(Args)]
pub struct SelectionArgs {
    /// The game, by title or serial; not needed if there is only one
    #[arg(long = "game", value_name = "TITLE|SERIAL")]
    games: Vec<String>,
    /// A cheat, as Title or Group/Title, or as @N with its number from `list`
    #[arg(long = "cheat", value_name = "NAME", required = true)]
    cheats: Vec<String>,
    /// A value for a map or range; a map's entry is named by its label or its hex value. Where any
    /// number can be on, give several with commas between them, or `all`
    #[arg(long = "pick", value_name = "MAP=LABEL|NUMBER", value_parser = split_pick)]
    picks: Vec<(String, String)>,
}

fn split_pick(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as MAP=LABEL, such as Car=Stinger")?;
    Ok((name.trim().trim_start_matches('$').into(), value.trim().into()))
}

impl SelectionArgs {
    pub fn selection(self) -> Selection {
        Selection { games: self.games, cheats: self.cheats, picks: self.picks }
    }
}

/// The same options where cheats may be left out, and each game may be followed by its own.
pub struct Selections(pub Vec<Selection>);

impl Args for Selections {
    fn augment_args(command: Command) -> Command {
        let help =
            "A game, by title or serial. With several, put each game's --cheat and --pick after it";
        let command =
            SelectionArgs::augment_args(command).mut_arg("games", |games| games.help(help));
        command.mut_arg("cheats", |cheats| cheats.required(false))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Selections {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let all = SelectionArgs::from_arg_matches(matches)?.selection();
        let [games, cheats, picks] = ["games", "cheats", "picks"]
            .map(|id| Vec::from_iter(matches.indices_of(id).into_iter().flatten()));
        let games_before = |place: &usize| games.partition_point(|game| game < place);
        let mut places = cheats.iter().chain(&picks).map(games_before);
        if games.len() < 2 || !all.narrows() {
            return Ok(Self(vec![all]));
        }
        if places.any(|count| count == 0) {
            let message = "with several games, each --cheat and --pick must follow its --game\n";
            return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message));
        }
        let mut selections: Vec<_> = all.games.chunks(1).map(of_games).collect();
        for (place, cheat) in cheats.iter().zip(all.cheats) {
            selections[games_before(place) - 1].cheats.push(cheat);
        }
        for (place, pick) in picks.iter().zip(all.picks) {
            selections[games_before(place) - 1].picks.push(pick);
        }
        Ok(Self(selections))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Selections {
    /// The names of all their games.
    pub fn game_names(&self) -> Vec<String> {
        self.0.iter().flat_map(|selection| &selection.games).cloned().collect()
    }

    /// Whether any names cheats or values.
    pub fn narrow(&self) -> bool {
        self.0.iter().any(Selection::narrows)
    }

    /// Says what inexact names are taken for, and fails if a game is not there.
    pub fn check(&self, library: &Library) -> Result<()> {
        for selection in &self.0 {
            tell_guesses(selection, library);
        }
        Selection::games_of_all(&self.0, library)?;
        Ok(())
    }

    /// Their ticks, for building into a menu.
    pub fn preset(&self, library: &Library) -> Result<Vec<u8>> {
        let mut games = Vec::new();
        for selection in self.0.iter().filter(|selection| selection.narrows()) {
            anyhow::ensure!(!selection.cheats.is_empty(), "--pick needs a --cheat");
            for chosen in selection.choose(library)? {
                let game = ticked(chosen)?;
                game.usage
                    .as_ref()
                    .map_err(|refusal| anyhow!("{}", refusal.trim_end_matches('.')))?;
                games.push(game);
            }
        }
        Ok(Saved::preset(games))
    }
}

/// The game with its cheats ticked, after a warning for each list of those that may be for another disc.
pub fn ticked(chosen: ChosenGame) -> Result<Game> {
    for doubt in chosen.doubts() {
        eprintln!("warning: {doubt}");
    }
    Ok(chosen.into_game()?)
}

/// A selection of whole games.
pub fn of_games(names: &[String]) -> Selection {
    Selection { games: names.into(), ..Selection::default() }
}

/// Says what each name that is not exact is taken for.
pub fn tell_guesses(selection: &Selection, library: &Library) {
    for guess in selection.guesses(library) {
        eprintln!("\"{}\" is taken to mean {}", guess.wanted, guess.taken);
    }
}
