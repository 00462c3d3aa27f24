//! What a run of PCSX2 is made of.

use super::keyboard::KEYS;
use crate::disc::TestDisc;
use crate::rom::{ConsoleModel, KernelReading, RomRegion, rom};
use crate::{root, setup};
use anyhow::Result;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// How PCSX2 runs the EE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cpu {
    /// Fast, and what users have.
    #[default]
    Recompiler,
    /// Slow, but a missing write-back or a bad address shows.
    InterpreterWithCache,
}

/// An emulated console, not yet switched on.
#[derive(Clone, Default)]
pub struct Console {
    /// The program to boot.
    pub elf: Vec<u8>,
    /// What is in the drive.
    pub disc: Option<TestDisc>,
    /// How the EE is run.
    pub cpu: Cpu,
    /// Its TV standard.
    pub region: RomRegion,
    /// Its generation.
    pub model: ConsoleModel,
    /// What its kernel does where the descriptions of the real one differ.
    pub reading: KernelReading,
    /// Whether port 1 is empty.
    pub without_pad: bool,
    /// Whether the GS is emulated, which screenshots need and which costs time.
    pub pictures: bool,
    /// Whether those are drawn by the OpenGL renderer, and not the software one.
    pub opengl: bool,
    /// More files, by path from the run's folder. The ELF is in `host/`, and PCSX2's own files
    /// are in `PCSX2/`.
    pub files: Vec<(String, Vec<u8>)>,
    /// More lines for `PCSX2.ini`, each under its own `[Section]`.
    pub settings: String,
}

impl Console {
    /// Boots `elf` with `disc` in the drive.
    pub fn new(elf: Vec<u8>, disc: TestDisc) -> Self {
        Self { elf, disc: Some(disc), ..Self::default() }
    }

    /// Adds a file on `host:`, `mc0:`, `mc1:` or `mass:`. With it a card is in its slot, or the
    /// program is started by a launcher that leaves a USB driver.
    pub fn with_file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        let name = path.strip_prefix("host:").map_or(path.replace(':', ""), String::from);
        self.files.push((format!("host/{name}"), contents.into()));
        self
    }

    /// Puts a memory card that holds another game's save in the first slot.
    pub fn with_card(self) -> Self {
        self.with_file("mc0:/BASLUS-99999/SAVE", "")
    }

    /// Writes the run's files into `folder`, and returns the command that starts it.
    pub fn prepare(&self, folder: &Path) -> Result<Command> {
        let bios = match env::var_os("PS2CHEAT_BIOS") {
            Some(own) => fs::read(own)?,
            None => rom(self.region, self.model, self.reading)?,
        };
        let ours = [
            ("PCSX2/bios/bios.rom".into(), bios),
            ("PCSX2/inis/PCSX2.ini".into(), self.ini().into_bytes()),
            ("host/CHEATS.ELF".into(), self.elf.clone()),
        ];
        for (name, bytes) in ours.iter().chain(&self.files) {
            let file = folder.join(name);
            fs::create_dir_all(file.parent().unwrap_or(folder))?;
            fs::write(file, bytes)?;
        }
        let mut command = setup::pcsx2()?;
        command
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)))
            .envs([("DBUS_SESSION_BUS_ADDRESS", "disabled:"), ("SDL_VIDEODRIVER", "dummy")])
            .envs([("LC_ALL", "C.UTF-8"), ("QT_QPA_PLATFORM", "xcb"), ("LP_NUM_THREADS", "0")])
            .env("MESA_SHADER_CACHE_DIR", root().join("target/shader-cache"))
            .args(["-batch", "-nogui", "-elf"])
            .arg(folder.join("host/CHEATS.ELF"));
        if let Some(disc) = &self.disc {
            fs::write(folder.join("disc.iso"), disc.image()?)?;
            command.arg("--").arg(folder.join("disc.iso"));
        }
        Ok(command)
    }

    fn ini(&self) -> String {
        let renderer = match (self.pictures, self.opengl) {
            (false, _) => 11,
            (true, true) => 12,
            (true, false) => 13,
        };
        let recompile = self.cpu == Cpu::Recompiler;
        let cache = self.cpu != Cpu::Recompiler;
        let pad = if self.without_pad { "None" } else { "DualShock2" };
        let bindings =
            KEYS.map(|key| format!("{} = Keyboard/{}\n", key.binding, key.name)).concat();
        let more = &self.settings;
        format!(
            "[UI]\nSettingsVersion = 1\nSetupWizardIncomplete = false\nConfirmShutdown = false\n\
             [AutoUpdater]\nCheckAtStartup = false\n\
             [Filenames]\nBIOS = bios.rom\n\
             [EmuCore]\nEnableFastBoot = true\nEnablePINE = true\nEnableCheats = true\n\
             HostFs = true\nWarnAboutUnsafeSettings = false\n\
             [EmuCore/CPU/Recompiler]\nEnableEE = {recompile}\nEnableEECache = {cache}\n\
             [EmuCore/GS]\nRenderer = {renderer}\nextrathreads = 0\nScreenshotSize = 2\n\
             deinterlace_mode = 1\nOsdMessagesPos = 0\n\
             [SPU2/Output]\nBackend = Null\n\
             [InputSources]\nSDL = false\n\
             [Logging]\nEnableSystemConsole = true\nEnableEEConsole = true\n\
             EnableIOPConsole = true\n\
             [Pad1]\nType = {pad}\n{bindings}\
             [Hotkeys]\nScreenshot = Keyboard/F8\n{more}"
        )
    }
}
