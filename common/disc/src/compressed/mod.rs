//! Compressed images, which are read a block at a time: CHD, CSO, ZSO and gzip.

mod chd;
mod cso;
mod gzip;

use crate::ReadAt;
use std::io::{self, Read, Seek};
use std::{boxed::Box, vec::Vec};

/// No tool makes larger blocks, and a forged size must not cost memory.
const BLOCK_SIZE_LIMIT: u32 = 1 << 20;

/// One format's way to a block.
trait Blocks {
    /// Bytes in the whole image. It may turn out smaller as blocks are unpacked.
    fn size(&self) -> u64;

    /// Bytes in each block.
    fn block_size(&self) -> u32;

    /// Unpacks the block `index`, which is in the image. The last one may be short.
    fn unpack(&mut self, index: u64) -> io::Result<Vec<u8>>;
}

/// The plain image in a compressed one.
pub struct UnpackedImage<'a> {
    blocks: Box<dyn Blocks + 'a>,
    /// The block that was unpacked last, after its index.
    latest: (Option<u64>, Vec<u8>),
}

impl<'a> UnpackedImage<'a> {
    /// Opens `file`, unless it is in none of the formats.
    pub fn open(mut file: impl Read + Seek + 'a) -> io::Result<Option<Self>> {
        let mut magic = Vec::new();
        file.by_ref().take(4).read_to_end(&mut magic)?;
        file.rewind()?;
        let blocks: Box<dyn Blocks> = match magic.as_slice() {
            b"MCom" => Box::new(chd::Chd::open(file)?),
            b"CISO" | b"ZISO" => Box::new(cso::Cso::open(file)?),
            [0x1F, 0x8B, ..] => Box::new(gzip::Gzip::open(file)),
            _ => return Ok(None),
        };
        if !(1..=BLOCK_SIZE_LIMIT).contains(&blocks.block_size()) {
            return Err(damaged());
        }
        Ok(Some(Self { blocks, latest: (None, Vec::new()) }))
    }

    fn load(&mut self, index: u64) -> io::Result<()> {
        if self.latest.0 != Some(index) {
            self.latest = (Some(index), self.blocks.unpack(index)?);
        }
        Ok(())
    }
}

impl ReadAt for UnpackedImage<'_> {
    type Error = io::Error;

    fn size(&mut self) -> io::Result<u64> {
        Ok(self.blocks.size())
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let block_size = u64::from(self.blocks.block_size());
        let mut done = 0;
        while done < buffer.len() && offset + (done as u64) < self.blocks.size() {
            let position = offset + done as u64;
            self.load(position / block_size)?;
            let skipped = position % block_size;
            let left = self.blocks.size().saturating_sub(position).min(block_size - skipped);
            let length = (buffer.len() - done).min(left as usize);
            let piece = self.latest.1.get(skipped as usize..).unwrap_or_default().get(..length);
            buffer[done..done + length].copy_from_slice(piece.ok_or_else(damaged)?);
            done += length;
        }
        Ok(done)
    }
}

fn read<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    match file.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(damaged()),
        result => result.map(|()| bytes),
    }
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the compressed image is damaged or cut off")
}
