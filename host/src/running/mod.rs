//! The commands that run cheats.

mod apply;
mod dump;
mod launch;
mod live;

#[derive(clap::Subcommand)]
pub enum RunningCommand {
    /// Run chosen cheats on a memory dump, or on the game in PCSX2
    #[command(after_help = "Examples:
  ps2cheat apply cheats.txt --cheat \"Spawn a Car\" --pick Car=Stinger --pcsx2
  ps2cheat apply cheats.txt --cheat \"Start Rich\" --memory RAM.BIN -o OUT.BIN")]
    Apply(apply::Apply),
    /// Build the menu and start it in PCSX2, with the game's disc in the drive
    #[command(after_help = "Example:\n  ps2cheat run cheats.txt --disc GAME.iso -- -fullscreen")]
    Run(launch::Run),
}

impl RunningCommand {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Apply(command) => command.run(),
            Self::Run(command) => command.run(),
        }
    }
}
