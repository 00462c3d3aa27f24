//! The menu over the running game. `cargo xtask openings` has the whole proof that it is harmless.

mod changing;
mod harmless;

use anyhow::Result;
use testbed::emulator::{Buttons, Console, Emulator, OPENING};
use testbed::mailbox::scene::*;
use testbed::mailbox::*;
use testbed::rig::FAST;
use testbed::scene::{Scene, console};

const MASTER: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::CIRCLE);
