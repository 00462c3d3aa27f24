//! `run`.

use crate::inputs::Inputs;
use crate::output::Terminal;
use anyhow::Result;
use clap::Args;
use ps2cheat_pcsx2::Pcsx2Launch as Launch;
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    inputs: Inputs,
    /// The game's disc image: ISO, BIN, CUE, CHD, CSO or ZSO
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
    pub fn run(self) -> Result<()> {
        let launch = Launch::new(&self.disc, self.emulator, self.options)?;
        let library = self.inputs.load()?;
        eprintln!("{}", library.summary);
        Ok(launch.play(library.menu(&[])?, &Terminal)?)
    }
}
