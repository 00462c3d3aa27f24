//! Starting the menu in PCSX2, with a game's disc in the drive.
//!
//! PCSX2 picks a game's patches by the checksum of the program that the console's kernel last
//! loaded, and its settings by that of the ELF that it was told to boot. So the menu is given a
//! name that has it start the game through the kernel, and a checksum under which the game's
//! settings are then filed too.

use crate::settings::GameKey;
use crate::{Install, LaunchError, Pcsx2Settings, Result, StartedMenu};
use ps2cheat_abi::PCSX2_SUFFIX;
use ps2cheat_disc::{Checksum, pcsx2_serial};
use ps2cheat_files::output::write_whole;
use ps2cheat_files::{Attempt, Disk, Observer, Tone, disc, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

const NO_DATA_FOLDER: &str = "PCSX2's data folder was not found, so this game's settings do not apply, \
    and RetroAchievements' hardcore mode was not checked; PCSX2's option `-datapath FOLDER` names it";

/// A game that is ready to be played.
pub struct Pcsx2Launch {
    install: Install,
    disc: PathBuf,
    options: Vec<OsString>,
}

/// The checksum that the menu is given for the game with `checksum`.
///
/// It stays the same from one build to the next, so PCSX2 finds its savestates again. It must not
/// be the game's own, or the game's patches would be written into the menu.
pub fn disguised(checksum: u32) -> u32 {
    !checksum
}

impl Pcsx2Launch {
    /// Finds the `disc`, and the `emulator` as [`Install::find`] does. That is given `options`.
    pub fn new(disc: &Path, emulator: Option<PathBuf>, options: Vec<OsString>) -> Result<Self> {
        ensure!(disc.is_file(), LaunchError::NoDisc(disc.into()));
        // PCSX2 cannot boot a cue sheet.
        let disc = std::path::absolute(disc::image_of(&Disk, disc)?)?;
        Ok(Self { install: Install::find(emulator)?, disc, options })
    }

    /// Starts PCSX2 on the menu `elf`, and waits until it ends.
    pub fn play(self, mut elf: Vec<u8>, observer: &dyn Observer) -> Result<()> {
        let Self { install, disc, options } = self;
        let settings =
            install.data_folder(&options).as_deref().map(Pcsx2Settings::read).transpose()?;
        let started = disguise(&disc, settings.as_ref(), observer)?;
        let checksum = started.checksum;
        set_checksum(&mut elf, checksum);
        match settings {
            Some(settings) => ensure!(!settings.is_hardcore(checksum)?, LaunchError::Hardcore),
            None => observer.tell(Tone::Note, NO_DATA_FOLDER),
        }

        let folder = started.make_folder()?;
        let menu = folder.path().join(format!("CHEATS{PCSX2_SUFFIX}"));
        write_whole(&menu, &elf, observer)?;
        let mut command = install.command(&[folder.path(), disc.parent().unwrap_or(&disc)]);
        command.args(&options).arg("-elf").arg(&menu).arg("--").arg(&disc);
        let program = PathBuf::from(command.get_program());
        observer.tell(Tone::Report, &format!("starting {}", program.display()));
        let status = command.status().or_cannot("start", &program)?;
        ensure!(status.success(), LaunchError::Ended(status));
        Ok(())
    }
}

/// Finds the checksum for the menu that starts `disc`, and files the game's settings under it.
fn disguise(
    disc: &Path,
    settings: Option<&Pcsx2Settings>,
    observer: &dyn Observer,
) -> Result<StartedMenu> {
    let read = disc::open(disc).map(|game| GameKey {
        serial: pcsx2_serial(&game.boot_path),
        checksum: game.program.checksum(),
    });
    match read.or_else(|error| settings.and_then(|all| all.listed(disc)).ok_or(error)) {
        Ok(game) => {
            if let Some(settings) = settings {
                settings.mirror(&game, disguised(game.checksum), observer)?;
            }
            Ok(StartedMenu {
                checksum: disguised(game.checksum),
                game_checksum: Some(game.checksum),
            })
        }
        Err(error) => {
            let note = format!("any settings that PCSX2 has for this game do not apply: {error}");
            observer.tell(Tone::Note, &note);
            // The image's name does not change with the list either, so savestates are still found.
            let name = disc.file_name().unwrap_or_default();
            let checksum = disguised(Checksum::of(name.as_encoded_bytes()).0);
            Ok(StartedMenu { checksum, game_checksum: None })
        }
    }
}

/// Appends the word that gives `elf` this `checksum`, which is the XOR of all its words.
fn set_checksum(elf: &mut Vec<u8>, checksum: u32) {
    elf.resize(elf.len().next_multiple_of(4), 0);
    let Checksum(present) = Checksum::of(elf);
    elf.extend((present ^ checksum).to_le_bytes());
}
