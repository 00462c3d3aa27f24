//! PCSX2's settings for each game.

use crate::output::write_whole;
use anyhow::{Context, Result};
use ps2cheat_blob::Serial;
use std::fs;
use std::path::{Path, PathBuf};

/// PCSX2's own settings, within its data folder.
pub const MAIN_FILE: &str = "inis/PCSX2.ini";

pub struct Settings {
    /// Holds a `SERIAL_CHECKSUM.ini` or a `CHECKSUM.ini` for each game that has settings.
    folder: PathBuf,
    game_list: PathBuf,
}

impl Settings {
    pub fn new(data_folder: PathBuf) -> Self {
        let main = fs::read_to_string(data_folder.join(MAIN_FILE)).unwrap_or_default();
        let folder = |key: &str, usual: &str| {
            data_folder.join(main.lines().find_map(|line| line.strip_prefix(key)).unwrap_or(usual))
        };
        let game_list = folder("Cache = ", "cache").join("gamelist.cache");
        Self { folder: folder("GameSettings = ", "gamesettings"), game_list }
    }

    /// The serial and checksum of a `disc` that is in PCSX2's game list and has settings. This
    /// serves for compressed images, which only PCSX2 can read.
    pub fn listed(&self, disc: &Path) -> Option<(Option<Serial>, u32)> {
        // An entry starts with the image's path and its serial, each after its length.
        let list = fs::read(&self.game_list).ok()?;
        let name = disc.file_name()?.to_str()?;
        let serial = memchr::memmem::rfind_iter(&list, name).find_map(|at| {
            list[..at].last().filter(|before| b"/\\".contains(before))?;
            let (&length, rest) = list[at + name.len()..].split_first_chunk()?;
            Serial::parse(str::from_utf8(rest.get(..u32::from_le_bytes(length) as usize)?).ok()?)
        })?;
        let checksums = fs::read_dir(&self.folder).ok()?.flatten().filter_map(|file| {
            let name = file.file_name().into_string().ok()?;
            u32::from_str_radix(name.strip_prefix(&format!("{serial}_"))?.strip_suffix(".ini")?, 16)
                .ok()
        });
        let [only] = Vec::from_iter(checksums)[..] else { return None };
        Some((Some(serial), only))
    }

    /// Copies a game's settings to the ELF with checksum `to`, unless those there are newer.
    pub fn copy(&self, serial: Option<Serial>, checksum: u32, to: u32) -> Result<()> {
        let prefixes = serial.map(|serial| format!("{serial}_")).into_iter().chain([String::new()]);
        let mut names =
            prefixes.map(|prefix| self.folder.join(format!("{prefix}{checksum:08X}.ini")));
        let Some(own) = names.find(|file| file.is_file()) else { return Ok(()) };
        let copy = self.folder.join(format!("{to:08X}.ini"));
        let changed = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        if changed(&own) > changed(&copy) {
            write_whole(
                &copy,
                &fs::read(&own).with_context(|| format!("cannot read {}", own.display()))?,
            )?;
            eprintln!("copied the game's settings to {}", copy.display());
        }
        Ok(())
    }
}
