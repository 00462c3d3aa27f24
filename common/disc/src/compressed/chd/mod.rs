//! MAME's CHD. That of a CD holds frames of 2,448 bytes, and that of a DVD plain sectors.

mod checks;

use super::{Blocks, damaged};
use chd::header::CodecType;
use chd::map::{CompressionTypeV5, MapEntry};
use checks::{check_hunk, check_start, require};
use std::io::{self, BufReader, Read, Seek};
use std::vec::Vec;

pub struct Chd<F: Read + Seek> {
    file: chd::Chd<BufReader<F>>,
    /// Room for a block before it is unpacked.
    packed: Vec<u8>,
}

impl<F: Read + Seek> Chd<F> {
    pub fn open(mut file: F) -> io::Result<Self> {
        check_start(&mut file)?;
        let file = chd::Chd::open(BufReader::new(file), None).map_err(explain)?;
        Ok(Self { file, packed: Vec::new() })
    }

    /// The hunk that holds the data of hunk `number`, and which of the file's codecs packed it.
    fn original(&self, mut number: u32) -> io::Result<(u32, Option<CodecType>)> {
        while let Some(MapEntry::V5Compressed(entry)) = self.file.map().get_entry(number as usize) {
            let kind = entry.hunk_type().map_err(explain)?;
            if !matches!(kind, CompressionTypeV5::CompressionSelf) {
                let codec = self.file.header().codecs().get(kind as usize).copied().flatten();
                return Ok((number, codec));
            }
            // A copy names an earlier hunk. Any other could lead round in a circle.
            require(entry.block_offset() < number.into())?;
            number = entry.block_offset() as u32;
        }
        Ok((number, None))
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
        let (number, codec) = self.original(index.try_into().or(Err(damaged()))?)?;
        let mut hunk = self.file.hunk(number).map_err(explain)?;
        if let Some(codec) = codec {
            hunk.read_raw_in(&mut self.packed).map_err(explain)?;
            check_hunk(codec, &self.packed, block.len())?;
        }
        let length = hunk.read_hunk_in(&mut self.packed, &mut block).map_err(explain)?;
        block.truncate(length);
        Ok(block)
    }
}

fn explain(error: chd::Error) -> io::Error {
    match error {
        chd::Error::RequiresParent => {
            io::Error::other("it holds only its differences from another CHD; give a whole one")
        }
        chd::Error::UnsupportedFormat | chd::Error::UnsupportedVersion => unsupported(),
        _ => damaged(),
    }
}

fn unsupported() -> io::Error {
    io::Error::other("it is a kind of CHD that cannot be read; unpack it to an ISO")
}
