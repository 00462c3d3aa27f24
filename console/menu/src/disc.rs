//! Finding the program that a disc boots.

use crate::handover::file_name;
use crate::{Drive, FileError, Machine};
use alloc::string::String;
use ps2cheat_blob::Serial;
use thiserror::Error;

#[derive(Debug, Error)]
pub enum DiscError {
    #[error("There is no disc in the drive. Insert the game, then try again.")]
    Missing,
    #[error("The drive cannot make out the disc. Clean it, then try again.")]
    Busy,
    #[error("This is a PS1 disc. Cheats work only in PS2 games.")]
    Ps1,
    #[error("This disc is not a PS2 game.")]
    NotAGame,
    #[error("The disc cannot be read: {0}.")]
    Unreadable(#[from] FileError),
}

/// The path that `SYSTEM.CNF` gives, such as `cdrom0:\SLUS_200.62;1`.
fn boot_path(machine: &mut dyn Machine) -> Result<String, DiscError> {
    match machine.drive()? {
        Drive::Empty => return Err(DiscError::Missing),
        Drive::Busy => return Err(DiscError::Busy),
        Drive::Ps1 => return Err(DiscError::Ps1),
        Drive::Other => return Err(DiscError::NotAGame),
        Drive::Ps2 => {}
    }
    let mut bytes = [0; 1024];
    let length = match machine.read("cdrom0:\\SYSTEM.CNF;1", 0, &mut bytes) {
        Err(FileError::NotFound) => return Err(DiscError::NotAGame),
        result => result?,
    };
    let text = String::from_utf8_lossy(&bytes[..length]);
    let setting = |name: &str| {
        let mut settings = text.split(['\r', '\n', '\0']).filter_map(|line| line.split_once('='));
        settings
            .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
            .map(|(_, value)| value.trim())
    };
    match (setting("BOOT2"), setting("BOOT")) {
        (Some(path), _) => Ok(path.into()),
        (None, Some(_)) => Err(DiscError::Ps1),
        (None, None) => Err(DiscError::NotAGame),
    }
}

/// The serial that a boot path spells, as those of retail discs do.
pub fn serial(boot_path: &str) -> Option<Serial> {
    Serial::parse(file_name(boot_path))
}

/// Waits for a disc to spin up, a frame at a time.
#[derive(Default)]
pub struct SpinUp {
    frames: u32,
}

impl SpinUp {
    const PATIENCE: u32 = 20 * 60;

    /// The boot path or the reason that there is none, once that is known.
    pub fn poll(&mut self, machine: &mut dyn Machine) -> Option<Result<String, DiscError>> {
        self.frames += 1;
        match boot_path(machine) {
            Err(DiscError::Busy) if self.frames < Self::PATIENCE => None,
            result => Some(result),
        }
    }
}
