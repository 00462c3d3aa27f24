//! The options that choose a game, its cheats and their values.

use clap::Args;
use ps2cheat_compiler::Selection;

#[derive(Args)]
pub struct SelectionArgs {
    /// The game, by title or serial; not needed if there is only one
    #[arg(long, value_name = "TITLE|SERIAL")]
    game: Option<String>,
    /// A cheat, as Title or Group/Title, or as @N with its number from `list`
    #[arg(long = "cheat", value_name = "NAME", required = true)]
    cheats: Vec<String>,
    /// A value for a map or range; a map's entry is named by its label or its hex value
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
            game: self.game.clone(),
            cheats: self.cheats.clone(),
            picks: self.picks.clone(),
        }
    }
}
