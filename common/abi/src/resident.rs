//! How the menu hands a selection to the resident engine. [`map`](crate::map) says where each
//! part lies.

use crate::Syscall;
use crate::map::{ANCHOR, CORE, HOLE_END, HOOKS, PAGE, SETUP, STUBS};
use crate::offer::Offer;
use crate::overlay::{OverlaySetup, Registers};
use crate::pad::Buttons;
use bytemuck::{Pod, Zeroable, cast_slice};

/// The value of [`Anchor::magic`] and [`Page::magic`] while they are the engine's.
pub const MAGIC: u32 = u32::from_le_bytes(*b"PS2E");

/// The system calls that the engine watches, in the order of [`Anchor::originals`].
pub const HOOKED: [Syscall; 3] = [Syscall::SetupThread, Syscall::SetGsCrt, Syscall::SifSetDma];

/// The hook of the call at `index` in [`HOOKED`]. These addresses never change, because a loader's
/// hooks may still lead to them when a later release replaces the engine.
pub const fn hook(index: usize) -> u32 {
    HOOKS + 8 * index as u32
}

/// Whether a system call's `handler` lies where the stubs go, as those of video mode selectors do.
/// The page is then another program's.
pub const fn leads_into_page(handler: u32) -> bool {
    handler & 0x1FFF_F000 == PAGE
}

/// What the hooks need, whatever has become of the rest. The fields up to `originals` never move, as
/// for [`hook`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Anchor {
    /// [`MAGIC`].
    pub magic: u32,
    /// Where the latest program had `SetupThread` put its arguments.
    pub arguments: u32,
    /// The handlers that the hooks replaced. Zero on a kernel without a table of them.
    pub originals: [u32; 3],
    /// Where the latest program called `SetupThread`.
    pub start_up: u32,
    /// What the hooks tell the core: a [`Listening`].
    pub listening: u32,
    /// The [`checksum`] of everything from [`CORE`] to the hooks.
    pub core_checksum: u32,
}

/// Whether the core hears of a program's `SetGsCrt` and `SifSetDma`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listening {
    /// No: it is no program of a game.
    Off,
    /// It hears of the first, if it is still intact by then.
    ForFirstCall,
    /// It hears of all.
    On,
    /// It hears of each `SetGsCrt`, and has taken `SifSetDma` over.
    Tapped,
}

/// The ways into the engine from user mode.
#[derive(Clone, Copy)]
pub enum EntryPoint {
    /// The handler of both vblank interrupts. It runs passes only on a kernel without a table.
    Vblank,
    /// What the call at a master code's address is pointed at.
    CallSite,
    /// Moves the staged program into place and starts it.
    Launch,
}

impl EntryPoint {
    /// Where to jump.
    pub const fn address(self) -> u32 {
        STUBS + 8 * self as u32
    }
}

/// The `jal` that sends a master code's call to the engine.
pub const REDIRECTED_CALL: u32 = 0x0C00_0000 | EntryPoint::CallSite.address() >> 2;

/// The most arguments that the kernel hands to a program, its path included.
pub const ARGUMENT_LIMIT: usize = 15;
/// The most bytes that they may take, with a zero after each.
pub const ARGUMENT_BYTES: usize = 256;

/// What the stubs need in user mode.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Page {
    /// [`MAGIC`].
    pub magic: u32,
    /// Non-zero while a master code's call may go into the core.
    pub armed: u32,
    /// The argument of the handler of the vblank's end that counts; zero for none. That of its start
    /// differs in bit 0.
    pub generation: u32,
    /// The same while those handlers are still to be added; else zero.
    pub handler: u32,
    /// The entry point of the program to launch.
    pub entry: u32,
    /// How many arguments it gets.
    pub argument_count: u32,
    /// Its argument vector, which points into `argument_text`.
    pub argument_vector: [u32; ARGUMENT_LIMIT],
    /// Its path and its other arguments, each ending in a zero byte.
    pub argument_text: [u8; ARGUMENT_BYTES],
}

/// When the engine runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// In a vblank interrupt that the game has on; else in a system call that it makes; else by the
    /// kernel's timer. No interrupt is unmasked, and the game's code is not hooked.
    #[default]
    Automatic,
    /// In a vblank interrupt only. That of its end is unmasked for it.
    Vsync,
    /// From the master code's call only, and not before that is first made.
    Hook,
}

/// A word by which a program is recognised: a type 9 master code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Signature {
    /// Where it is.
    pub address: u32,
    /// What is there.
    pub word: u32,
    /// The plan's programs that are running when it is there, as a mask.
    pub programs: u32,
    /// Non-zero if it is a call that may be redirected to the engine.
    pub hookable: u32,
}

/// What the engine has learnt of a [`Signature`]. It starts as zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sighting {
    /// The fingerprint of the program that had it at its start; zero for none yet.
    pub program: u32,
    /// Non-zero if the latest call to be redirected at its address was this one.
    pub is_redirected: u32,
}

