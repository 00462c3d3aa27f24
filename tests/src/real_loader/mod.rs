//! A console on which a real loader starts a game from a USB drive. The loader and the IOP's
//! modules are other people's, and come from environment variables.

mod media;
mod rom;

use crate::disc::BOOT_FILE;
use crate::emulator::{Buttons, Console, Emulator};
use crate::retail::layout::{MAILBOX, USUAL};
use crate::retail::{Mailbox, PLAYING, RetailGame, RetailRelease};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::io::Write;
use std::mem::offset_of;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs, io};

/// The variable that names a folder of the IOP's modules. Those named `*.IRX` go on the game's disc,
/// and the other files in the ROM.
const MODULES: &str = "PS2CHEAT_IOP_MODULES";
/// OPL opens on the USB drive's games, and cross starts one.
const OPL_SETTINGS: &str = "usb_mode=2\r\ndefault_device=0\r\nswap_select_btn=1\r\n";

/// Contents by path.
type FilesByPath = BTreeMap<String, Vec<u8>>;

/// A real loader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealLoader {
    /// Open PS2 Loader. `PS2CHEAT_OPL` names its ELF.
    Opl,
    /// NHDDL and neutrino. `PS2CHEAT_NEUTRINO` names neutrino's folder, with `nhddl.elf` added.
    Neutrino,
}

impl RealLoader {
    /// Where it is on the memory card. NHDDL takes the kind of drive from its own name.
    pub fn path(self) -> &'static str {
        match self {
            Self::Opl => "mc0:/APPS/OPNPS2LD.ELF",
            Self::Neutrino => "mc0:/APPS/nhddl-usb.elf",
        }
    }
}

/// What the ROM, the memory card and the USB drive hold.
#[derive(Clone)]
pub struct Installation {
    loader: RealLoader,
    modules: FilesByPath,
    card: FilesByPath,
    drive: FilesByPath,
}

impl Installation {
    /// `loader` on a card. If it or the modules are not given, this says so, past the test runner's
    /// capture.
    pub fn of(loader: RealLoader) -> Result<Option<Self>> {
        let variable = match loader {
            RealLoader::Opl => "PS2CHEAT_OPL",
            RealLoader::Neutrino => "PS2CHEAT_NEUTRINO",
        };
        let given = [MODULES, variable].map(|name| env::var_os(name).map(PathBuf::from));
        let [Some(modules), Some(given)] = given else {
            writeln!(io::stderr(), "SKIPPED: this needs {MODULES} and {variable}")?;
            return Ok(None);
        };
        let mut card = FilesByPath::new();
        let mut drive = FilesByPath::new();
        let program = match loader {
            RealLoader::Opl => {
                card.insert("OPL/conf_opl.cfg".into(), OPL_SETTINGS.into());
                given
            }
            RealLoader::Neutrino => {
                drive = read_folder(&given, "neutrino/")?;
                given.join("nhddl.elf")
            }
        };
        card.insert(loader.path().replace("mc0:/", ""), read(&program)?);
        Ok(Some(Self { loader, modules: read_folder(&modules, "")?, card, drive }))
    }

    /// Which loader it is.
    pub fn loader(&self) -> RealLoader {
        self.loader
    }

    /// Turns on OPL's own cheats for the game, with `list` as its `.cht` file.
    pub fn with_opl_cheats(mut self, list: &str) -> Self {
        let settings = "$CheatsSource=1\r\n$EnableCheat=1\r\n$CheatMode=0\r\n";
        self.drive.insert(format!("CFG/{BOOT_FILE}.cfg"), settings.into());
        self.drive.insert(format!("CHT/{BOOT_FILE}.cht"), list.into());
        self
    }

    /// Boots `elf`, with `game` on the USB drive and no disc in the tray.
    pub fn start(mut self, elf: Vec<u8>, game: &RetailRelease) -> Result<Emulator> {
        let mut disc = game.disc()?;
        for (name, module) in self.modules.extract_if(.., |name, _| name.ends_with(".IRX")) {
            disc = disc.with(&name, module);
        }
        self.drive.insert("CD/Harbour Run.iso".into(), disc.image()?);
        let files = vec![
            ("PCSX2/bios/bios.rom".into(), rom::with_modules(&self.modules)?),
            ("PCSX2/memcards/Mcd001.ps2".into(), media::card(&self.card)?),
            ("usb.img".into(), media::usb_drive(&self.drive)?),
        ];
        let settings = "[USB1]\nType = Msd\nMsd_ImagePathMsd = usb.img\n".into();
        let console = Console { elf, files, settings, pictures: true, ..Console::default() };
        console.start_by(&|mut command, folder| {
            command.current_dir(folder);
            Ok(command)
        })
    }
}

/// Taps cross, which passes the menu's caution and starts the only game in a loader's list, until
/// that game is playing.
pub fn start_the_game(mut emulator: Emulator) -> Result<RetailGame> {
    let start = Instant::now();
    emulator.wait("the loader to start the game", |e| {
        let time = start.elapsed();
        // OPL opens its settings if cross is down as it starts, and circle leaves them.
        let leaves = time.as_secs() >= 20 && time.as_secs().is_multiple_of(4);
        let button = if leaves && e.text()?.is_empty() { Buttons::CIRCLE } else { Buttons::CROSS };
        e.hold(if time.subsec_millis() >= 700 { button } else { Buttons::empty() })?;
        Ok(e.read(MAILBOX + offset_of!(Mailbox, playing) as u32)? == PLAYING + USUAL.base)
    })?;
    emulator.hold(Buttons::empty())?;
    let mut game = RetailGame(emulator);
    game.wait_for_pad()?;
    Ok(game)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// Every file below `folder`, with `prefix` before its path.
fn read_folder(folder: &Path, prefix: &str) -> Result<FilesByPath> {
    let mut files = FilesByPath::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(read_folder(&entry.path(), &format!("{name}/"))?);
        } else {
            files.insert(name, read(&entry.path())?);
        }
    }
    Ok(files)
}
