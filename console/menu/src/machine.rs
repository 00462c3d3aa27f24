//! What the menu asks of the console.

use thiserror::Error;

/// What is in the disc drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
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

/// Why a file cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ReadError {
    #[error("it was not found")]
    NotFound,
    #[error("the device reported error {0}")]
    Device(i32),
    #[error("the console's I/O processor does not answer")]
    Silent,
}

/// The console's drives.
pub trait Machine {
    /// Looks at the disc drive, without waiting.
    fn drive(&mut self) -> Result<Drive, ReadError>;

    /// Reads from `offset` in the file `path`, and returns how much of `buffer` was filled.
    fn read(&mut self, path: &str, offset: u32, buffer: &mut [u8]) -> Result<usize, ReadError>;
}
