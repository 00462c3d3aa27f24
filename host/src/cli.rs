//! The command line.

use crate::commands::{build, check, expand, list};
use clap::{Parser, Subcommand};

/// Turns PS2 cheat lists into a bootable cheat menu.
#[derive(Parser)]
#[command(name = "ps2cheat", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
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

impl Cli {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Build(command) => command.run(),
            Command::Compile(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Expand(command) => command.run(),
        }
    }
}
