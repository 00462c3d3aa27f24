//! Files that are read a piece at a time.

use core::convert::Infallible;

/// A file that may be too large to hold in memory: on a drive, on a PC's disk or in a browser.
pub trait ReadAt {
    /// Why it cannot be read.
    type Error;

    /// Its length in bytes.
    fn size(&mut self) -> Result<u64, Self::Error>;

    /// Reads from `offset`, and returns how much of `buffer` was filled. That is all of it, unless the
    /// file ends first.
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Self::Error>;
}

impl ReadAt for &[u8] {
    type Error = Infallible;

    fn size(&mut self) -> Result<u64, Infallible> {
        Ok(self.len() as u64)
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let rest = &self[offset.min(self.len() as u64) as usize..];
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        Ok(count)
    }
}
