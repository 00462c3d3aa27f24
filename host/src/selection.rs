//! The options that choose a game, its cheats and their values.

use clap::Args;
use ps2cheat_compiler::Selection;
use ps2cheat_list::CheatList;

#[derive(Args)]
pub struct SelectionArgs {
    /// The game, by title or serial; not needed if there is only one. `convert` takes several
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
    pub fn selection(&self) -> Selection {
        Selection {
            games: self.games.clone(),
            cheats: self.cheats.clone(),
            picks: self.picks.clone(),
        }
    }
}

/// A selection of whole games.
pub fn of_games(names: &[String]) -> Selection {
    Selection { games: names.into(), ..Selection::default() }
}

/// Says what each name that is not exact is taken for.
pub fn tell_guesses(selection: &Selection, games: &[CheatList]) {
    for guess in selection.guesses(games) {
        eprintln!("\"{}\" is taken to mean {}", guess.wanted, guess.taken);
    }
}
