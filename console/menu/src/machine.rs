//! What the menu asks of the console.

use alloc::{string::String, vec::Vec};
use ps2cheat_disc::ReadAt;
use thiserror::Error;

/// What is in the disc drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriveState {
    /// Nothing.
    Empty,
    /// A disc that is still spinning up.
    Busy,
    /// A PlayStation 2 disc.
    Ps2,
    /// A PlayStation disc.
    Ps1,
    /// A film, music, or a disc that the console cannot read.
    Other,
}

/// Why a file cannot be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum FileError {
    #[error("it was not found")]
    NotFound,
    #[error("there is no driver for its device")]
    NoDriver,
    #[error("there is no memory card")]
    NoCard,
    #[error("there is no USB drive")]
    NoUsbDrive,
    #[error("the memory card is not formatted")]
    Unformatted,
    #[error("the memory card is full")]
    Full,
    #[error("it is too large")]
    TooLarge,
    #[error("the device reported error {0}")]
    Device(i32),
    #[error("the console's I/O processor does not answer")]
    Silent,
}

/// Something in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// Its name.
    pub name: String,
    /// Whether it is a folder itself.
    pub is_folder: bool,
}

/// What became of the drivers that the launcher left on the I/O processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inheritance {
    /// They are in use, since they reach a USB drive or another device that the ROM's do not.
    Kept,
    /// The ROM's have replaced them, and nothing was lost.
    NotNeeded,
    /// The ROM's have replaced them, since they did not work.
    Unusable,
}

/// What is in the first controller port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadKind {
    /// Nothing that answers.
    Missing,
    /// A controller without L3 and R3.
    Digital,
    /// A controller in analog mode.
    Analog,
}

/// What sets one console, and one way of starting it, apart from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsoleFacts {
    /// The version, region, kind and date, as in `0200EC20040614`. An emulator without a ROM has none.
    pub rom_version: Option<String>,
    /// What became of the launcher's drivers.
    pub inheritance: Inheritance,
    /// The controller.
    pub pad: PadKind,
}

/// The console's drives.
pub trait Machine {
    /// Describes the console as it is now.
    fn facts(&mut self) -> ConsoleFacts;

    /// Looks at the disc drive, without waiting.
    fn drive(&mut self) -> Result<DriveState, FileError>;

    /// The length of the file `path`.
    fn size(&mut self, path: &str) -> Result<u32, FileError>;

    /// Reads from `offset` in the file `path`, and returns how much of `buffer` was filled.
    fn read(&mut self, path: &str, offset: u32, buffer: &mut [u8]) -> Result<usize, FileError>;

    /// Makes or replaces the file `path`. After a failure it may hold anything.
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError>;

    /// Makes a folder, unless it exists. [`FileError::NotFound`] means that there can be none.
    fn make_folder(&mut self, path: &str) -> Result<(), FileError>;

    /// Removes a file, or a folder that is empty.
    fn remove(&mut self, path: &str) -> Result<(), FileError>;

    /// What is in the folder `path`.
    fn list(&mut self, path: &str) -> Result<Vec<FolderEntry>, FileError>;

    /// The whole of a file that has at most `limit` bytes.
    fn read_whole(&mut self, path: &str, limit: u32) -> Result<Vec<u8>, FileError> {
        let size = self.size(path)?;
        let mut bytes = Vec::new();
        if size > limit || bytes.try_reserve_exact(size as usize).is_err() {
            return Err(FileError::TooLarge);
        }
        bytes.resize(size as usize, 0);
        let count = self.read(path, 0, &mut bytes)?;
        bytes.truncate(count);
        Ok(bytes)
    }
}

/// One file on the console's drives.
pub(crate) struct OpenFile<'a> {
    pub machine: &'a mut dyn Machine,
    pub path: &'a str,
}

impl ReadAt for OpenFile<'_> {
    type Error = FileError;

    fn size(&mut self) -> Result<u64, FileError> {
        self.machine.size(self.path).map(u64::from)
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, FileError> {
        let offset = u32::try_from(offset).or(Err(FileError::TooLarge))?;
        self.machine.read(self.path, offset, buffer)
    }
}
