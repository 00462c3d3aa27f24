//! What the console's memory holds once the engine is installed.

use crate::{Armed, Launch};
use alloc::{string::String, vec, vec::Vec};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use core::iter::once;
use core::mem::offset_of;
use ps2cheat_abi::map::{ANCHOR, CORE, CORE_VARIABLES, HOLE_END, HOOKS, LOW_MEMORY};
use ps2cheat_abi::map::{OVERLAY, OVERLAY_VARIABLES, PLAN_END};
use ps2cheat_abi::map::{PAGE, SETUP, STUBS, STUBS_COPY};
use ps2cheat_abi::resident::{Anchor, GameHeader, MAGIC, Page, Segment, Setup, checksum};

/// The resident engine as it was linked.
#[derive(Clone, Copy, Default)]
pub struct ResidentCode<'a> {
    /// Its part in user memory.
    pub stubs: &'a [u8],
    /// Its part in kernel memory.
    pub core: &'a [u8],
    /// What the kernel calls.
    pub hooks: &'a [u8],
    /// The in-game menu's program.
    pub overlay: &'a [u8],
}

/// What the engine has to know of the kernel.
#[derive(Clone, Copy, Default)]
pub struct Kernel {
    /// The address of its table of system calls; zero if it keeps none, as Play!'s does not.
    pub table: u32,
    /// The handlers that the hooks pass calls on to.
    pub originals: [u32; 3],
}

/// Words, and where they go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedWords {
    /// The address of the first.
    pub address: u32,
    /// The words.
    pub words: Vec<u32>,
}

impl Launch {
    /// Where in memory the launched program's path will be.
    pub const ARGV: u32 = PAGE + offset_of!(Page, argument_text) as u32;

    /// Everything to write in order to install the engine. The first two blocks stop an earlier one.
    ///
    /// The image points at the program's bytes inside `self`, which must stay until it has started.
    pub fn memory_image(&self, code: ResidentCode, kernel: Kernel) -> Vec<PlacedWords> {
        let stubs = words_of_code(code.stubs, kernel);
        let mut core = words_of_code(code.core, kernel);
        core.resize((STUBS_COPY - CORE) as usize / 4, 0);
        core.extend(&stubs);
        core.resize((HOOKS - CORE) as usize / 4, 0);
        let anchor = Anchor {
            magic: MAGIC,
            originals: kernel.originals,
            core_checksum: checksum(&core),
            ..Anchor::zeroed()
        };
        let variables = vec![0; (SETUP - CORE_VARIABLES) as usize / 4];
        let mut setup = self.setup(kernel);
        let [plans, catalogues] = self.plans_and_catalogues(kernel);
        let overlay = overlay_block(catalogues, code, &mut setup);
        let mut blocks = vec![
            PlacedWords { address: ANCHOR, words: words_of(&anchor) },
            PlacedWords { address: PAGE, words: words_of(&self.page()) },
            PlacedWords { address: STUBS, words: stubs },
            PlacedWords { address: CORE, words: core },
            PlacedWords { address: HOOKS, words: words_of_code(code.hooks, kernel) },
            PlacedWords { address: CORE_VARIABLES, words: variables },
            PlacedWords { address: SETUP, words: words_of(&setup) },
            PlacedWords { address: self.room.start, words: plans },
        ];
        blocks.extend(overlay);
        blocks
    }

    /// The first game's catalogue is the last, next to the overlay.
    fn plans_and_catalogues(&self, kernel: Kernel) -> [Vec<u32>; 2] {
        let mut plans = Vec::new();
        let mut catalogues = Vec::new();
        for (game, menu) in self.games().zip(self.menus()) {
            match menu {
                // Without a table of system calls the engine does not see the pad.
                Some(Ok(contents)) if kernel.table != 0 => {
                    let [plan, catalogue] = game.words_with_menu(&contents, catalogues.len());
                    plans.extend(plan);
                    catalogues.splice(..0, catalogue);
                }
                _ => plans.extend(game.words()),
            }
        }
        [plans, catalogues]
    }

