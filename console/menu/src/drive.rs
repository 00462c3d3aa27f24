//! Finding the program that a disc boots.

use crate::{DriveState, FileError, Machine};
use alloc::string::String;
use ps2cheat_disc::NoBootPath;
use thiserror::Error;

#[derive(Debug, Error)]
pub enum DriveError {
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
fn boot_path(machine: &mut dyn Machine) -> Result<String, DriveError> {
    match machine.drive()? {
        DriveState::Empty => return Err(DriveError::Missing),
        DriveState::Busy => return Err(DriveError::Busy),
        DriveState::Ps1 => return Err(DriveError::Ps1),
        DriveState::Other => return Err(DriveError::NotAGame),
        DriveState::Ps2 => {}
    }
    let mut bytes = [0; 1024];
    let length = match machine.read("cdrom0:\\SYSTEM.CNF;1", 0, &mut bytes) {
        Err(FileError::NotFound) => return Err(DriveError::NotAGame),
        result => result?,
    };
    ps2cheat_disc::boot_path(&bytes[..length]).map_err(|error| match error {
        NoBootPath::Ps1 => DriveError::Ps1,
        NoBootPath::Missing => DriveError::NotAGame,
    })
}

/// Waits for a disc to spin up, a frame at a time.
#[derive(Default)]
pub struct SpinUp {
    frames: u32,
}

impl SpinUp {
    const PATIENCE: u32 = 20 * 60;
    /// A drive that is asked more often while it settles can lock up.
    const FRAMES_BETWEEN: u32 = 60;

    /// The boot path or the reason that there is none, once that is known.
    pub fn poll(&mut self, machine: &mut dyn Machine) -> Option<Result<String, DriveError>> {
        let is_due = self.frames.is_multiple_of(Self::FRAMES_BETWEEN);
        self.frames += 1;
        if !is_due {
            return None;
        }
        match boot_path(machine) {
            Err(DriveError::Busy) if self.frames < Self::PATIENCE => None,
            result => Some(result),
        }
    }
}
