//! What a game gets from Sony's libraries.

mod alarm_patch;
pub mod disc;
pub mod graphics;
pub mod iop;
pub mod kernel;
pub mod pad;
mod patches;
pub mod sif;
pub mod start;
