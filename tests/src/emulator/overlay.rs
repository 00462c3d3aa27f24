//! Working the in-game menu by key presses. Its memory is read, never written.

use super::{Buttons, Emulator};
use anyhow::{Result, bail, ensure};
use ps2cheat_abi::map::{OVERLAY_VARIABLES, SETUP};
use ps2cheat_abi::overlay::{OverlaySetup, VisitStage};
use ps2cheat_abi::resident::Setup;
use ps2cheat_panel::{PanelRow, ROWS};
use std::mem::offset_of;

/// The combination that opens the menu, unless the player chooses another.
pub const OPENING: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::TRIANGLE);
/// The buttons that the menu has acted on, which follow its rows.
const SEEN: u32 = OVERLAY_VARIABLES + size_of::<[PanelRow; ROWS]>() as u32;
/// Presses after which a row is taken not to be there.
const SEARCH_LIMIT: usize = 40;

impl Emulator {
    /// Turns the in-game menu on, from the open game's cheats: "For this game" or "For all games".
    pub fn turn_on_panel(&mut self, scope: &str) -> Result<()> {
        self.option("In-game menu")?;
        self.choose(scope)?;
        self.press(Buttons::CIRCLE)?;
        self.press(Buttons::CIRCLE)
    }

    /// What the core knows of visits.
    pub fn overlay(&mut self) -> Result<OverlaySetup> {
        let start = SETUP + offset_of!(Setup, overlay) as u32;
        let words = self.read_words(start, size_of::<OverlaySetup>() as u32 / 4)?;
        Ok(*bytemuck::from_bytes(bytemuck::cast_slice(&words)))
    }

    /// The panel's text, a line for each row, with `>` before the one under the cursor.
    pub fn panel(&mut self) -> Result<String> {
        let words = self.read_words(OVERLAY_VARIABLES, size_of::<[PanelRow; ROWS]>() as u32 / 4)?;
        let mut text = String::new();
        for row in bytemuck::cast_slice::<_, PanelRow>(&words) {
            let letters: String = row.text.iter().map(|&byte| char::from(byte.max(b' '))).collect();
            let cursor = if row.is_current != 0 { ">" } else { "" };
            text +=
                &format!("{cursor}{}\n", letters.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        Ok(text.trim().into())
    }

    /// Presses `combination`, and waits until the menu is up or the visit is over. Returns the
    /// outcome of a visit that is over.
    pub fn visit(&mut self, combination: Buttons) -> Result<Option<u32>> {
        let visits = self.overlay()?.visits;
        self.hold(combination)?;
        self.wait("a visit", |e| {
            let overlay = e.overlay()?;
            Ok(overlay.visits != visits || overlay.stage != VisitStage::Idle as u32)
        })?;
        self.hold(Buttons::empty())?;
        self.wait("the panel or the end of the visit", |e| {
            Ok(e.overlay()?.visits != visits
                || e.panel()?.lines().count() > 5 && e.read(SEEN)? == 0)
        })?;
        let overlay = self.overlay()?;
        Ok((overlay.visits != visits).then_some(overlay.outcome))
    }

    /// Opens the menu.
    pub fn open_panel(&mut self) -> Result<()> {
        let outcome = self.visit(OPENING)?;
        ensure!(outcome.is_none(), "the menu declined to open, for reason {outcome:?}");
        Ok(())
    }

    /// Presses and releases each of `buttons` in a menu that stays open.
    pub fn press_in_panel(&mut self, buttons: &[Buttons]) -> Result<()> {
        for &button in buttons {
            for state in [button, Buttons::empty()] {
                self.hold(state)?;
                self.wait_for_word(SEEN, state.bits().into())?;
            }
        }
        Ok(())
    }

    /// Moves down to the row that has `text`.
    pub fn move_in_panel(&mut self, text: &str) -> Result<()> {
        for _ in 0..SEARCH_LIMIT {
            if self.panel()?.lines().any(|line| line.starts_with('>') && line.contains(text)) {
                return Ok(());
            }
            self.press_in_panel(&[Buttons::DOWN])?;
        }
        bail!("there is no row {text:?} near:\n{}", self.panel()?)
    }

    /// Closes the menu, and waits until the game goes on.
    pub fn close_panel(&mut self) -> Result<()> {
        let visits = self.overlay()?.visits;
        self.hold(Buttons::START)?;
        self.wait("the panel to go", |e| Ok(e.panel()?.is_empty()))?;
        self.hold(Buttons::empty())?;
        self.wait("the game to go on", |e| Ok(e.overlay()?.visits != visits))?;
        let outcome = self.overlay()?.outcome;
        ensure!(outcome == 0, "the visit failed, for reason {outcome}");
        Ok(())
    }
}
