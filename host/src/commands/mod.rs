//! The commands that work on lists, one module each.

mod build;
mod check;
mod convert;
mod expand;
mod identify;
mod list;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum ListsCommand {
    /// Build the bootable menu, with the cheats inside
    #[command(after_help = "Examples:
  ps2cheat build cheats.txt -o CHEATS.ELF
  ps2cheat build cheats.txt --cheat \"Spawn a Car\" --pick Car=Stinger")]
    Build(build::Build),
    /// Compile the cheat database alone
    #[command(after_help = "Example:\n  ps2cheat compile cheats.txt -o cheats.blob")]
    Compile(build::Compile),
    /// Report errors in lists; fails if any cheat is unusable
    #[command(after_help = "Example:\n  ps2cheat check cheats.txt")]
    Check(check::Check),
    /// List the games, or one game's cheats and maps
    #[command(after_help = "Example:\n  ps2cheat list cheats.txt --game \"Harbour Run\"")]
    List(list::ListCommand),
    /// Print the lines of chosen cheats, with their values filled in
    #[command(
        after_help = "Example:\n  ps2cheat expand cheats.txt --cheat \"Spawn a Car\" --pick Car=Stinger"
    )]
    Expand(expand::Expand),
    /// Write lists as our text, or for OPL, Neutrino or PCSX2
    #[command(after_help = "Examples:
  ps2cheat convert cheats.cbc --to text --fold -o cheats.txt
  ps2cheat convert cheats.txt --to opl -o usb --cheat \"Spawn a Car\" --pick Car=Stinger
  ps2cheat convert cheats.txt --to pnach -o PCSX2/cheats --against game.iso")]
    Convert(convert::Convert),
    /// Print the serial, CRC (PCSX2's checksum) and boot ELF of a disc image or ELF
    #[command(after_help = "Example:\n  ps2cheat identify game.iso")]
    Identify(identify::Identify),
}

impl ListsCommand {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Build(command) => command.run(),
            Self::Compile(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Expand(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Identify(command) => command.run(),
        }
    }
}
