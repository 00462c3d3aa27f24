//! `apply`.

use super::{dump, live};
use crate::inputs::Inputs;
use crate::pcsx2::Pcsx2;
use crate::selection::{SelectionArgs, ticked_alone};
use anyhow::Result;
use clap::{ArgGroup, Args, value_parser};
use ps2cheat_compiler::select::Runner;
use ps2cheat_compiler::{ChosenGame, Library, LibraryGame, SelectError, Selection};
use ps2cheat_game::{Game, PlayedOn};
use ps2cheat_handover::Picked;
use ps2cheat_live::Live;
use ps2cheat_pine::Pine;
use std::path::PathBuf;

/// Over an hour of play.
const MOST_FRAMES: i64 = 250_000;

#[derive(Args)]
#[command(group(ArgGroup::new("target").args(["memory", "pcsx2"]).required(true)))]
pub struct Apply {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    chosen: SelectionArgs,
    /// A dump of the PS2's 32 MB of main memory, such as a savestate's eeMemory.bin
    #[arg(long, value_name = "RAM.BIN")]
    memory: Option<PathBuf>,
    #[command(flatten)]
    pcsx2: Pcsx2,
    /// Where to write the changed memory; without it, the changes are only reported
    #[arg(short, long, value_name = "OUT.BIN", conflicts_with = "pcsx2")]
    output: Option<PathBuf>,
    /// How many frames to run the cheats for; otherwise one on a dump, and until Ctrl-C in PCSX2
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=MOST_FRAMES))]
    frames: Option<u32>,
}

impl Apply {
    pub fn run(self) -> Result<()> {
        if let Some(output) = &self.output {
            self.inputs.protect(output)?;
        }
        let selection = self.chosen.selection(Runner::Engine(PlayedOn::Pcsx2));
        let library = self.inputs.load_for(&selection)?;
        let Some(slot) = self.pcsx2.slot() else {
            let game = ticked_alone(selection.choose_one(&library)?, &selection)?;
            let dump = self.memory.unwrap_or_default();
            let frames = self.frames.unwrap_or(1);
            let plan = ps2cheat_handover::plan(&picked(&game))?;
            return dump::apply(plan, &dump, self.output.as_deref(), frames);
        };
        let mut live = Live::new(Pine::connect(slot)?)?;
        let game = ticked_alone(choose_running(&selection, &library, &mut live)?, &selection)?;
        live.select(&picked(&game))?;
        live::apply(live, self.frames)
    }
}

/// The game that `selection` names. Where that leaves several, it is the one that is running.
fn choose_running(selection: &Selection, library: &Library, live: &mut Live) -> Result<ChosenGame> {
    let has_serial = |&game: &usize| library.games[game].lineup.identity.serial == live.serial();
    let may_be_running = match selection.games(library) {
        Ok(games) => games.len() > 1 && games.iter().any(has_serial),
        Err(SelectError::Ambiguous { candidates, .. }) => {
            candidates.shown.iter().any(|(number, _)| has_serial(&(number - 1)))
        }
        Err(error) => matches!(error, SelectError::GameNeeded(_)),
    };
    if may_be_running {
        let lineup = library.game_of(live.known_disc(&library.lists)?);
        if lineup.has_cheats(library) {
            return Ok(selection.choose_in(library, &LibraryGame { lineup, copy: None })?);
        }
    }
    Ok(selection.choose_one(library)?)
}

/// What is ticked, after a note of any enable code that goes on with it.
fn picked(game: &Game) -> Vec<Picked<'_>> {
    let lists = game.picked();
    for list in &lists {
        if let Some(entry) = list.implied_entry() {
            eprintln!(
                "note: \"{}\" is switched on with any cheat of its list",
                list.entries[entry].title
            );
        }
    }
    lists
}
