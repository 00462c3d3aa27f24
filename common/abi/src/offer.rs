//! How a PC that can reach the console's memory, as through PCSX2, changes the engine's selection.
//!
//! It writes a [`GameHeader`](crate::resident::GameHeader) with its plan after the last, names that in [`Offer::bytes`],
//! and rings the bell. In its next frame the engine puts the new game in the place of the one in use.

use bytemuck::{Pod, Zeroable};

/// The part of the [`Setup`](crate::resident::Setup) that is for this.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Offer {
    /// [`RELEASE`] while the engine is applying a game's cheats; else zero.
    pub release: u32,
    /// The programs that are then running, as a mask.
    pub programs: u32,
    /// An address, and the word to write there, which makes the engine look at the rest.
    pub bell: [u32; 2],
    /// The length of the game that is offered. The engine clears it once that is in use.
    pub bytes: u32,
}

/// Tells this release's engine from those of others, whose plans may have another form.
pub const RELEASE: u32 = {
    let mut hash = crate::resident::MAGIC;
    let mut version = env!("CARGO_PKG_VERSION").as_bytes();
    while let [first, rest @ ..] = version {
        hash = hash.rotate_left(5) ^ *first as u32;
        version = rest;
    }
    hash
};
