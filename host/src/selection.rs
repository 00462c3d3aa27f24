//! The options that choose games, their cheats and their values.

use crate::patches;
use anyhow::{Result, anyhow, ensure};
use clap::builder::Resettable;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueEnum};
use ps2cheat_compiler::select::Runner;
use ps2cheat_compiler::{ChosenGame, Library, Selection};
use ps2cheat_game::{Game, Saved};
use ps2cheat_list::PatchKind;
use std::collections::BTreeSet;

#[derive(Args)]
pub struct SelectionArgs {
    /// The game, by title or serial; not needed if there is only one
    #[arg(long = "game", value_name = "TITLE|SERIAL")]
    games: Vec<String>,
    /// A cheat, as Title or Group/Title, or as @N with its number from `list`
    #[arg(long = "cheat", value_name = "NAME", required_unless_present = "for_all")]
    cheats: Vec<String>,
    /// A value for a map or range; a map's entry is named by its label or its hex value. Where any
    /// number can be on, give several with commas between them, or `all`
    #[arg(long = "pick", value_name = "MAP=LABEL|NUMBER", value_parser = split_pick)]
    picks: Vec<(String, String)>,
    /// Give each game its recommended patch of this kind (may be repeated)
    #[arg(long, value_name = "KIND", value_delimiter = ',', ignore_case = true)]
    for_all: Vec<ForAllKind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ForAllKind {
    /// A 16:9 picture
    Widescreen,
    /// The full frame rate, which is 50 FPS in most PAL games
    #[value(name = "60fps")]
    SixtyFps,
}

fn split_pick(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as MAP=LABEL, such as Car=Stinger")?;
    Ok((name.trim().trim_start_matches('$').into(), value.trim().into()))
}

impl SelectionArgs {
    pub fn selection(self, runner: Runner) -> Selection {
        let Self { games, cheats, picks, for_all } = self;
        let kind = |kind| match kind {
            ForAllKind::Widescreen => PatchKind::Widescreen,
            ForAllKind::SixtyFps => PatchKind::SixtyFps,
        };
        let for_all = for_all.into_iter().map(kind).collect();
        Selection { games, cheats, picks, for_all, runner, ..Selection::default() }
    }
}

/// The same options where cheats may be left out, and each game may be followed by its own.
pub struct Selections {
    pub each: Vec<Selection>,
    /// The names of the games that do without the patches for all.
    excepted: Vec<String>,
}

impl Args for Selections {
    fn augment_args(command: Command) -> Command {
        let help =
            "A game, by title or serial. With several, put each game's --cheat and --pick after it";
        let except =
            Arg::new("except").long("except").value_name("TITLE|SERIAL").action(ArgAction::Append);
        SelectionArgs::augment_args(command)
            .mut_arg("games", |games| games.help(help))
            .mut_arg("cheats", |cheats| cheats.required_unless_present(Resettable::Reset))
            .arg(
                except
                    .requires("for_all")
                    .help("A game that does without those patches (may be repeated)"),
            )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Selections {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let all = SelectionArgs::from_arg_matches(matches)?.selection(Runner::default());
        let excepted = matches.get_many("except").into_iter().flatten().cloned().collect();
        let [games, cheats, picks] = ["games", "cheats", "picks"]
            .map(|id| Vec::from_iter(matches.indices_of(id).into_iter().flatten()));
        let games_before = |place: &usize| games.partition_point(|game| game < place);
        let mut places = cheats.iter().chain(&picks).map(games_before);
        if games.len() < 2 || !all.narrows() {
            return Ok(Self { each: vec![all], excepted });
        }
        if places.any(|count| count == 0) {
            let message = "with several games, each --cheat and --pick must follow its --game\n";
            return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message));
        }
        let of_game = |name| Selection { for_all: all.for_all.clone(), ..of_games(name) };
        let mut selections: Vec<_> = all.games.chunks(1).map(of_game).collect();
        for (place, cheat) in cheats.iter().zip(all.cheats) {
            selections[games_before(place) - 1].cheats.push(cheat);
        }
        for (place, pick) in picks.iter().zip(all.picks) {
            selections[games_before(place) - 1].picks.push(pick);
        }
        Ok(Self { each: selections, excepted })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Selections {
    /// Whole games.
    pub fn of_games(names: &[String]) -> Self {
        Self { each: vec![of_games(names)], excepted: Vec::new() }
    }

    /// Has its patches chosen for `runner`.
    pub fn run_by(&mut self, runner: Runner) {
        for selection in &mut self.each {
            selection.runner = runner;
        }
    }

    /// Whether there are patches for all games.
    pub fn has_patches(&self) -> bool {
        !self.each[0].for_all.is_empty()
    }

    /// The names of all their games.
    pub fn game_names(&self) -> Vec<String> {
        self.each.iter().flat_map(|selection| &selection.games).cloned().collect()
    }

    /// Whether any names cheats or values.
    pub fn narrow(&self) -> bool {
        self.each.iter().any(Selection::narrows)
    }

    /// Finds its games, and fails if one is not there. Says what inexact names are taken for, and which patches
    /// the games get. If it `covers_all`, the games that are not named get those too.
    pub fn resolve(&mut self, library: &Library, covers_all: bool) -> Result<()> {
        let mut excepted = BTreeSet::new();
        if !self.excepted.is_empty() {
            let named = of_games(&self.excepted);
            tell_guesses(&named, library);
            excepted.extend(named.games(library)?);
        }
        for selection in &mut self.each {
            tell_guesses(selection, library);
            selection.excepted.clone_from(&excepted);
        }
        let named = Selection::games_of_all(&self.each, library)?;
        if self.has_patches() {
            if covers_all {
                let Selection { for_all, runner, .. } = self.each[0].clone();
                self.each.push(Selection {
                    for_all,
                    runner,
                    excepted,
                    skipped: named,
                    ..Selection::default()
                });
            }
            patches::show_table(&self.each, library)?;
        }
        Ok(())
    }

    /// Their ticks, for building into a menu.
    pub fn preset(&self, library: &Library) -> Result<Vec<u8>> {
        let mut games = Vec::new();
        for selection in self.each.iter().filter(|selection| selection.narrows()) {
            ensure!(!selection.cheats.is_empty(), "--pick needs a --cheat");
            for chosen in selection.choose(library)? {
                let game = ticked(chosen)?;
                game.usage
                    .as_ref()
                    .map_err(|refusal| anyhow!("{}", refusal.trim_end_matches('.')))?;
                games.push(game);
            }
        }
        // The menu finds the patches for all games by itself, so it is told only of the exceptions.
        let Selection { excepted, .. } = &self.each[0];
        let for_all = self.each[0].setting();
        for &index in excepted {
            let mut game = library.open(&library.games[index].lineup);
            game.profile.declined.clone_from(&for_all.kinds);
            if games.iter().all(|other| other.identity != game.identity) {
                games.push(game);
            }
        }
        Ok(Saved::preset(games, &for_all))
    }
}

/// The game with its cheats ticked, after a warning for each list of those that may be for another disc.
pub fn ticked(chosen: ChosenGame) -> Result<Game> {
    for doubt in chosen.doubts() {
        eprintln!("warning: {doubt}");
    }
    Ok(chosen.into_game()?)
}

/// The same for a command that works on one game, which must get something.
pub fn ticked_alone(chosen: ChosenGame, selection: &Selection) -> Result<Game> {
    patches::tell_of_one(&chosen.game, selection)?;
    ticked(chosen)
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
