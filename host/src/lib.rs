//! The PC side of ps2cheat: list readers, the compiler and the commands around them.

/// Takes the place of the standard macro, since messages quote users' files.
macro_rules! eprintln {
    ($($message:tt)*) => {
        $crate::output::tell(format_args!($($message)*))
    };
}

mod backup;
mod cli;
mod commands;
pub mod disc;
mod editing;
pub mod export;
pub mod lists;
mod output;
mod pcsx2;
mod running;
mod select;

pub use cli::Cli;
pub use output::tell;
