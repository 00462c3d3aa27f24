//! Working the menu by key presses. Its monitor block is read, never written.

use super::{Buttons, Emulator};
use anyhow::{Context, Result, bail, ensure};
use ps2cheat_abi::monitor::{ADDRESS, Costs, MAGIC, Monitor};
use ps2cheat_abi::resident::Mode;
use std::fmt::Display;
use std::mem::offset_of;

/// Presses after which a row or a key is taken not to be there.
const SEARCH_LIMIT: usize = 200;

impl Emulator {
    /// The monitor, while the menu is running.
    fn monitor(&mut self, with_text: bool) -> Result<Option<Box<Monitor>>> {
        let size = if with_text { size_of::<Monitor>() } else { offset_of!(Monitor, text) };
        let mut words = self.read_words(ADDRESS, size as u32 / 4)?;
        words.resize(size_of::<Monitor>() / 4, 0);
        Ok((words[0] == MAGIC)
            .then(|| Box::new(*bytemuck::from_bytes(bytemuck::cast_slice(&words)))))
    }

    /// How many frames the menu has drawn.
    pub fn frames(&mut self) -> Result<u32> {
        Ok(self.monitor(false)?.context("the menu is not running")?.frames)
    }

    /// What the menu's work has cost so far.
    pub fn costs(&mut self) -> Result<Costs> {
        Ok(self.monitor(false)?.context("the menu is not running")?.costs)
    }

    /// The text on the menu's screen. `> ` stands before a copy of the row or key under the cursor,
    /// `* ` before one of each row that is on, and `| ` before each row of a keyboard.
    pub fn text(&mut self) -> Result<String> {
        let mut read = || -> Result<String> {
            let Some(monitor) = self.monitor(true)? else { return Ok(String::new()) };
            let text = monitor.text.get(..monitor.length as usize).unwrap_or_default();
            Ok(String::from_utf8_lossy(text).into())
        };
        // A reading can fall in the middle of a frame's writing.
        let mut text = read()?;
        while std::mem::replace(&mut text, read()?) != text {}
        Ok(text)
    }

    /// Waits until the menu shows `text`, on one line or wrapped.
    pub fn wait_for_text(&mut self, text: &str) -> Result<()> {
        self.wait(&format!("{text:?}"), |e| Ok(e.text()?.replace('\n', " ").contains(text)))
    }

    /// Waits until the menu waits for the player.
    pub fn wait_for_menu(&mut self) -> Result<()> {
        self.wait("the menu", |e| Ok(e.monitor(false)?.is_some_and(|monitor| monitor.busy == 0)))
    }

    /// Presses and releases `buttons`, holding each state until the menu has seen it or has left.
    pub fn press(&mut self, buttons: Buttons) -> Result<()> {
        self.wait_for_menu()?;
        for state in [buttons, Buttons::empty()] {
            self.hold(state)?;
            self.wait(&format!("the menu to see {state:?}"), |e| {
                Ok(e.monitor(false)?.is_none_or(|seen| seen.buttons == u32::from(state.bits())))
            })?;
        }
        Ok(())
    }

    /// The row under the cursor.
    pub fn cursor(&mut self) -> Result<String> {
        self.wait_for_menu()?;
        Ok(self.text()?.lines().find_map(|line| line.strip_prefix("> ")).unwrap_or_default().into())
    }

    /// Moves to the row `title`: up if it is in sight there, else down.
    pub fn move_to(&mut self, title: &str) -> Result<()> {
        for _ in 0..SEARCH_LIMIT {
            if self.cursor()? == title {
                return Ok(());
            }
            let text = self.text()?;
            // The first lines are the heading, which may say the same.
            let mut above = text.lines().take_while(|line| !line.starts_with("> ")).skip(3);
            self.press(if above.any(|line| line == title) { Buttons::UP } else { Buttons::DOWN })?;
        }
        bail!("there is no row {title:?} near:\n{}", self.text()?)
    }

    /// Moves to the row `title`, and presses cross.
    pub fn choose(&mut self, title: &str) -> Result<()> {
        self.move_to(title)?;
        self.press(Buttons::CROSS)
    }

    /// Types on the keyboard that is on screen.
    pub fn type_text(&mut self, text: &str) -> Result<()> {
        for symbol in text.chars() {
            if symbol == ' ' {
                self.press(Buttons::TRIANGLE)?;
            } else {
                self.move_to_key(symbol)?;
                self.press(Buttons::CROSS)?;
            }
        }
        Ok(())
    }

