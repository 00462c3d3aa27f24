//! The commands that find and edit stats. `docs/reference/stats.md` describes them.

mod checksums;
mod edit;
mod hex;
mod keep;
mod options;
mod recheck;
mod report;
mod saves;
mod search;
mod session;
mod trial;

use clap::Subcommand;

#[derive(Subcommand)]
pub enum EditingCommand {
    /// Find where a game keeps a stat, and edit it or make a cheat of it
    #[command(
        subcommand,
        after_help = "Example:
  ps2cheat stat search 1250 Mcd001.ps2
  ps2cheat stat narrow 1175
  ps2cheat stat keep Gold --to GAME.CHT
  ps2cheat stat run GAME.CHT Mcd001.ps2 --set Gold=9999"
    )]
    Stat(Stat),
    /// Edit a file, as hex and as text
    #[command(after_help = "Examples:
  ps2cheat hex GAME.SAV
  ps2cheat hex Mcd001.ps2/BASLUS-20062/data")]
    Hex(hex::Hex),
    /// Make or list a memory card, and copy or delete its saves
    #[command(
        subcommand,
        after_help = "Examples:
  ps2cheat save list Mcd001.ps2
  ps2cheat save copy download.max Mcd001.ps2"
    )]
    Save(Save),
}

#[derive(Subcommand)]
pub enum Save {
    /// Show the saves on a card or in a ZIP, or the files of one save
    #[command(after_help = "Examples:
  ps2cheat save list Mcd001.ps2
  ps2cheat save list download.max")]
    List(saves::ListSaves),
    /// Copy saves onto a card, or one off a card or into another format
    #[command(after_help = "Examples:
  ps2cheat save copy download.max Mcd001.ps2
  ps2cheat save copy download.zip other.psu Mcd002.ps2 Mcd001.ps2
  ps2cheat save copy Mcd001.ps2/BASLUS-20062 game.psu
  ps2cheat save copy game.cbs game.psv")]
    Copy(saves::Copy),
    /// Delete saves from a card, which is backed up first
    #[command(after_help = "Example:\n  ps2cheat save delete Mcd001.ps2/BASLUS-20062")]
    Delete(saves::Delete),
    /// Make a formatted, empty memory card
    #[command(after_help = "Examples:
  ps2cheat save new-card Mcd003.ps2
  ps2cheat save new-card VMC/generic_0.bin --size 32")]
    NewCard(saves::NewCard),
}

#[derive(Subcommand)]
pub enum Stat {
    /// Start a search, for a number or for a stat whose value is not shown
    #[command(after_help = "Examples:
  ps2cheat stat search 1250 Mcd001.ps2
  ps2cheat stat search 87.5 --pcsx2
  ps2cheat stat search 100..200 --pcsx2
  ps2cheat stat search --text Sora game.max
  ps2cheat stat search unknown state.p2s")]
    Search(search::StartSearch),
    /// Keep the candidates that fit a later look
    #[command(after_help = "Examples:
  ps2cheat stat narrow 1175
  ps2cheat stat narrow decreased later.p2s
  ps2cheat stat narrow increased --by 25
  ps2cheat stat narrow --undo")]
    Narrow(search::Narrow),
    /// Show the candidates
    #[command(after_help = "Example:\n  ps2cheat stat list --cht TRIAL.CHT")]
    List(search::ListCandidates),
    /// Give each candidate its own number, so that one look at the game tells which is real
    #[command(after_help = "Example:
  ps2cheat stat trial
  ps2cheat stat trial --saw 3")]
    Trial(trial::Try),
    /// Name the find, and add it to a .CHT editor or a cheat list
    #[command(after_help = "Examples:
  ps2cheat stat keep Gold --to GAME.CHT
  ps2cheat stat keep \"Hit Points\" --to GAME.CHT --record 2
  ps2cheat stat keep Score --to cheats.txt --max 999999")]
    Keep(keep::Keep),
    /// See whether kept stats are still in their places, and look for any that has moved
    #[command(
        after_help = "Example:\n  ps2cheat stat recheck GAME.CHT LATER.SAV --shows Gold=4100"
    )]
    Recheck(recheck::Recheck),
    /// Edit a save with a .CHT editor; without --set, ask for each stat or only show them
    #[command(after_help = "Examples:
  ps2cheat stat run GAME.CHT GAME.SAV
  ps2cheat stat run GAME.CHT Mcd001.ps2 --record 2 --set \"Hit Points=999\"")]
    Run(edit::RunEditor),
    /// Find the checksums of a save, and print them as lines for an editor
    #[command(after_help = "Example:\n  ps2cheat stat checksum game.psu/data older.psu/data")]
    Checksum(checksums::ShowChecksums),
}

impl EditingCommand {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Stat(Stat::Search(command)) => command.run(),
            Self::Stat(Stat::Narrow(command)) => command.run(),
            Self::Stat(Stat::List(command)) => command.run(),
            Self::Stat(Stat::Trial(command)) => command.run(),
            Self::Stat(Stat::Keep(command)) => command.run(),
            Self::Stat(Stat::Recheck(command)) => command.run(),
            Self::Stat(Stat::Run(command)) => command.run(),
            Self::Stat(Stat::Checksum(command)) => command.run(),
            Self::Save(Save::List(command)) => command.run(),
            Self::Save(Save::Copy(command)) => command.run(),
            Self::Save(Save::Delete(command)) => command.run(),
            Self::Save(Save::NewCard(command)) => command.run(),
            Self::Hex(command) => command.run(),
        }
    }
}

/// Ends the program as clap does after a wrong call.
fn wrong_call(message: impl std::fmt::Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}
