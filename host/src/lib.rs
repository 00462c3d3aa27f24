//! The PC side of ps2cheat: list readers, the compiler and the commands around them.

mod cli;
mod commands;
pub mod lists;
mod output;
mod select;

pub use cli::Cli;
