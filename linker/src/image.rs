//! Reading a linked PS2 program.

use object::read::elf::{ElfFile32, ProgramHeader};
use object::{LittleEndian as LE, Object, ObjectSection, ObjectSymbol, SectionKind};
use thiserror::Error;

/// An ELF that cannot be read.
#[derive(Debug, Error)]
#[error("not a usable PS2 ELF: {0}")]
pub struct UnreadableElf(#[from] object::Error);

/// A 32-bit little-endian ELF.
pub struct ElfImage<'a>(ElfFile32<'a, LE>);

/// Instructions, and where they are in memory and in the file.
pub(crate) struct CodeSection {
    pub address: u32,
    pub file_offset: usize,
    pub words: Vec<u32>,
}

impl CodeSection {
    /// Puts the words back into the `elf` that they are from.
    pub fn write_to(&self, elf: &mut [u8]) {
        let (slots, _) = elf[self.file_offset..].as_chunks_mut();
        for (slot, word) in slots.iter_mut().zip(&self.words) {
            *slot = word.to_le_bytes();
        }
    }
}

impl<'a> ElfImage<'a> {
    /// Parses the headers.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, UnreadableElf> {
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

    /// Each executable section.
    pub(crate) fn code(&self) -> Vec<CodeSection> {
        let mut code = Vec::new();
        for section in self.0.sections().filter(|section| section.kind() == SectionKind::Text) {
            let (words, _) = section.data().unwrap_or_default().as_chunks();
            let (file_offset, _) = section.file_range().unwrap_or_default();
            code.push(CodeSection {
                address: section.address() as u32,
                file_offset: file_offset as usize,
                words: words.iter().map(|&word| u32::from_le_bytes(word)).collect(),
            });
        }
        code
    }

    pub(crate) fn header(&self) -> &'a object::elf::FileHeader32<LE> {
        self.0.elf_header()
    }
}
