//! Images that are compressed in blocks, so that any part can be read by itself: CHD, CSO and ZSO.

mod chd;
mod cso;

use crate::ReadAt;
use std::io::{self, Read, Seek};
use std::{boxed::Box, vec::Vec};

/// No tool makes larger blocks, and a forged size must not cost memory.
const BLOCK_SIZE_LIMIT: u32 = 1 << 20;

/// One format's way to a block.
trait Blocks {
    /// Bytes in the whole image.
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
    latest: Option<(u64, Vec<u8>)>,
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
            _ => return Ok(None),
        };
        if !(1..=BLOCK_SIZE_LIMIT).contains(&blocks.block_size()) {
            return Err(damaged());
        }
        Ok(Some(Self { blocks, latest: None }))
    }

    fn block(&mut self, index: u64) -> io::Result<&[u8]> {
        let block = match self.latest.take() {
            Some((latest, block)) if latest == index => block,
            _ => self.blocks.unpack(index)?,
        };
        Ok(&self.latest.insert((index, block)).1)
    }
}

impl ReadAt for UnpackedImage<'_> {
    type Error = io::Error;

    fn size(&mut self) -> io::Result<u64> {
        Ok(self.blocks.size())
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let block_size = u64::from(self.blocks.block_size());
        let count = self.blocks.size().saturating_sub(offset).min(buffer.len() as u64) as usize;
        let mut done = 0;
        while done < count {
            let position = offset + done as u64;
            let skipped = (position % block_size) as usize;
            let length = (count - done).min(block_size as usize - skipped);
            let block = self.block(position / block_size)?;
            let piece = block.get(skipped..skipped + length).ok_or_else(damaged)?;
            buffer[done..done + length].copy_from_slice(piece);
            done += length;
        }
        Ok(count)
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
