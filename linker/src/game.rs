//! Reading a game's ELF. Only its program headers are trusted, as on the console.

use goblin::container::{Container, Ctx, Endian};
use goblin::elf::header::{EI_CLASS, EI_DATA, ELFCLASS32, ELFDATA2LSB, EM_MIPS};
use goblin::elf::program_header::PT_LOAD;
use goblin::elf::{Elf, ProgramHeader};
use thiserror::Error;

/// Games have a handful. A forged file could list the same bytes thousands of times.
const SEGMENTS_SEARCHED: usize = 64;

/// Why a file is not a game's program.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum GameError {
    #[error("its program is not a readable ELF: {0}")]
    Malformed(goblin::error::Error),
    #[error("its program is an ELF for another machine")]
    NotForPs2,
}

/// The program that a disc boots.
pub struct GameProgram {
    file: Vec<u8>,
    segments: Vec<ProgramHeader>,
    checksum: u32,
}

impl GameProgram {
    /// Reads the headers of `file`.
    pub fn parse(file: Vec<u8>) -> Result<Self, GameError> {
        let header = Elf::parse_header(&file).map_err(GameError::Malformed)?;
        let machine = (header.e_ident[EI_CLASS], header.e_ident[EI_DATA], header.e_machine);
        if machine != (ELFCLASS32, ELFDATA2LSB, EM_MIPS) {
            return Err(GameError::NotForPs2);
        }
        let layout = Ctx::new(Container::Little, Endian::Little);
        let (offset, count) = (header.e_phoff as usize, header.e_phnum.into());
        let mut segments =
            ProgramHeader::parse(&file, offset, count, layout).map_err(GameError::Malformed)?;
        segments.retain(|segment| segment.p_type == PT_LOAD);
        let checksum =
            file.as_chunks().0.iter().fold(0, |sum, &word| sum ^ u32::from_le_bytes(word));
        Ok(Self { file, segments, checksum })
    }

    /// What PCSX2 calls the CRC: the XOR of the file's whole words.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The file's length in bytes.
    pub fn size(&self) -> usize {
        self.file.len()
    }

    /// The first address at which the program has `words`.
    pub fn find(&self, words: &[u32]) -> Option<u32> {
        let wanted: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        self.segments.iter().take(SEGMENTS_SEARCHED).find_map(|segment| {
            let bytes = self.file.get(segment.p_offset as usize..)?;
            let bytes = &bytes[..bytes.len().min(segment.p_filesz as usize)];
            let index = bytes.windows(wanted.len()).step_by(4).position(|found| found == wanted)?;
            Some((segment.p_vaddr as u32).wrapping_add(4 * index as u32) & 0x0FFF_FFFF)
        })
    }

    /// The word that loading the program puts at `address`.
    pub fn word_at(&self, address: u32) -> Option<u32> {
        self.segments.iter().rev().find_map(|segment| {
            let offset = u64::from(address).checked_sub(segment.p_vaddr & 0x0FFF_FFFF)?;
            let at = (offset + 4 <= segment.p_filesz).then_some(segment.p_offset + offset)?;
            Some(u32::from_le_bytes(*self.file.get(at as usize..)?.first_chunk()?))
        })
    }
}
