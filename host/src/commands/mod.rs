//! The commands that work on lists, one module each.

mod build;
mod check;
mod expand;
mod list;

use crate::lists::{self, Library};
use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Command {
    /// Build the bootable menu, with the cheats inside
    #[command(after_help = "Example:\n  ps2cheat build cheats.txt -o CHEATS.ELF")]
    Build(build::Build),
    /// Compile the cheat database alone
    #[command(after_help = "Example:\n  ps2cheat compile cheats.txt -o cheats.blob")]
    Compile(build::Compile),
    /// Report faults in lists; fails if any cheat is unusable
    #[command(after_help = "Example:\n  ps2cheat check cheats.txt")]
    Check(check::Check),
    /// List the games, or one game's cheats and maps
    #[command(after_help = "Example:\n  ps2cheat list cheats.txt --game \"Harbour Run\"")]
    List(list::List),
    /// Print the lines of chosen cheats, with their values filled in
    #[command(
        after_help = "Example:\n  ps2cheat expand cheats.txt --cheat \"Spawn a Car\" --pick Car=Stinger"
    )]
    Expand(expand::Expand),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build(command) => command.run(),
            Self::Compile(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Expand(command) => command.run(),
        }
    }
}

/// The lists that a command works on.
#[derive(Args)]
pub struct Inputs {
    /// Cheat lists or blobs; several are merged
    #[arg(value_name = "INPUT", required = true)]
    paths: Vec<PathBuf>,
}

impl Inputs {
    pub fn load(&self) -> anyhow::Result<Library> {
        lists::load(&self.paths)
    }
}