/// The most segments that a launched program may have.
pub const SEGMENT_LIMIT: usize = 16;

/// A stretch of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    /// Where it goes.
    pub address: u32,
    /// Its length in the file. The memory after it is cleared.
    pub length: u32,
}

/// How the engine recognises the game and which buttons switch cheats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rules {
    /// A [`Mode`].
    pub mode: u32,
    /// If a loader starts the game, the end of the low memory that it is known to take; else zero.
    pub loader_end: u32,
    /// The file name that the boot program is started under, in capitals, padded with zeros. If it
    /// is empty, only signatures identify programs.
    pub boot_name: [u8; 32],
    /// The plan's programs that are running when that one is, as a mask.
    pub boot_programs: u32,
    /// The program without which no pass runs, since its cheats have no gate; zero for none.
    pub required_program: u32,
    /// The combination for each cheat's switch; empty for none.
    pub switches: [Buttons; 8],
    /// The combination that turns all cheats off and on; empty for none.
    pub master_switch: Buttons,
    /// Non-zero if a signature counts only once the boot program has been started. Many games share a
    /// master code, so this is for all but the one that the player has named.
    pub needs_boot_name: u16,
    /// The combination that opens the in-game menu; empty for none.
    pub menu_buttons: Buttons,
    /// Words from the game's catalogue of cheats to the overlay; zero if it has none.
    pub catalogue: u16,
}

/// What stands before a game's plan. The operations, the journal, the [`Signature`]s and as many
/// [`Sighting`]s follow it, and then the next game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GameHeader {
    /// How to behave.
    pub rules: Rules,
    /// Words of operations.
    pub operation_words: u32,
    /// Journal records.
    pub journal_records: u32,
    /// Signatures.
    pub signature_count: u32,
    /// What [`Self::sum`] gave before the first pass.
    pub checksum: u32,
}

impl GameHeader {
    /// Its own length in words.
    pub const WORDS: usize = size_of::<Self>() / 4;

    /// The [`checksum`] of the rules and of `plan`: the operations, the journal and the signatures.
    pub fn sum(&self, plan: &[u32]) -> u32 {
        self.sum_of_rules().wrapping_add(checksum(plan))
    }

    fn sum_of_rules(&self) -> u32 {
        checksum(cast_slice(core::slice::from_ref(&self.rules)))
    }

    /// The header of the same game with other `operations` and another `journal`.
    pub fn replanned(self, operations: &[u32], journal: &[[u32; 3]], signatures: &[u32]) -> Self {
        let plan = operations.iter().chain(journal.as_flattened()).chain(signatures);
        Self {
            operation_words: operations.len() as u32,
            journal_records: journal.len() as u32,
            checksum: self.sum_of_rules().wrapping_add(checksum(plan)),
            ..self
        }
    }

    /// Words of operations and journal.
    pub const fn run_words(&self) -> usize {
        (self.operation_words + 3 * self.journal_records) as usize
    }

    /// Words of operations, journal and signatures.
    pub const fn plan_words(&self) -> u32 {
        let signature = size_of::<Signature>() as u32 / 4;
        self.operation_words + 3 * self.journal_records + signature * self.signature_count
    }

    /// Bytes from this game to the next.
    pub const fn bytes(&self) -> u32 {
        let sightings = size_of::<Sighting>() as u32 * self.signature_count;
        size_of::<Self>() as u32 + 4 * self.plan_words() + sightings
    }
}

/// Everything else that the core is told.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Setup {
    /// Where the first [`GameHeader`] is.
    pub games_start: u32,
    /// Where the last ends.
    pub games_end: u32,
    /// The game whose plan is in use. The core changes this.
    pub game: u32,
    /// The kernel's table of system calls; zero if it keeps none.
    pub table: u32,
    /// Where the segments of the program to launch lie, end to end.
    pub staged: u32,
    /// The address from which that program finds blank memory.
    pub cleared_from: u32,
    /// Those segments, ascending; unused ones have no length.
    pub segments: [Segment; SEGMENT_LIMIT],
    /// The in-game menu.
    pub overlay: OverlaySetup,
    /// Another selection, from a PC.
    pub offer: Offer,
    /// The registers as they were when the latest visit was given up.
    pub registers: Registers,
}

const _: () = assert!(size_of::<Page>() as u32 <= STUBS - PAGE);
const _: () = assert!(size_of::<Setup>() as u32 <= CORE - SETUP);
const _: () = assert!(size_of::<Anchor>() as u32 <= HOLE_END - ANCHOR);

/// A sum that tells whether memory was overwritten. The hooks compute the same in assembly.
pub fn checksum<'a>(words: impl IntoIterator<Item = &'a u32>) -> u32 {
    words.into_iter().fold(0, |sum: u32, &word| sum.rotate_left(1).wrapping_add(word))
}
