//! `apply`.

use super::dump;
use crate::commands::Inputs;
use crate::select::Selection;
use anyhow::{Result, anyhow, bail};
use clap::{Args, value_parser};
use ps2cheat_blob::{Choice, Game};
use ps2cheat_engine::{Plan, PlanError};
use std::path::PathBuf;

/// Over an hour of play.
const MOST_FRAMES: i64 = 250_000;

#[derive(Args)]
pub struct Apply {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    selection: Selection,
    /// A dump of the PS2's 32 MB of main memory, such as a savestate's eeMemory.bin
    #[arg(long, value_name = "RAM.BIN")]
    memory: PathBuf,
    /// Where to write the changed memory; without it, the changes are only reported
    #[arg(short, long, value_name = "OUT.BIN")]
    output: Option<PathBuf>,
    /// How many frames to run the cheats for
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_FRAMES))]
    frames: u32,
}

impl Apply {
    pub fn run(self) -> Result<()> {
        let library = self.inputs.load()?;
        let (game, choices) = self.selection.resolve(&library.games)?;
        dump::apply(plan(game, &choices)?, &self.memory, self.output.as_deref(), self.frames)
    }
}

/// Plans the choices as the console does, with the list's enable code.
fn plan(game: &Game, choices: &[Choice]) -> Result<Plan> {
    let mut choices = choices.to_vec();
    if let Some(entry) = game.enable_code()
        && choices.iter().all(|choice| choice.entry != entry)
    {
        eprintln!("note: \"{}\" goes on with any cheat of its list", game.entries[entry].title);
        choices.push(Choice::new(entry));
    }
    let (entries, cheats): (Vec<_>, Vec<_>) =
        game.expand(&choices).into_iter().map(|c| (&game.entries[c.entry], c.selected)).unzip();
    for entry in &entries {
        if let Some(fault) = entry.cheat().and_then(|cheat| cheat.fault.as_ref()) {
            bail!("\"{}\" cannot be used: {fault}", entry.title);
        }
    }
    ps2cheat_engine::plan(&cheats).map_err(|error| match error {
        PlanError::Unusable { cheat, .. } => {
            anyhow!("\"{}\" cannot be used: {error}", entries[cheat].title)
        }
        _ => error.into(),
    })
}
