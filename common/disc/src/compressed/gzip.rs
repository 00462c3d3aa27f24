//! An image that is compressed as a whole. It can only be read from its start, and does not say how large it is.

use super::{Blocks, damaged};
use flate2::read::MultiGzDecoder;
use std::io::{self, Read, Seek};
use std::vec::Vec;

const BLOCK_SIZE: u32 = 64 << 10;
/// More than a dual-layer DVD holds.
const SIZE_LIMIT: u64 = 9 << 30;

pub struct Gzip<F> {
    /// `None` after a failure to go back to the start.
    stream: Option<MultiGzDecoder<F>>,
    /// The block that the stream gives next.
    next: u64,
    /// [`SIZE_LIMIT`] until the end has been seen.
    size: u64,
}

impl<F: Read + Seek> Gzip<F> {
    pub fn open(file: F) -> Self {
        Self { stream: Some(MultiGzDecoder::new(file)), next: 0, size: SIZE_LIMIT }
    }
}

impl<F: Read + Seek> Blocks for Gzip<F> {
    fn size(&self) -> u64 {
        self.size
    }

    fn block_size(&self) -> u32 {
        BLOCK_SIZE
    }

    fn unpack(&mut self, index: u64) -> io::Result<Vec<u8>> {
        if index < self.next {
            let mut file = self.stream.take().ok_or_else(damaged)?.into_inner();
            file.rewind()?;
            self.stream = Some(MultiGzDecoder::new(file));
            self.next = 0;
        }
        let stream = self.stream.as_mut().ok_or_else(damaged)?;
        let mut block = Vec::with_capacity(BLOCK_SIZE as usize);
        while self.next <= index {
            block.clear();
            stream.take(BLOCK_SIZE.into()).read_to_end(&mut block).map_err(|error| match error
                .kind()
            {
                io::ErrorKind::InvalidInput | io::ErrorKind::UnexpectedEof => damaged(),
                _ => error,
            })?;
            if block.len() < BLOCK_SIZE as usize {
                self.size = self.size.min(self.next * u64::from(BLOCK_SIZE) + block.len() as u64);
            }
            self.next += 1;
        }
        Ok(block)
    }
}
