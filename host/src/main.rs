//! The `ps2cheat` command.

use clap::Parser;
use std::io::{Error, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    // No shell expands `*.txt` on Windows, so `wild` does there.
    match ps2cheat::Cli::parse_from(wild::args_os()).run() {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().map(Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            ps2cheat::report_failure(&error);
            ExitCode::FAILURE
        }
    }
}
