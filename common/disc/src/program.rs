//! A game's program, held whole.

use crate::{Checksum, ElfError, Layout, physical};
use alloc::vec::Vec;
use core::convert::Infallible;
use ps2cheat_engine::{Hook, WRITABLE};

/// Games have a handful. A forged file could list the same bytes thousands of times.
const SEGMENTS_SEARCHED: usize = 64;

/// The program that a disc boots.
pub struct GameProgram {
    file: Vec<u8>,
    layout: Layout,
    checksum: Checksum,
}

impl GameProgram {
    /// Reads the headers of `file`.
    pub fn parse(file: Vec<u8>) -> Result<Self, ElfError<Infallible>> {
        let layout = Layout::read(&mut file.as_slice())?;
        Ok(Self { checksum: Checksum::of(&file), file, layout })
    }

    /// PCSX2's checksum of it.
    pub fn checksum(&self) -> u32 {
        self.checksum.0
    }

    /// The file's length in bytes.
    pub fn size(&self) -> usize {
        self.file.len()
    }

    /// Where it is loaded.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The word that loading the program puts at `address`.
    pub fn word_at(&self, address: u32) -> Option<u32> {
        self.layout.word_at(&self.file, address)
    }

    /// The usual master code: the call inside the SDK's `sceSifSendCmd`, which games make in every
    /// frame. It closely follows two moves of arguments.
    pub fn usual_hook(&self) -> Option<Hook> {
        const MOVES: [u32; 2] = [0x0060_402D, 0x0160_482D];
        const JAL_TOP_BYTE: u32 = 0x0C;
        let moves = self.find(MOVES.map(u32::to_le_bytes).as_flattened())?;
        for address in (2..6).map(|words_on| moves + 4 * words_on) {
            if let Some(word) = self.word_at(address)
                && word >> 24 == JAL_TOP_BYTE
                && WRITABLE.contains(&address)
            {
                return Some(Hook::Checked { address, word });
            }
        }
        None
    }

    /// The first word-aligned address at which the program has `wanted`.
    fn find(&self, wanted: &[u8]) -> Option<u32> {
        self.layout.segments.iter().take(SEGMENTS_SEARCHED).find_map(|segment| {
            let rest = self.file.get(segment.offset as usize..)?;
            let bytes = &rest[..rest.len().min(segment.length as usize)];
            let index = bytes.windows(wanted.len()).step_by(4).position(|found| found == wanted)?;
            Some(physical(segment.address + 4 * index as u32))
        })
    }
}
