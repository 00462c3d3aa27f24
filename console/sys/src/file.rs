//! Files on any device that the IOP has a driver for.

use crate::dma::Shared;
use crate::kernel::flush_data_cache;
use crate::sif::{Service, Sif};
use crate::{Error, c_string};
use bytemuck::Zeroable;
use ps2cheat_abi::iop::fileio::{CLOSE, Edges, OPEN, Open, READ, READ_ONLY, Read, SEEK, SERVICE};

const CHUNK: usize = 32 << 10;

/// Reads land here, because the caller's buffer may share cache lines with live data.
static LANDING: Shared<{ CHUNK / 4 }> = Shared::new();
static EDGES: Shared<16> = Shared::new();

/// An open file, closed when dropped.
pub struct File<'a> {
    service: Service<'a>,
    descriptor: u32,
}

impl<'a> File<'a> {
    /// Opens `path` for reading.
    pub fn open(sif: &'a Sif, path: &str) -> Result<Self, Error> {
        let service = sif.bind(SERVICE)?;
        let request = Open { flags: READ_ONLY, path: c_string(path)? };
        Ok(Self { service, descriptor: Error::check(service.call(OPEN, request)?)? })
    }

    /// Moves to `offset` bytes from the start.
    pub fn seek(&mut self, offset: u32) -> Result<(), Error> {
        Error::check(self.service.call(SEEK, [self.descriptor, offset, 0])?).map(drop)
    }

    /// Fills `buffer`, and returns how much of it the file had bytes for.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let mut total = 0;
        for chunk in buffer.chunks_mut(CHUNK) {
            let count = self.read_chunk(chunk)?;
            total += count;
            if count < chunk.len() {
                break;
            }
        }
        Ok(total)
    }

    fn read_chunk(&mut self, chunk: &mut [u8]) -> Result<usize, Error> {
        let (buffer, size) = (LANDING.address(), chunk.len() as u32);
        EDGES.write(Edges::zeroed());
        flush_data_cache();
        let request = Read { descriptor: self.descriptor, buffer, size, edges: EDGES.address() };
        let count = Error::check(self.service.call(READ, request)?)?.min(size) as usize;
        // SAFETY: the DMA is over, and the flush left none of the buffer's lines in the cache.
        chunk[..count].copy_from_slice(unsafe { core::slice::from_raw_parts(buffer as _, count) });
        let edges: Edges = EDGES.read();
        for (side, bytes) in edges.bytes.iter().enumerate() {
            let start = edges.destinations[side].wrapping_sub(buffer) as usize;
            let place = chunk.iter_mut().skip(start).take(edges.sizes[side] as usize);
            place.zip(bytes).for_each(|(slot, &byte)| *slot = byte);
        }
        Ok(count)
    }
}

impl Drop for File<'_> {
    fn drop(&mut self) {
        // A failure to close a file that was only read loses nothing.
        let _: Result<u32, _> = self.service.call(CLOSE, self.descriptor);
    }
}
