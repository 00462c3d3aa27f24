//! Reading a program, ready to be moved into place.

use alloc::{string::String, vec::Vec};
use ps2cheat_abi::map::WRITABLE;
use ps2cheat_abi::resident::SEGMENT_LIMIT;
use ps2cheat_disc::{ElfError, ElfSegment, Layout, ReadAt, physical};
use thiserror::Error;

/// Why a program cannot be started. `E` is why its file could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ExecutableError<E> {
    #[error("{0}")]
    Elf(ElfError<E>),
    #[error("it wants memory that no program may have")]
    Misplaced,
    #[error("there is not enough memory to load it beside these cheat lists")]
    TooLarge,
}

impl<E> From<ElfError<E>> for ExecutableError<E> {
    fn from(error: ElfError<E>) -> Self {
        Self::Elf(error)
    }
}

/// A program's loadable contents. Its segments ascend, lie apart and are within user RAM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Executable {
    /// The file it came from, which is also its first argument.
    pub path: String,
    /// Its offsets are in `bytes`.
    pub(crate) layout: Layout,
    /// The segments, end to end.
    pub(crate) bytes: Vec<u8>,
}

impl Executable {
    /// Reads the program in `file`, which the console knows as `path`.
    pub fn load<F: ReadAt>(file: &mut F, path: &str) -> Result<Self, ExecutableError<F::Error>> {
        let mut layout = Layout::read(file)?;
        layout.segments.sort_unstable_by_key(|segment| segment.address);
        if !fits_memory(&layout) {
            return Err(ExecutableError::Misplaced);
        }

        let total = layout.segments.iter().map(|segment| segment.length as usize).sum();
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(total).or(Err(ExecutableError::TooLarge))?;
        for segment in &mut layout.segments {
            let start = bytes.len();
            bytes.resize(start + segment.length as usize, 0);
            let count = file.read_at(segment.offset.into(), &mut bytes[start..]);
            if count.map_err(ElfError::Read)? < segment.length as usize {
                return Err(ElfError::CutShort.into());
            }
            segment.offset = start as u32;
        }
        if layout.offset_of(physical(layout.entry)).is_none() {
            return Err(ElfError::NotAProgram.into());
        }
        Ok(Self { path: path.into(), layout, bytes })
    }

    /// A program of one segment, which is already in memory.
    pub fn of_image(path: &str, address: u32, entry: u32, bytes: Vec<u8>) -> Self {
        let segment = ElfSegment { address, offset: 0, length: bytes.len() as u32 };
        Self { path: path.into(), layout: Layout { entry, segments: [segment].into() }, bytes }
    }

    /// The word that the program has at `address` once it is loaded.
    pub fn word_at(&self, address: u32) -> Option<u32> {
        self.layout.word_at(&self.bytes, address)
    }
}

/// Whether the segments, which are in order, are few enough, lie apart and stay within user RAM.
fn fits_memory(layout: &Layout) -> bool {
    let mut free = WRITABLE;
    for segment in &layout.segments {
        if !free.contains(&segment.address) || segment.length > free.end - segment.address {
            return false;
        }
        free.start = segment.address + segment.length;
    }
    layout.segments.len() <= SEGMENT_LIMIT
}
