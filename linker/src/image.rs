//! Reading a linked PS2 program.

use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian as LE, Object, ObjectSection, ObjectSymbol, SectionKind};
use thiserror::Error;

/// An ELF that cannot be read.
#[derive(Debug, Error)]
#[error("not a usable PS2 ELF: {0}")]
pub struct ElfError(#[from] object::Error);

/// A 32-bit little-endian ELF.
pub struct Image<'a>(ElfFile32<'a, LE>);

impl<'a> Image<'a> {
    /// Parses the headers.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ElfError> {
        Ok(Self(ElfFile32::parse(bytes)?))
    }

    /// Where each loadable segment goes, with its contents and the zeros that follow them.
    pub fn segments(&self) -> Vec<(u32, Vec<u8>)> {
        let headers = self.0.elf_program_headers().iter();
        let loadable = headers.filter(|header| header.p_type(LE) == object::elf::PT_LOAD);
        loadable
            .map(|header| {
                let mut bytes = header.data(LE, self.0.data()).unwrap_or_default().to_vec();
                bytes.resize(header.p_memsz(LE) as usize, 0);
                (header.p_vaddr(LE), bytes)
            })
            .collect()
    }

    /// The address of a symbol.
    pub fn symbol(&self, name: &str) -> Option<u32> {
        self.0.symbol_by_name(name).map(|symbol| symbol.address() as u32)
    }

    /// Each executable section's address and instructions.
    pub(crate) fn code(&self) -> Vec<(u32, Vec<u32>)> {
        let sections = self.0.sections().filter(|section| section.kind() == SectionKind::Text);
        sections
            .map(|section| {
                let words = section.data().unwrap_or_default().as_chunks().0.iter();
                (section.address() as u32, words.map(|&word| u32::from_le_bytes(word)).collect())
            })
            .collect()
    }

    pub(crate) fn header(&self) -> &'a object::elf::FileHeader32<LE> {
        self.0.elf_header()
    }
}
