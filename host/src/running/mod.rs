//! The commands that run cheats.

mod apply;
mod dump;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run chosen cheats on a memory dump
    #[command(after_help = "Example:\n  ps2cheat apply cheats.txt --cheat \"Spawn a Car\" \
                            --pick Car=Stinger --memory RAM.BIN -o OUT.BIN")]
    Apply(apply::Apply),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Apply(command) => command.run(),
        }
    }
}