    fn page(&self) -> Page {
        let mut page = Page { magic: MAGIC, entry: self.executable.layout.entry, ..Page::zeroed() };
        let mut offset = 0;
        for argument in once(&self.executable.path).chain(&self.arguments).map(String::as_bytes) {
            page.argument_vector[page.argument_count as usize] = Self::ARGV + offset as u32;
            page.argument_count += 1;
            page.argument_text[offset..][..argument.len()].copy_from_slice(argument);
            offset += argument.len() + 1;
        }
        page
    }

    fn setup(&self, kernel: Kernel) -> Setup {
        let is_loader = self.rules.loader_end != 0;
        let mut setup = Setup {
            games_start: self.room.start,
            games_end: self.room.start + self.bytes(),
            game: self.room.start,
            table: kernel.table,
            staged: self.executable.bytes.as_ptr() as u32,
            // The kernel clears low memory for a game. A loader's core may still be at work there.
            cleared_from: if is_loader { LOW_MEMORY.end } else { LOW_MEMORY.start },
            ..Setup::zeroed()
        };
        for (slot, segment) in setup.segments.iter_mut().zip(&self.executable.layout.segments) {
            *slot = Segment { address: segment.address, length: segment.length };
        }
        setup
    }
}

impl Armed {
    /// The game as it lies among the plans.
    pub fn words(&self) -> Vec<u32> {
        self.words_under(self.header())
    }

    pub(crate) fn words_under(&self, header: GameHeader) -> Vec<u32> {
        let plan = self.parts().concat();
        let mut words = words_of(&GameHeader { checksum: header.sum(&plan), ..header });
        words.extend(plan);
        // The sightings start as zeros.
        words.resize(header.bytes() as usize / 4, 0);
        words
    }
}

/// The catalogues and the overlay, if there are any of those, which `setup` is then told of.
fn overlay_block(
    catalogues: Vec<u32>,
    code: ResidentCode,
    setup: &mut Setup,
) -> Option<PlacedWords> {
    if catalogues.is_empty() {
        return None;
    }
    let mut overlay = vec![0; (PLAN_END - OVERLAY) as usize / 4];
    cast_slice_mut(&mut overlay)[..code.overlay.len()].copy_from_slice(code.overlay);
    let address = OVERLAY - 4 * catalogues.len() as u32;
    setup.overlay.catalogues = address;
    setup.overlay.checksum = checksum(&overlay[..(OVERLAY_VARIABLES - OVERLAY) as usize / 4]);
    Some(PlacedWords { address, words: [catalogues, overlay].concat() })
}

fn words_of<T: Pod>(structure: &T) -> Vec<u32> {
    cast_slice(core::slice::from_ref(structure)).to_vec()
}

fn words_of_code(code: &[u8], kernel: Kernel) -> Vec<u32> {
    let (words, _) = code.as_chunks();
    let words = words.iter().map(|&word| u32::from_le_bytes(word));
    if kernel.table == 0 { words.map(with_physical_address).collect() } else { words.collect() }
}

/// `word`, with any address of the engine's code in it moved out of the kernel's segment.
///
/// Play! crashes when code that runs in that segment stores beside a program's code. It maps the same
/// memory from address zero, in any mode.
fn with_physical_address(word: u32) -> u32 {
    const KERNEL_SEGMENT: u32 = 0x8000_0000;
    /// `lui` of the upper half that all the code's addresses have, into any register.
    const LOAD_UPPER_HALF: u32 = 0x3C00_0000 | HOLE_END >> 16;
    const REGISTER: u32 = 0x001F_0000;
    const _: () = assert!((CORE + 0x8000) >> 16 == HOLE_END >> 16);
    if (CORE..HOLE_END).contains(&word) {
        word - KERNEL_SEGMENT
    } else if word & !REGISTER == LOAD_UPPER_HALF {
        word - (KERNEL_SEGMENT >> 16)
    } else {
        word
    }
}
