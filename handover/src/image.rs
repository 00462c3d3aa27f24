//! What the console's memory holds once the engine is installed.

use crate::Launch;
use alloc::{borrow::Cow, vec, vec::Vec};
use bytemuck::{Pod, Zeroable, cast_slice};
use core::mem::offset_of;
use ps2cheat_abi::map::{CORE, PAGE, PLAN, SETUP, STUBS};
use ps2cheat_abi::resident::{MAGIC, Page, Segment, Setup, Sighting, checksum};

/// The resident engine as it was linked.
#[derive(Clone, Copy)]
pub struct ResidentCode<'a> {
    /// Its part in user memory.
    pub stubs: &'a [u8],
    /// Its part in kernel memory.
    pub core: &'a [u8],
}

/// Words, and where they go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    /// The address of the first.
    pub address: u32,
    /// The words.
    pub words: Cow<'a, [u32]>,
}

impl Launch {
    /// Where in memory the launched program's argument vector will be.
    pub const ARGV: u32 = PAGE + offset_of!(Page, path) as u32;

    /// Everything to write in order to install the engine. `originals` are the kernel's handlers that
    /// its hooks pass calls on to. `None` if the program's path is too long for the kernel.
    ///
    /// The image points at the program's bytes inside `self`, which must stay until it has started.
    pub fn memory_image(&self, code: ResidentCode, originals: [u32; 3]) -> Option<Vec<Block<'_>>> {
        let mut core = words_of_code(code.core);
        let page = self.page(&core, originals)?;
        // The core's variables start as zeros.
        core.resize((SETUP - CORE) as usize / 4, 0);
        let mut blocks = vec![
            Block { address: PAGE, words: words_of(&page) },
            Block { address: STUBS, words: words_of_code(code.stubs).into() },
            Block { address: CORE, words: core.into() },
            Block { address: SETUP, words: words_of(&self.setup()) },
        ];

        let sightings = vec![0; self.signatures.len() * size_of::<Sighting>() / 4];
        let parts = self.checked_parts().map(Cow::Borrowed).into_iter().chain([sightings.into()]);
        let mut address = PLAN;
        for words in parts {
            let next = address + 4 * words.len() as u32;
            blocks.push(Block { address, words });
            address = next;
        }
        Some(blocks)
    }

    /// What lies at [`PLAN`], end to end, and is covered by its checksum.
    fn checked_parts(&self) -> [&[u32]; 3] {
        [self.plan.operations(), self.plan.journal().as_flattened(), cast_slice(&self.signatures)]
    }

    fn page(&self, core: &[u32], originals: [u32; 3]) -> Option<Page> {
        let mut page = Page {
            magic: MAGIC,
            originals,
            core_end: CORE + 4 * core.len() as u32,
            core_checksum: checksum(core),
            entry: self.executable.layout.entry,
            argv: Self::ARGV,
            ..Page::zeroed()
        };
        let path = self.executable.path.as_bytes();
        // The last byte stays zero, and ends the path.
        let [room @ .., _] = &mut page.path;
        room.get_mut(..path.len())?.copy_from_slice(path);
        Some(page)
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup {
            rules: self.rules,
            operation_words: self.plan.operations().len() as u32,
            journal_records: self.plan.journal().len() as u32,
            signature_count: self.signatures.len() as u32,
            plan_checksum: checksum(self.checked_parts().into_iter().flatten()),
            staged: self.executable.bytes.as_ptr() as u32,
            ..Setup::zeroed()
        };
        for (slot, segment) in setup.segments.iter_mut().zip(&self.executable.layout.segments) {
            *slot = Segment { address: segment.address, length: segment.length };
        }
        setup
    }
}

fn words_of<T: Pod>(structure: &T) -> Cow<'static, [u32]> {
    cast_slice(core::slice::from_ref(structure)).to_vec().into()
}

fn words_of_code(code: &[u8]) -> Vec<u32> {
    let (words, _) = code.as_chunks();
    words.iter().map(|&word| u32::from_le_bytes(word)).collect()
}
