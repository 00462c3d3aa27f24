//! CSO and ZSO: a header, the place of each block, and the blocks, in Deflate or LZ4.

use super::{Blocks, damaged, read};
use std::io::{self, Read, Seek, SeekFrom};
use std::{vec, vec::Vec};

const HEADER_SIZE: u64 = 24;
/// The bit of an index entry that is not part of the block's place.
const FLAG: u32 = 1 << 31;
/// No tool aligns blocks to more than a sector.
const ALIGNMENT_SHIFT_LIMIT: u8 = 11;

#[derive(Clone, Copy)]
enum CsoFlavour {
    Cso,
    /// Version 2 of CSO, which mixes both kinds of block.
    LaterCso,
    Zso,
}

pub struct Cso<F> {
    file: F,
    format: CsoFlavour,
    size: u64,
    block_size: u32,
    /// A place in the index is in units of 2 to this power.
    alignment_shift: u8,
}

impl<F: Read + Seek> Cso<F> {
    pub fn open(mut file: F) -> io::Result<Self> {
        let magic: [u8; 4] = read(&mut file)?;
        // Tools disagree about this field, which is meant to be the header's size.
        let _: [u8; 4] = read(&mut file)?;
        let size = u64::from_le_bytes(read(&mut file)?);
        let block_size = u32::from_le_bytes(read(&mut file)?);
        let [version, alignment_shift] = read(&mut file)?;
        let format = match (&magic, version) {
            _ if alignment_shift > ALIGNMENT_SHIFT_LIMIT => return Err(damaged()),
            (b"ZISO", _) => CsoFlavour::Zso,
            (_, 2) => CsoFlavour::LaterCso,
            _ => CsoFlavour::Cso,
        };
        Ok(Self { file, format, size, block_size, alignment_shift })
    }

    fn place(&self, entry: u32) -> u64 {
        u64::from(entry & !FLAG) << self.alignment_shift
    }

    /// An LZ4 block does not mark its end, and up to a unit of padding follows it.
    fn unpack_lz4(&self, packed: &[u8], length: usize) -> Option<Vec<u8>> {
        let mut block = vec![0; self.block_size as usize];
        for end in (0..=packed.len()).rev().take(1 << self.alignment_shift) {
            let unpacked = lz4_flex::block::decompress_into(&packed[..end], &mut block);
            if unpacked.is_ok_and(|count| count >= length) {
                return Some(block);
            }
        }
        None
    }
}

impl<F: Read + Seek> Blocks for Cso<F> {
    fn size(&self) -> u64 {
        self.size
    }

    fn block_size(&self) -> u32 {
        self.block_size
    }

    fn unpack(&mut self, index: u64) -> io::Result<Vec<u8>> {
        let block_size = u64::from(self.block_size);
        let length = block_size.min(self.size - index * block_size) as usize;
        self.file.seek(SeekFrom::Start(HEADER_SIZE + 4 * index))?;
        let entry = u32::from_le_bytes(read(&mut self.file)?);
        let next_entry = u32::from_le_bytes(read(&mut self.file)?);
        let stored = self.place(next_entry).saturating_sub(self.place(entry));
        // Some tools round the place of the last block's end down.
        let is_last = (index + 1) * block_size >= self.size;
        let most = 2 * block_size + (1 << self.alignment_shift);
        let wanted = if is_last { most } else { stored.min(most) };
        self.file.seek(SeekFrom::Start(self.place(entry)))?;
        let mut packed = Vec::new();
        self.file.by_ref().take(wanted).read_to_end(&mut packed)?;

        let block = match (self.format, entry & FLAG != 0) {
            (CsoFlavour::LaterCso, _) if stored >= block_size => Some(packed),
            (CsoFlavour::Cso | CsoFlavour::Zso, true) => Some(packed),
            (CsoFlavour::Zso, false) | (CsoFlavour::LaterCso, true) => {
                self.unpack_lz4(&packed, length)
            }
            (CsoFlavour::Cso | CsoFlavour::LaterCso, false) => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, block_size as usize)
                    .ok()
            }
        };
        block.ok_or_else(damaged)
    }
}
