//! `run`.
//!
//! PCSX2 picks a game's patches by the checksum of the program that the console's kernel last
//! loaded, and its settings by that of the ELF that it was told to boot. So the menu is given a
//! name that has it start the game through the kernel, and a checksum under which the game's
//! settings are then filed too.

use super::install::Install;
use super::settings::{GameKey, Settings};
use crate::inputs::Inputs;
use crate::output::write_whole;
use anyhow::{Context, Result, ensure};
use clap::Args;
use ps2cheat_abi::PCSX2_SUFFIX;
use ps2cheat_disc::{Checksum, pcsx2_serial};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const HARDCORE: &str = "RetroAchievements' hardcore mode is on in PCSX2, and allows no cheats; turn it \
    off under Settings > Achievements, or in this game's properties";
const NO_DATA_FOLDER: &str = "PCSX2's data folder was not found, so this game's settings do not apply, \
    and RetroAchievements' hardcore mode was not checked; name it with `-- -datapath FOLDER`";

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    inputs: Inputs,
    /// The game's disc image: ISO, BIN, CUE, CHD, CSO or ZSO
    #[arg(long, value_name = "GAME.iso")]
    disc: PathBuf,
    /// PCSX2's program, or `flatpak`; otherwise PS2CHEAT_PCSX2 names it, or it is looked for
    #[arg(long, value_name = "PROGRAM")]
    emulator: Option<PathBuf>,
    /// Options for PCSX2, such as -fullscreen
    #[arg(last = true, value_name = "OPTION")]
    options: Vec<OsString>,
}

/// The checksum that the menu is given for the game with `checksum`.
///
/// It stays the same from one build to the next, so PCSX2 finds its savestates again. It must not
/// be the game's own, or the game's patches would be written into the menu.
pub fn disguised(checksum: u32) -> u32 {
    !checksum
}

impl Run {
    pub fn run(self) -> Result<()> {
        ensure!(self.disc.is_file(), "there is no disc image {}", self.disc.display());
        // PCSX2 cannot boot a cue sheet.
        let disc = std::path::absolute(crate::disc::image_of(&self.disc)?)?;
        let install = Install::find(self.emulator)?;
        let library = self.inputs.load()?;
        eprintln!("{}", library.summary);
        let mut elf = library.menu(&[])?;
        let data_folder = install.data_folder(&self.options);
        let settings = data_folder.as_deref().map(Settings::read).transpose()?;
        let checksum = disguise(&disc, settings.as_ref())?;
        set_checksum(&mut elf, checksum);
        match settings {
            Some(settings) => ensure!(!settings.is_hardcore(checksum)?, HARDCORE),
            None => eprintln!("note: {NO_DATA_FOLDER}"),
        }

        let folder = tempfile::Builder::new().prefix("ps2cheat-").tempdir()?;
        let menu = folder.path().join(format!("CHEATS{PCSX2_SUFFIX}"));
        write_whole(&menu, &elf)?;
        let mut command = install.command(&[folder.path(), disc.parent().unwrap_or(&disc)]);
        command.args(&self.options).arg("-elf").arg(&menu).arg("--").arg(&disc);
        let program = command.get_program().display().to_string();
        eprintln!("starting {program}");
        let status = command.status().with_context(|| format!("cannot start {program}"))?;
        ensure!(status.success(), "PCSX2 ended with {status}");
        Ok(())
    }
}

/// Finds the checksum for the menu that starts `disc`, and files the game's settings under it.
fn disguise(disc: &Path, settings: Option<&Settings>) -> Result<u32> {
    let read = crate::disc::open(disc).map(|game| GameKey {
        serial: pcsx2_serial(&game.boot_path),
        checksum: game.program.checksum(),
    });
    match read.or_else(|error| settings.and_then(|all| all.listed(disc)).ok_or(error)) {
        Ok(game) => {
            if let Some(settings) = settings {
                settings.mirror(&game, disguised(game.checksum))?;
            }
            Ok(disguised(game.checksum))
        }
        Err(error) => {
            eprintln!("note: any settings that PCSX2 has for this game do not apply: {error:#}");
            // The image's name does not change with the list either, so savestates are still found.
            let name = disc.file_name().unwrap_or_default();
            Ok(disguised(Checksum::of(name.as_encoded_bytes()).0))
        }
    }
}

/// Appends the word that gives `elf` this `checksum`, which is the XOR of all its words.
fn set_checksum(elf: &mut Vec<u8>, checksum: u32) {
    elf.resize(elf.len().next_multiple_of(4), 0);
    let Checksum(present) = Checksum::of(elf);
    elf.extend((present ^ checksum).to_le_bytes());
}
