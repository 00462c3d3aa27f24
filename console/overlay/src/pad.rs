//! The controller, as the core sees it between steps.

use crate::hardware::{milliseconds, wait};
use crate::task::with_visit;
use ps2cheat_abi::overlay::Decline;
use ps2cheat_abi::pad::Buttons;

/// Reports for which buttons may stay down before the game gets them.
const RELEASE_LIMIT: u32 = 60;

/// The buttons in the next report. Without one for half a second, nobody could close the menu.
pub fn next_report() -> Result<Buttons, Decline> {
    let reports = || with_visit(|visit| visit.reports);
    let before = reports();
    wait(milliseconds(500), &mut || reports() != before).or(Err(Decline::NoPad))?;
    Ok(with_visit(|visit| visit.buttons))
}

/// Waits until the button that closed the menu is up, so that the game does not see it.
pub fn await_release() {
    for _ in 0..RELEASE_LIMIT {
        if next_report().unwrap_or_default().is_empty() {
            return;
        }
    }
}
