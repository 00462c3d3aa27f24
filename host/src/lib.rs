//! The PC side of ps2cheat: list readers, the compiler and the commands around them.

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
