//! Telling from a checksum that PCSX2 reports whether it is running a menu that we started.
//!
//! PCSX2 names the ELF that it booted only for a disc in its database. So the folder that holds the
//! menu while PCSX2 runs is named after both checksums, and any other process can look there.

use std::{env, fs, io};
use tempfile::TempDir;

/// A menu that [`Pcsx2Launch`](crate::Pcsx2Launch) gives to PCSX2.
#[derive(Clone, Copy)]
pub struct StartedMenu {
    /// Its own checksum, which PCSX2 reports in place of the game's.
    pub checksum: u32,
    /// The game's, if its disc could be read.
    pub game_checksum: Option<u32>,
}

fn folder_prefix(checksum: u32) -> String {
    format!("ps2cheat-{checksum:08X}-")
}

impl StartedMenu {
    /// The one with this `checksum`, while PCSX2 is running it.
    pub fn find(checksum: u32) -> Option<Self> {
        let prefix = folder_prefix(checksum);
        let entries = fs::read_dir(env::temp_dir()).ok()?.flatten();
        let mut names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let name = names.find(|name| name.starts_with(&prefix))?;
        let (game, _) = name[prefix.len()..].split_once('-')?;
        Some(Self { checksum, game_checksum: u32::from_str_radix(game, 16).ok() })
    }

    /// Makes its folder. It is found for as long as that lasts.
    pub(crate) fn make_folder(self) -> io::Result<TempDir> {
        let game = self.game_checksum.map_or("unknown".into(), |game| format!("{game:08X}"));
        let prefix = format!("{}{game}-", folder_prefix(self.checksum));
        tempfile::Builder::new().prefix(&prefix).tempdir()
    }
}
