//! The command line.

use crate::{commands, editing, output, running};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

/// Turns PS2 cheat lists into a bootable cheat menu.
#[derive(Parser)]
#[command(name = "ps2cheat", version)]
#[command(after_help = "Example:\n  ps2cheat build cheats.txt -o CHEATS.ELF\n\n\
                        `ps2cheat COMMAND --help` has an example for each command.")]
pub struct Cli {
    #[command(subcommand)]
    command: AnyCommand,
}

#[derive(Subcommand)]
enum AnyCommand {
    #[command(flatten)]
    Lists(commands::ListsCommand),
    #[command(flatten)]
    Running(running::RunningCommand),
    #[command(flatten)]
    Editing(editing::EditingCommand),
    /// Print a script that makes a shell complete these commands
    #[command(after_help = "Example:\n  source <(ps2cheat completions bash)")]
    Completions {
        /// The shell that it is for
        shell: Shell,
    },
}

impl Cli {
    /// Carries out the command.
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            AnyCommand::Lists(command) => command.run(),
            AnyCommand::Running(command) => command.run(),
            AnyCommand::Editing(command) => command.run(),
            AnyCommand::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "ps2cheat", &mut script);
                output::print(|out| out.write_all(&script))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_example() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains("ps2cheat "), "{} has none", command.get_name());
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
