//! Working the menu by key presses. Its monitor block is read, never written.

use super::{Buttons, Emulator};
use anyhow::{Result, bail};
use ps2cheat_abi::monitor::{ADDRESS, MAGIC, Monitor};
use std::mem::offset_of;

impl Emulator {
    /// A word of the monitor, while the menu is running.
    fn monitor(&mut self, offset: usize) -> Result<Option<u32>> {
        let words = self.read_words(ADDRESS, offset_of!(Monitor, text) as u32 / 4)?;
        Ok((words[0] == MAGIC).then_some(words[offset / 4]))
    }

    /// The text on the menu's screen, with `> ` before a copy of the row under the cursor.
    pub fn text(&mut self) -> Result<String> {
        let length = self.monitor(offset_of!(Monitor, length))?.unwrap_or(0);
        let words =
            self.read_words(ADDRESS + offset_of!(Monitor, text) as u32, length.div_ceil(4))?;
        let bytes: Vec<_> =
            words.into_iter().flat_map(u32::to_le_bytes).take(length as usize).collect();
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Waits until the menu shows `text`, on one line or wrapped.
    pub fn wait_for_text(&mut self, text: &str) -> Result<()> {
        self.wait(&format!("{text:?}"), |e| Ok(e.text()?.replace('\n', " ").contains(text)))
    }

    /// Presses and releases `buttons`, holding each state until the menu has seen it or has left.
    pub fn press(&mut self, buttons: Buttons) -> Result<()> {
        self.wait("the menu", |e| Ok(e.monitor(0)?.is_some()))?;
        for state in [buttons, Buttons::empty()] {
            self.hold(state)?;
            self.wait(&format!("the menu to see {state:?}"), |e| {
                let seen = e.monitor(offset_of!(Monitor, buttons))?;
                Ok(seen.is_none_or(|seen| seen == u32::from(state.bits())))
            })?;
        }
        Ok(())
    }

    /// The row under the cursor.
    pub fn cursor(&mut self) -> Result<String> {
        Ok(self.text()?.lines().find_map(|line| line.strip_prefix("> ")).unwrap_or_default().into())
    }

    /// Moves down to the row `title`, and presses cross.
    pub fn choose(&mut self, title: &str) -> Result<()> {
        for _ in 0..100 {
            if self.cursor()? == title {
                return self.press(Buttons::CROSS);
            }
            self.press(Buttons::DOWN)?;
        }
        bail!("there is no row {title:?} near:\n{}", self.text()?)
    }
}
