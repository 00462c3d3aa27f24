//! Reading a program, ready to be moved into place.

use crate::{FileError, Machine};
use alloc::{string::String, vec, vec::Vec};
use goblin::elf32::header::{EI_CLASS, ELFCLASS32, ELFMAG, EM_MIPS, Header};
use goblin::elf32::program_header::{PT_LOAD, ProgramHeader};
use ps2cheat_abi::resident::Segment;
use ps2cheat_engine::WRITABLE;
use thiserror::Error;

/// Why a program cannot be started.
#[derive(Debug, Error)]
pub enum LoadError {
    #[error(transparent)]
    Read(#[from] FileError),
    #[error("it is not a PS2 program")]
    NotAProgram,
    #[error("the file is cut short")]
    Truncated,
    #[error("it wants memory that no program may have")]
    Misplaced,
    #[error("there is not enough memory to load it beside these cheat lists")]
    TooLarge,
}

/// A program's loadable contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Executable {
    /// The file it came from, which is also its first argument.
    pub path: String,
    /// Its first instruction.
    pub entry: u32,
    /// Its segments: ascending, apart, and within user RAM.
    pub segments: heapless::Vec<Segment, 16>,
    /// Their bytes, end to end.
    pub bytes: Vec<u8>,
}

/// A program's entry point, and the parts of its file that are loaded, by address.
pub fn layout(
    machine: &mut dyn Machine,
    path: &str,
) -> Result<(u32, Vec<ProgramHeader>), LoadError> {
    let mut bytes = [0; size_of::<Header>()];
    let whole = machine.read(path, 0, &mut bytes)? == bytes.len();
    let header: Header = copied(&bytes);
    let is_ps2 = header.e_ident[EI_CLASS] == ELFCLASS32 && header.e_machine == EM_MIPS;
    if !header.e_ident.starts_with(ELFMAG) || !is_ps2 || !whole {
        return Err(LoadError::NotAProgram);
    }
    let mut table = vec![0; usize::from(header.e_phnum) * size_of::<ProgramHeader>()];
    read_exactly(machine, path, header.e_phoff, &mut table)?;
    let mut parts: Vec<ProgramHeader> =
        table.chunks(size_of::<ProgramHeader>()).map(copied).collect();
    parts.retain(|part| part.p_type == PT_LOAD && part.p_filesz != 0);
    parts.iter_mut().for_each(|part| part.p_vaddr = physical(part.p_vaddr));
    parts.sort_unstable_by_key(|part| part.p_vaddr);
    Ok((header.e_entry, parts))
}

fn read_exactly(
    machine: &mut dyn Machine,
    path: &str,
    offset: u32,
    buffer: &mut [u8],
) -> Result<(), LoadError> {
    let count = machine.read(path, offset, buffer)?;
    if count == buffer.len() { Ok(()) } else { Err(LoadError::Truncated) }
}

impl Executable {
    pub(crate) fn load(machine: &mut dyn Machine, path: &str) -> Result<Self, LoadError> {
        let (entry, parts) = layout(machine, path)?;
        let mut program =
            Self { path: path.into(), entry, segments: <_>::default(), bytes: vec![] };
        let mut free = WRITABLE;
        for part in &parts {
            let segment = Segment { address: part.p_vaddr, length: part.p_filesz };
            if !free.contains(&segment.address) || segment.length > free.end - segment.address {
                return Err(LoadError::Misplaced);
            }
            free.start = segment.address + segment.length;
            program.segments.push(segment).or(Err(LoadError::Misplaced))?;
        }
        let total = parts.iter().map(|part| part.p_filesz as usize).sum();
        program.bytes.try_reserve_exact(total).or(Err(LoadError::TooLarge))?;
        for part in &parts {
            let start = program.bytes.len();
            program.bytes.resize(start + part.p_filesz as usize, 0);
            read_exactly(machine, path, part.p_offset, &mut program.bytes[start..])?;
        }
        program.word_at(physical(program.entry)).ok_or(LoadError::NotAProgram)?;
        Ok(program)
    }

    /// The word that the program has at `address` once it is loaded.
    pub fn word_at(&self, address: u32) -> Option<u32> {
        let mut rest = &self.bytes[..];
        self.segments.iter().find_map(|segment| {
            let bytes = rest.split_off(..segment.length as usize)?;
            let word =
                bytes.get(address.checked_sub(segment.address)? as usize..)?.first_chunk()?;
            Some(u32::from_le_bytes(*word))
        })
    }
}

fn physical(address: u32) -> u32 {
    address & 0x0FFF_FFFF
}

fn copied<T: plain::Plain + Default>(bytes: &[u8]) -> T {
    let mut value = T::default();
    value.copy_from_bytes(bytes).expect("the caller read a whole structure");
    value
}
