//! The product in a game that starts and plays as retail games do. These watch only the game.

mod alarms;
mod alone;
mod drive;
mod menu;
mod passes;
mod signs;
mod start_up;

use anyhow::{Context, Result, ensure};
use testbed::emulator::{Buttons, Console, Emulator, OPENING};
use testbed::retail::layout::*;
use testbed::retail::*;

/// The IOP takes more scan lines than this to reboot with an image from the disc.
const REBOOT_LINES: u32 = 4000;

/// The game with [`CAR_AND_MONEY`] on.
fn play(release: &RetailRelease) -> Result<RetailGame> {
    RetailGame::start(&fast(release.console(CAR_AND_MONEY)?), Emulator::switch_all)
}

/// The same with the in-game menu on.
fn play_with_menu(release: &RetailRelease) -> Result<RetailGame> {
    let console = fast(Console { pictures: true, ..release.console(CAR_AND_MONEY)? });
    RetailGame::start(&console, |emulator| {
        emulator.switch_all()?;
        emulator.turn_on_panel("For this game")
    })
}
