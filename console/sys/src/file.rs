//! Files on any device that the IOP has a driver for.

use crate::dma::UncachedBuffer;
use crate::kernel::flush_data_cache;
use crate::sif::{Service, Sif};
use crate::{IopError, c_string};
use bytemuck::Zeroable;
use ps2cheat_abi::iop::fileio::*;

const CHUNK: usize = 32 << 10;
const SECTOR: u32 = 2048;

/// Reads land here, and writes leave from here, because the caller's buffer may share cache lines with live data.
static LANDING: UncachedBuffer<{ CHUNK / 4 }> = UncachedBuffer::new();
/// With room for the longer edges that a later FILEIO would send.
static EDGES: UncachedBuffer<48> = UncachedBuffer::new();
static ENTRY: UncachedBuffer<80> = UncachedBuffer::new();

/// An open file, closed when dropped.
pub struct File<'a> {
    service: Service<'a>,
    descriptor: u32,
    /// Where the next read starts.
    position: u32,
    /// The driver is asked only for whole pieces of this size. The ROM's is not known to read a part
    /// of a disc's sector.
    unit: u32,
}

impl<'a> File<'a> {
    /// Opens `path` for reading.
    pub fn open(sif: &'a Sif, path: &str) -> Result<Self, IopError> {
        Self::with_flags(sif, path, READ_ONLY)
    }

    /// Makes or empties `path`, for writing.
    pub fn create(sif: &'a Sif, path: &str) -> Result<Self, IopError> {
        Self::with_flags(sif, path, REPLACE)
    }

    fn with_flags(sif: &'a Sif, path: &str, flags: u32) -> Result<Self, IopError> {
        let service = sif.bind(SERVICE)?;
        let request = OpenRequest { flags, path: c_string(path)? };
        let descriptor = IopError::check(service.call(OPEN, request)?)?;
        let unit = if path.starts_with("cdrom") { SECTOR } else { 1 };
        Ok(Self { service, descriptor, position: 0, unit })
    }

    /// Moves to `offset` bytes from the start.
    pub fn seek(&mut self, offset: u32) -> Result<(), IopError> {
        self.position = offset;
        let start = offset - offset % self.unit;
        IopError::check(self.service.call(SEEK, [self.descriptor, start, FROM_START])?).map(drop)
    }

    /// Moves to the end, and returns how far that is. The ROM's way to ask can hang the IOP.
    pub fn seek_end(&mut self) -> Result<u32, IopError> {
        self.position = IopError::check(self.service.call(SEEK, [self.descriptor, 0, FROM_END])?)?;
        Ok(self.position)
    }

    /// Writes `bytes`, and closes the file, which is when a card's driver finishes writing.
    pub fn write_and_close(self, bytes: &[u8]) -> Result<(), IopError> {
        for chunk in bytes.chunks(CHUNK) {
            let buffer = LANDING.address();
            let size = chunk.len() as u32;
            // SAFETY: the chunk fits, and no DMA is under way.
            unsafe { core::ptr::copy_nonoverlapping(chunk.as_ptr(), buffer as _, chunk.len()) };
            flush_data_cache();
            let request = Write { descriptor: self.descriptor, buffer, size, ..Write::zeroed() };
            // FILEIO reports any failure as a short count.
            if IopError::check(self.service.call(WRITE, request)?)? != size {
                return Err(IopError::Refused(-error::NO_SPACE));
            }
        }
        let file = core::mem::ManuallyDrop::new(self);
        IopError::check(file.service.call(CLOSE, file.descriptor)?).map(drop)
    }

    /// Fills `buffer`, and returns how much of it the file had bytes for.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, IopError> {
        let mut total = 0;
        while total < buffer.len() {
            // Only the first chunk can start inside a sector, so the drive never has to go back.
            let length = (buffer.len() - total).min(CHUNK - (self.position % self.unit) as usize);
            let count = self.read_chunk(&mut buffer[total..][..length])?;
            total += count;
            if count < length {
                break;
            }
        }
        Ok(total)
    }

    fn read_chunk(&mut self, chunk: &mut [u8]) -> Result<usize, IopError> {
        let buffer = LANDING.address();
        let skipped = self.position % self.unit;
        if skipped != 0 {
            self.seek(self.position)?;
        }
        let wanted = skipped + chunk.len() as u32;
        let size = wanted.next_multiple_of(self.unit);
        EDGES.write(Edges::zeroed());
        flush_data_cache();
        let request =
            ReadRequest { descriptor: self.descriptor, buffer, size, edges: EDGES.address() };
        let count = IopError::check(self.service.call(READ, request)?)?.min(wanted);
        let count = count.saturating_sub(skipped) as usize;
        self.position += count as u32;
        let first = buffer + skipped;
        // SAFETY: the DMA is over, and the flush left none of the buffer's lines in the cache.
        chunk[..count].copy_from_slice(unsafe { core::slice::from_raw_parts(first as _, count) });
        let edges: Edges = EDGES.read();
        for (side, bytes) in edges.bytes.iter().enumerate() {
            let start = edges.destinations[side].wrapping_sub(first) as usize;
            let place = chunk.iter_mut().skip(start).take(edges.sizes[side] as usize);
            for (slot, &byte) in place.zip(bytes) {
                *slot = byte;
            }
        }
        Ok(count)
    }
}

impl Drop for File<'_> {
    fn drop(&mut self) {
        // A failure to close a file that was only read, or not written whole, loses nothing.
        let _: Result<u32, _> = self.service.call(CLOSE, self.descriptor);
    }
}

/// Makes a folder, unless it exists.
pub fn make_folder(sif: &Sif, path: &str) -> Result<(), IopError> {
    let service = sif.bind(SERVICE)?;
    let path = c_string::<256>(path)?;
    // MCMAN says "not found" both of a folder that exists and of a PS1 card, which can have none.
    IopError::check(service.call(MAKE_FOLDER, path)?).map(drop).or_else(|refusal| {
        let descriptor = IopError::check(service.call(OPEN_FOLDER, path)?).or(Err(refusal))?;
        service.call::<_, u32>(CLOSE_FOLDER, descriptor).map(drop)
    })
}

/// Removes a file, or a folder that is empty.
pub fn remove(sif: &Sif, path: &str) -> Result<(), IopError> {
    let service = sif.bind(SERVICE)?;
    let path = c_string::<256>(path)?;
    // After removing anything, the ROM's FILEIO goes on to make a folder of the same name.
    let as_file = IopError::check(service.call(REMOVE, path)?);
    let as_folder = IopError::check(service.call(REMOVE_FOLDER, path)?);
    as_folder.or(as_file).map(drop)
}

/// Passes each entry of a folder to `each`, until that returns false.
///
/// The ROM sends an entry without blocking interrupts, so the pad must not be reporting meanwhile.
pub fn list(
    sif: &Sif,
    path: &str,
    mut each: impl FnMut(&DirectoryRecord) -> bool,
) -> Result<(), IopError> {
    let service = sif.bind(SERVICE)?;
    let descriptor = IopError::check(service.call(OPEN_FOLDER, c_string::<256>(path)?)?)?;
    let listed = loop {
        match service.call(READ_FOLDER, [descriptor, ENTRY.address()]).and_then(IopError::check) {
            Ok(1..) if each(&ENTRY.read()) => {}
            end => break end,
        }
    };
    listed.and(service.call::<_, u32>(CLOSE_FOLDER, descriptor)).map(drop)
}
