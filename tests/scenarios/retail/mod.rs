//! The product in a game that starts and plays as retail games do. These watch only the game.

mod alone;

use anyhow::{Context, Result};
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::retail::layout::*;
use testbed::retail::*;
use testbed::rig::FAST;

/// The same console, as fast as PCSX2 can run it.
fn fast(console: Console) -> Console {
    Console { settings: console.settings.clone() + FAST, ..console }
}