    fn move_to_key(&mut self, symbol: char) -> Result<()> {
        for _ in 0..SEARCH_LIMIT {
            let cursor = self.cursor()?;
            let text = self.text()?.to_lowercase();
            let rows: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("| ")).collect();
            let place = |key: &str| {
                let mut rows = rows.iter().enumerate();
                let found =
                    rows.find_map(|(row, keys)| Some([row, keys.find(&key.to_lowercase())?]));
                found.with_context(|| format!("there is no key {key:?} in:\n{text}"))
            };
            let from = place(&cursor)?;
            let to = place(&symbol.to_string())?;
            let Some(axis) = (0..2).find(|&axis| from[axis] != to[axis]) else { return Ok(()) };
            let count = [rows.len(), rows[0].len()][axis];
            let is_ahead = (to[axis] + count - from[axis]) % count <= count / 2;
            let ways = [[Buttons::UP, Buttons::DOWN], [Buttons::LEFT, Buttons::RIGHT]];
            self.press(ways[axis][usize::from(is_ahead)])?;
        }
        bail!("the cursor does not reach the key {symbol:?}")
    }

    /// Narrows the list on screen to what matches `text`.
    pub fn search(&mut self, text: &str) -> Result<()> {
        self.press(Buttons::SQUARE)?;
        self.type_text(text)?;
        self.press(Buttons::START)
    }

    /// Opens a game from the games or from another's cheats, unless the menu has opened on it.
    pub fn open_game(&mut self, title: &str) -> Result<()> {
        self.wait_for_menu()?;
        match self.text()?.lines().next() {
            Some(heading) if heading == title => return Ok(()),
            Some("Games") => {}
            _ => self.press(Buttons::CIRCLE)?,
        }
        let letters =
            title.chars().filter(|&symbol| symbol.is_ascii_alphanumeric() || symbol == ' ');
        if !self.text()?.lines().any(|line| line == title) {
            self.press(Buttons::SQUARE)?;
            for letter in letters {
                if self.text()?.lines().any(|line| line == title) {
                    break;
                }
                self.type_text(&letter.to_string())?;
            }
            self.press(Buttons::START)?;
        }
        self.choose(title)
    }

    /// Switches on a cheat whose first parameter is a range, with the number `value`.
    pub fn pick_number(&mut self, cheat: &str, value: impl Display) -> Result<()> {
        self.choose(cheat)?;
        self.enter_number(value)
    }

    /// Gives `value` to the number picker that is on screen.
    pub fn enter_number(&mut self, value: impl Display) -> Result<()> {
        self.wait_for_text("Type it")?;
        self.search(&value.to_string())?;
        ensure!(self.text()?.contains("Type it"), "{value} is refused:\n{}", self.text()?);
        self.press(Buttons::CROSS)
    }

    /// Chooses one of the open game's options.
    pub fn option(&mut self, title: &str) -> Result<()> {
        self.press(Buttons::SELECT)?;
        self.choose(title)
    }

    /// Sets when the open game's cheats run.
    pub fn set_mode(&mut self, mode: Mode) -> Result<()> {
        let name = match mode {
            Mode::Automatic => "Automatic",
            Mode::Vsync => "At vsync",
            Mode::Hook => "From the master code",
        };
        self.press(Buttons::SELECT)?;
        self.move_to("Cheats run")?;
        for _ in 0..3 {
            if self.text()?.lines().any(|line| line == name) {
                return self.press(Buttons::CIRCLE);
            }
            self.press(Buttons::CROSS)?;
        }
        bail!("there is no mode {name:?}")
    }

    /// Has `buttons` switch a cheat during play. One without values is switched on if it is off.
    pub fn assign_switch(&mut self, cheat: &str, buttons: Buttons) -> Result<()> {
        self.move_to(cheat)?;
        if !self.text()?.lines().any(|line| line.strip_prefix("* ") == Some(cheat)) {
            self.press(Buttons::CROSS)?;
        }
        self.press(Buttons::TRIANGLE)?;
        self.choose("In-game switch")?;
        self.enter_combination(buttons)
    }

    /// Has `buttons` switch all cheats during play.
    pub fn assign_master_switch(&mut self, buttons: Buttons) -> Result<()> {
        self.option("In-game switch for all")?;
        self.enter_combination(buttons)
    }

    fn enter_combination(&mut self, buttons: Buttons) -> Result<()> {
        self.press(buttons)?;
        ensure!(!self.text()?.contains("then let go"), "{buttons:?} is refused:\n{}", self.text()?);
        self.press(Buttons::CIRCLE)
    }

    /// Switches on every cheat of the open game.
    pub fn switch_all(&mut self) -> Result<()> {
        self.option("Switch all on")?;
        self.press(Buttons::CROSS)
    }

    /// Starts an ELF as the open game's loader. It is one that `build --boot` named, or else a
    /// file such as `host:LOADER.ELF` or `mc0:/APPS/OPL.ELF`. A caution is left on screen.
    pub fn start_loader(&mut self, path: &str) -> Result<()> {
        self.option("Start with")?;
        if self.text()?.lines().any(|line| line == path) {
            self.choose(path)?;
        } else {
            let (device, rest) = path.split_once(':').context("the path names no device")?;
            self.choose("Browse for a loader…")?;
            self.choose(&if device == "host" { "host:".into() } else { format!("{device}:/") })?;
            for name in rest.trim_start_matches('/').split('/') {
                self.choose(name)?;
            }
        }
        self.press(Buttons::START)
    }
}
