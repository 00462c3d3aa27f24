//! A running PCSX2: keys go in, and memory, the log and screenshots come out.

mod config;
mod keyboard;
mod menu;
mod overlay;
mod screenshot;

pub use config::{Console, Cpu};
pub use overlay::OPENING;
pub use ps2cheat_abi::pad::Buttons;
pub use screenshot::Screenshot;

use crate::mailbox;
use anyhow::{Context, Result, bail};
use keyboard::{KEYS, VirtualKeyboard};
use ps2cheat_pine::{Pine, direct};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How long anything may take. The default allows for a busy machine and for the interpreter.
fn patience() -> Duration {
    let seconds = std::env::var("PS2CHEAT_PATIENCE").ok().and_then(|text| text.parse().ok());
    Duration::from_secs(seconds.unwrap_or(120))
}

/// Lines in the log that fail a test. PCSX2 forgives the last four, and a console would not.
const FAULTS: [&str; 6] =
    ["ROM FAULT", "PROGRAM FAULT", "TLB Miss", "Address Error", "Unrecognized op", "Unknown R5900"];

type Launcher = dyn Fn(Command, &Path) -> Result<Command>;

/// A child that is ended when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// PCSX2, running without a visible window until dropped.
pub struct Emulator {
    pine: Option<Pine>,
    process: Process,
    keyboard: VirtualKeyboard,
    folder: TempDir,
}

impl Console {
    /// Switches it on.
    pub fn start(&self) -> Result<Emulator> {
        self.start_by(&|command, _| Ok(command))
    }

    /// Switches it on by the command that `launcher` makes of PCSX2's own and the run's folder.
    pub fn start_by(&self, launcher: &Launcher) -> Result<Emulator> {
        // Every PCSX2 briefly claims one name in shared memory, and aborts if another has it.
        self.try_start(launcher).or_else(|error| match format!("{error:#}").contains("/GS.mem") {
            true => self.try_start(launcher),
            false => Err(error),
        })
    }

    fn try_start(&self, launcher: &Launcher) -> Result<Emulator> {
        let folder = tempfile::Builder::new().prefix("pcsx2-").tempdir()?;
        let keyboard = VirtualKeyboard::start()?;
        let log = File::create(folder.path().join("log"))?;
        let mut command = launcher(self.prepare(folder.path())?, folder.path())?;
        command.env("DISPLAY", &keyboard.display).stdin(Stdio::null());
        let process = Process(command.stdout(log.try_clone()?).stderr(log).spawn()?);
        let mut emulator = Emulator { pine: None, process, keyboard, folder };
        // Until the ELF is loaded the memory map is changing, so PINE waits for that.
        emulator.wait("the ELF to start", |e| Ok(e.log()?.contains("is executing")))?;
        emulator.wait("a window", |e| e.keyboard.focus())?;
        Ok(emulator)
    }
}

impl Emulator {
    /// The run's folder, as [`Console::files`] describes it. PINE's socket is at its top.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Everything that PCSX2 and the programs in it have printed.
    pub fn log(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.folder().join("log"))?).into())
    }

    /// Fails if PCSX2 has ended, or has logged a fault.
    pub fn check(&mut self) -> Result<()> {
        let log = self.log()?;
        if let Some(line) = log.lines().find(|line| FAULTS.iter().any(|fault| line.contains(fault)))
        {
            bail!("PCSX2 logged: {line}");
        }
        match self.process.0.try_wait()? {
            Some(status) => bail!("PCSX2 ended with {status}:\n{log}"),
            None => Ok(()),
        }
    }

    /// Polls until `done`, failing early on a fault.
    pub fn wait(
        &mut self,
        what: &str,
        mut done: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let start = Instant::now();
        loop {
            let finished = done(self);
            self.check().with_context(|| format!("while waiting for {what}"))?;
            if finished? {
                return Ok(());
            }
            if start.elapsed() > patience() {
                let log = self.log()?;
                let text = self.text().unwrap_or_default();
                let tail = &log[log.floor_char_boundary(log.len().saturating_sub(1500))..];
                bail!("gave up waiting for {what}.\nOn screen:\n{text}\nThe log ends:\n{tail}");
            }
            std::thread::sleep(Duration::from_millis(4));
        }
    }

    /// The PINE connection, made on first use.
    pub fn pine(&mut self) -> Result<&mut Pine> {
        let pine = match self.pine.take() {
            Some(pine) => pine,
            None => Pine::connect_socket(&self.folder().join("pcsx2.sock"))?,
        };
        Ok(self.pine.insert(pine))
    }

    /// Lets another program use PINE, which serves one at a time.
    pub fn release_pine(&mut self) {
        self.pine = None;
    }

    /// Reads a word of RAM, around the data cache.
    pub fn read(&mut self, address: u32) -> Result<u32> {
        Ok(self.read_words(address, 1)?[0])
    }

    /// Reads consecutive words of RAM, around the data cache.
    pub fn read_words(&mut self, address: u32, count: u32) -> Result<Vec<u32>> {
        Ok(self.pine()?.read_words((0..count).map(|index| direct(address + 4 * index)))?)
    }

    /// Writes each `[address, word]` to RAM, around the data cache.
    pub fn write(&mut self, writes: &[[u32; 2]]) -> Result<()> {
        let writes: Vec<_> =
            writes.iter().map(|&[address, word]| [direct(address), word]).collect();
        Ok(self.pine()?.write_words(&writes)?)
    }

    /// Waits until the word at `address` is `word`.
    pub fn wait_for_word(&mut self, address: u32, word: u32) -> Result<()> {
        self.wait(&format!("{word:08X} at {address:08X}"), |e| Ok(e.read(address)? == word))
    }

    /// Waits until the test game is running. Before that, its mailbox holds whatever the menu left.
    pub fn wait_for_game(&mut self) -> Result<()> {
        self.wait_for_word(mailbox::PROGRAM, mailbox::GAME)
    }

    /// Holds down exactly `buttons`.
    pub fn hold(&mut self, buttons: Buttons) -> Result<()> {
        for key in KEYS.iter() {
            self.keyboard.set(key.code, buttons.contains(key.button))?;
        }
        Ok(())
    }
}
