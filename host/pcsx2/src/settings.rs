//! PCSX2's settings, for all games and for each.

use crate::{LaunchError, Result};
use ini::{Ini, ParseOption};
use ps2cheat_files::output::{whole, write_whole};
use ps2cheat_files::{Attempt, Observer, Tone};
use std::fs;
use std::path::{Path, PathBuf};

/// PCSX2's own settings, within its data folder.
pub const MAIN_FILE: &str = "inis/PCSX2.ini";

/// What PCSX2 files a game's settings under.
pub struct GameKey {
    pub serial: Option<String>,
    pub checksum: u32,
}

/// The settings of one PCSX2.
pub struct Pcsx2Settings {
    main: Ini,
    /// Holds a `SERIAL_CHECKSUM.ini` or a `CHECKSUM.ini` for each game that has settings.
    folder: PathBuf,
    game_list: PathBuf,
    /// Where it looks for the user's pnach files.
    pub cheats: PathBuf,
}

/// A file that is missing has no settings.
fn read_ini(path: &Path) -> Result<Ini> {
    if !path.exists() {
        return Ok(Ini::new());
    }
    let options = ParseOption { enabled_quote: false, enabled_escape: false, ..Default::default() };
    Ini::load_from_file_opt(path, options)
        .map_err(|cause| LaunchError::Settings { path: path.into(), cause })
}

impl Pcsx2Settings {
    /// Reads those in a [data folder](crate::Install::data_folder).
    pub fn read(data_folder: &Path) -> Result<Self> {
        let main = read_ini(&data_folder.join(MAIN_FILE))?;
        let folder = |key, usual| data_folder.join(main.get_from_or(Some("Folders"), key, usual));
        let game_list = folder("Cache", "cache").join("gamelist.cache");
        let cheats = folder("Cheats", "cheats");
        Ok(Self { cheats, folder: folder("GameSettings", "gamesettings"), game_list, main })
    }

    /// Whether RetroAchievements' hardcore mode is on for the ELF with this `checksum`.
    pub(crate) fn is_hardcore(&self, checksum: u32) -> Result<bool> {
        let own = read_ini(&self.file_of_elf(checksum))?;
        let is_on = |key| {
            let value = [&own, &self.main]
                .into_iter()
                .find_map(|ini| ini.get_from(Some("Achievements"), key));
            value.is_some_and(|value| ["true", "1", "yes", "on"].contains(&&*value.to_lowercase()))
        };
        Ok(is_on("Enabled") && is_on("ChallengeMode"))
    }

    /// The key of a `disc` that is in PCSX2's game list and has settings. This serves for the images
    /// that only PCSX2 can read.
    pub(crate) fn listed(&self, disc: &Path) -> Option<GameKey> {
        // An entry starts with the image's path and its serial, each after its length.
        let list = fs::read(&self.game_list).ok()?;
        let name = disc.file_name()?.to_str()?;
        let serial = memchr::memmem::rfind_iter(&list, name).find_map(|at| {
            list[..at].last().filter(|before| b"/\\".contains(before))?;
            let (&length, rest) = list[at + name.len()..].split_first_chunk()?;
            str::from_utf8(rest.get(..u32::from_le_bytes(length) as usize)?).ok()
        })?;
        let checksums = fs::read_dir(&self.folder).ok()?.flatten().filter_map(|file| {
            let name = file.file_name().into_string().ok()?;
            u32::from_str_radix(name.strip_prefix(&format!("{serial}_"))?.strip_suffix(".ini")?, 16)
                .ok()
        });
        let [checksum] = Vec::from_iter(checksums)[..] else { return None };
        Some(GameKey { serial: Some(serial.into()), checksum })
    }

    /// Gives the ELF with checksum `to` a copy of a game's settings, unless its own are newer. A copy
    /// that the player has not changed goes when its original has gone.
    pub(crate) fn mirror(&self, game: &GameKey, to: u32, observer: &dyn Observer) -> Result<()> {
        let copy = self.file_of_elf(to);
        // What the copy held when it was made.
        let record = copy.with_extension("ps2cheat");
        let Some(own) = self.file_of_game(game) else {
            if fs::read(&record).is_ok_and(|made| fs::read(&copy).is_ok_and(|now| now == made)) {
                fs::remove_file(&copy)?;
                fs::remove_file(&record)?;
                let report =
                    format!("removed {}, since the game has no settings any more", copy.display());
                observer.tell(Tone::Report, &report);
            }
            return Ok(());
        };
        let changed = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        if changed(&own) > changed(&copy) {
            let bytes = fs::read(&own).or_cannot("read", &own)?;
            if fs::read(&copy).ok() == fs::read(&record).ok() {
                whole::replace(&copy, &bytes)?;
            } else {
                write_whole(&copy, &bytes, observer)?;
            }
            whole::replace(&record, &bytes)?;
            observer
                .tell(Tone::Report, &format!("copied the game's settings to {}", copy.display()));
        }
        Ok(())
    }

    fn file_of_elf(&self, checksum: u32) -> PathBuf {
        self.folder.join(format!("{checksum:08X}.ini"))
    }

    fn file_of_game(&self, GameKey { serial, checksum }: &GameKey) -> Option<PathBuf> {
        let named = serial.iter().map(|serial| format!("{serial}_{checksum:08X}.ini"));
        let files = named.map(|name| self.folder.join(name)).chain([self.file_of_elf(*checksum)]);
        files.into_iter().find(|file| file.is_file())
    }
}
