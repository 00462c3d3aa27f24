//! The `ps2cheat` command: arguments, files and the terminal around the libraries.

/// Takes the place of the standard macro, since messages quote users' files.
macro_rules! eprintln {
    ($($message:tt)*) => {
        $crate::output::tell(format_args!($($message)*))
    };
}

mod cli;
mod collection;
mod commands;
mod editing;
mod inputs;
mod output;
mod patches;
mod pcsx2;
mod remedies;
mod running;
mod selection;
mod table;
mod wording;

pub use cli::Cli;
pub use ps2cheat_files::lists;

use ps2cheat_files::disc;

/// Writes why a command failed to standard error.
pub fn report_failure(error: &anyhow::Error) {
    eprintln!("error: {}", wording::failure(error));
}
