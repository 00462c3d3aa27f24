//! ELF work: making the bootable menu, reading games, and checking R5900 code.

pub mod audit;
mod game;
mod image;
mod join;

pub use game::{GameError, GameProgram};
pub use image::{ElfError, Image};
pub use join::{JoinError, MENU, join};
