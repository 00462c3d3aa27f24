//! The `ps2cheat` command: arguments, files and the terminal around the libraries.

/// Takes the place of the standard macro, since messages quote users' files.
macro_rules! eprintln {
    ($($message:tt)*) => {
        $crate::output::tell(format_args!($($message)*))
    };
}

mod backup;
mod cli;
mod collection;
mod commands;
mod disc;
mod editing;
mod inputs;
pub mod lists;
mod output;
mod pcsx2;
mod running;
mod selection;
mod walk;
mod wording;

pub use cli::Cli;

/// Writes why a command failed to standard error.
pub fn report_failure(error: &anyhow::Error) {
    eprintln!("error: {}", wording::failure(error));
}
