//! Where a program's ELF puts its bytes. Only the program headers are trusted, as on the console.

use crate::ReadAt;
use alloc::{vec, vec::Vec};
use goblin::elf32::header::{EI_CLASS, ELFCLASS32, ELFMAG, EM_MIPS, Header};
use goblin::elf32::program_header::{PT_LOAD, ProgramHeader};
use plain::Plain;
use thiserror::Error;

/// Why a file is not a program. `E` is why it could not be read at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ElfError<E> {
    #[error("{0}")]
    Read(E),
    #[error("it is not a PS2 program")]
    NotAProgram,
    #[error("the file is cut short")]
    CutShort,
}

/// A stretch of the file that is loaded into memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ElfSegment {
    /// Where it goes in RAM.
    pub address: u32,
    /// Where it is in the file.
    pub offset: u32,
    /// How many bytes it has.
    pub length: u32,
}

/// What loading a program does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Its first instruction.
    pub entry: u32,
    /// Its segments that have bytes, in the order that they are loaded.
    pub segments: Vec<ElfSegment>,
}

/// The place in RAM that an address names, through any of RAM's aliases.
pub fn physical(address: u32) -> u32 {
    address & 0x0FFF_FFFF
}

impl Layout {
    /// Reads the headers of `file`.
    pub fn read<F: ReadAt>(file: &mut F) -> Result<Self, ElfError<F::Error>> {
        let mut bytes = [0; size_of::<Header>()];
        let is_whole = file.read_at(0, &mut bytes).map_err(ElfError::Read)? == bytes.len();
        let header: Header = copied(&bytes);
        let is_for_ps2 = header.e_ident[EI_CLASS] == ELFCLASS32 && header.e_machine == EM_MIPS;
        if !is_whole || !header.e_ident.starts_with(ELFMAG) || !is_for_ps2 {
            return Err(ElfError::NotAProgram);
        }

        let mut table = vec![0; usize::from(header.e_phnum) * size_of::<ProgramHeader>()];
        if file.read_at(header.e_phoff.into(), &mut table).map_err(ElfError::Read)? < table.len() {
            return Err(ElfError::CutShort);
        }
        let mut segments = Vec::new();
        for row in table.chunks(size_of::<ProgramHeader>()) {
            let row: ProgramHeader = copied(row);
            if row.p_type == PT_LOAD && row.p_filesz != 0 {
                let address = physical(row.p_vaddr);
                segments.push(ElfSegment { address, offset: row.p_offset, length: row.p_filesz });
            }
        }
        Ok(Self { entry: header.e_entry, segments })
    }

    /// Where in the file the word is that loading puts at `address`.
    pub fn offset_of(&self, address: u32) -> Option<u32> {
        self.segments.iter().rev().find_map(|segment| {
            let distance = address.checked_sub(segment.address)?;
            if distance > segment.length.checked_sub(4)? {
                return None;
            }
            segment.offset.checked_add(distance)
        })
    }

    /// The word that loading `file`, which has this layout, puts at `address`.
    pub fn word_at(&self, file: &[u8], address: u32) -> Option<u32> {
        let bytes = file.get(self.offset_of(address)? as usize..)?.first_chunk()?;
        Some(u32::from_le_bytes(*bytes))
    }
}

fn copied<T: Plain + Default>(bytes: &[u8]) -> T {
    let mut value = T::default();
    value.copy_from_bytes(bytes).expect("the caller read a whole structure");
    value
}
