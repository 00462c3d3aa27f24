//! ELF work: making the bootable menu, and checking R5900 code.

pub mod audit;
mod image;
mod join;

pub use image::{ElfImage, UnreadableElf};
pub use join::{JoinError, LoaderParts, MENU, join};
