//! `run`.

use crate::collection;
use crate::inputs::{Inputs, warn_of_unreadable};
use crate::output::Terminal;
use crate::selection::Selections;
use anyhow::Result;
use clap::Args;
use ps2cheat_compiler::Loaders;
use ps2cheat_compiler::select::Runner;
use ps2cheat_game::PlayedOn;
use ps2cheat_pcsx2::Pcsx2Launch;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    chosen: Selections,
    /// The game's disc image: ISO, BIN, CUE, CHD, CSO, ZSO or GZ
    #[arg(long, value_name = "GAME.iso")]
    disc: PathBuf,
    /// PCSX2's program, or `flatpak`; otherwise PS2CHEAT_PCSX2 names it, or it is looked for
    #[arg(long, value_name = "PROGRAM")]
    emulator: Option<PathBuf>,
    /// Options for PCSX2, such as -fullscreen
    #[arg(last = true, value_name = "OPTION")]
    options: Vec<OsString>,
}

impl Run {
    pub fn run(mut self) -> Result<()> {
        self.chosen.run_by(Runner::Engine(PlayedOn::Pcsx2));
        let launch = Pcsx2Launch::new(&self.disc, self.emulator, self.options)?;
        let mut library = self.inputs.load_quietly(None)?;
        warn_of_unreadable(&library);
        self.inputs.narrow(&mut library, self.chosen.has_patches())?;
        if self.chosen.narrow() || self.chosen.has_patches() || !self.chosen.game_names().is_empty()
        {
            collection::keep_for_one(&mut library, &self.disc, &self.chosen)?;
        }
        self.inputs.fold(&mut library);
        self.chosen.resolve(&library, false)?;
        let menu = library.menu(&Loaders::default(), &self.chosen.preset(&library)?)?;
        eprintln!("{}", library.summary);
        Ok(launch.play(menu, &Terminal)?)
    }
}
