//! MAME's CHD. That of a CD holds frames of 2,448 bytes, and that of a DVD plain sectors.

use super::{Blocks, damaged};
use std::io::{self, BufReader, Read, Seek};
use std::vec::Vec;

pub struct Chd<F: Read + Seek> {
    file: chd::Chd<BufReader<F>>,
    /// Room for a block before it is unpacked.
    packed: Vec<u8>,
}

impl<F: Read + Seek> Chd<F> {
    pub fn open(file: F) -> io::Result<Self> {
        let file = chd::Chd::open(BufReader::new(file), None).map_err(explain)?;
        Ok(Self { file, packed: Vec::new() })
    }
}

impl<F: Read + Seek> Blocks for Chd<F> {
    fn size(&self) -> u64 {
        self.file.header().logical_bytes()
    }

    fn block_size(&self) -> u32 {
        self.file.header().hunk_size()
    }

    fn unpack(&mut self, index: u64) -> io::Result<Vec<u8>> {
        let mut block = self.file.get_hunksized_buffer();
        let mut hunk = self.file.hunk(index.try_into().or(Err(damaged()))?).map_err(explain)?;
        hunk.read_hunk_in(&mut self.packed, &mut block).map_err(explain)?;
        Ok(block)
    }
}

fn explain(error: chd::Error) -> io::Error {
    match error {
        chd::Error::RequiresParent => {
            io::Error::other("it holds only its differences from another CHD; give a whole one")
        }
        chd::Error::UnsupportedFormat | chd::Error::UnsupportedVersion => {
            io::Error::other("it is a kind of CHD that cannot be read; unpack it to an ISO")
        }
        _ => damaged(),
    }
}
