//! The command line.

use crate::{commands, editing, running};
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
    #[command(flatten)]
    Lists(commands::Command),
    #[command(flatten)]
    Running(running::Command),
    #[command(flatten)]
    Editing(editing::Command),
}

impl Cli {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Lists(command) => command.run(),
            Command::Running(command) => command.run(),
            Command::Editing(command) => command.run(),
        }
    }
}
