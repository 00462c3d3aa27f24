//! `apply`.

use super::{dump, live};
use crate::inputs::Inputs;
use crate::pcsx2::Pcsx2;
use crate::selection::SelectionArgs;
use anyhow::Result;
use clap::{ArgGroup, Args, value_parser};
use ps2cheat_handover::Picked;
use ps2cheat_list::{CheatList, Choice};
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
        let selection = self.chosen.selection();
        let library = self.inputs.load_for(&selection)?;
        let Some(slot) = self.pcsx2.slot() else {
            let (game, choices) = selection.resolve(&library.lists)?;
            let dump = self.memory.unwrap_or_default();
            let frames = self.frames.unwrap_or(1);
            let plan = ps2cheat_handover::plan(&[picked(game, &choices)])?;
            return dump::apply(plan, &dump, self.output.as_deref(), frames);
        };
        let mut live = Live::new(Pine::connect(slot)?)?;
        let serial = live.serial();
        let is_running = |game: &&CheatList| serial.is_some() && game.identity.serial == serial;
        let running = Vec::from_iter(library.lists.iter().filter(is_running).cloned());
        // The disc's own list needs no --game.
        let (game, choices) = match selection.resolve(&library.lists) {
            Err(_) if !running.is_empty() => selection.resolve(&running)?,
            other => other?,
        };
        live.select(&[picked(game, &choices)])?;
        live::apply(live, self.frames)
    }
}

/// The choices, after a note of any enable code that they bring with them.
fn picked<'a>(game: &'a CheatList, choices: &'a [Choice]) -> Picked<'a> {
    let list = Picked { list: game, choices };
    if let Some(entry) = list.implied_entry() {
        eprintln!("note: \"{}\" goes on with any cheat of its list", game.entries[entry].title);
    }
    list
}
