//! How the menu hands a selection to the resident engine. [`map`](crate::map) says where each
//! part lies.

use crate::Syscall;
use crate::map::{PAGE, PLAN, SETUP, STUBS};
use crate::pad::Buttons;
use bytemuck::{Pod, Zeroable};

/// The value of [`Page::magic`] once an engine is installed.
pub const MAGIC: u32 = u32::from_le_bytes(*b"PS2C");

/// The ways into the engine. Their addresses never change, because a loader's hooks may still
/// lead to them when a later release replaces the engine.
#[derive(Clone, Copy)]
pub enum Entry {
    /// Hook: a program is starting.
    SetupThread,
    /// Hook: the video mode changes.
    SetGsCrt,
    /// Hook: something is sent to the IOP.
    SifSetDma,
    /// The handler of the vblank-end interrupt.
    Vblank,
    /// What the call at a master code's address is pointed at.
    CallSite,
    /// Moves the staged program into place and starts it.
    Launch,
}

impl Entry {
    /// The hooks, in the order of [`Page::originals`].
    pub const HOOKS: [(Self, Syscall); 3] = [
        (Self::SetupThread, Syscall::SetupThread),
        (Self::SetGsCrt, Syscall::SetGsCrt),
        (Self::SifSetDma, Syscall::SifSetDma),
    ];

    /// Where to jump.
    pub const fn address(self) -> u32 {
        STUBS + 8 * self as u32
    }
}

/// What the stubs need in user mode. The fields up to `originals` never move, as for [`Entry`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Page {
    /// [`MAGIC`].
    pub magic: u32,
    /// Where the latest program had `SetupThread` put its arguments.
    pub arguments: u32,
    /// The handlers that the hooks replaced. Zero on a kernel without a table of them.
    pub originals: [u32; 3],
    /// Where the latest program goes on after `SetupThread`.
    pub resume: u32,
    /// Non-zero while the hooks may call into the core.
    pub armed: u32,
    /// Names the one vblank handler that counts; zero for none.
    pub generation: u32,
    /// The end of the core's code.
    pub core_end: u32,
    /// The [`checksum`] of that code.
    pub core_checksum: u32,
    /// The entry point of the program to launch.
    pub entry: u32,
    /// Its argument vector, which points at `path`.
    pub argv: u32,
    /// Its path, ending in a zero byte.
    pub path: [u8; 256],
}

/// When the engine runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// At vsync, and from the master code's call whenever vsync stops coming.
    #[default]
    Automatic,
    /// At vsync only. The game's code is not hooked.
    Vsync,
    /// From the master code's call only. The interrupt controller is left alone.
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
    /// Non-zero if a loader starts the game, and may keep low memory.
    pub beside_loader: u32,
    /// The file name that the boot program is started under, in capitals, padded with zeros. If it
    /// is empty, only signatures identify programs.
    pub boot_name: [u8; 32],
    /// The plan's programs that are running when that one is, as a mask.
    pub boot_programs: u32,
    /// The combination for each cheat's switch; empty for none.
    pub switches: [Buttons; 8],
    /// The combination that turns all cheats off and on; empty for none.
    pub master_switch: Buttons,
    /// Unused.
    pub padding: u16,
}

/// Everything that the core is told.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Setup {
    /// How to behave.
    pub rules: Rules,
    /// Words of operations at [`PLAN`].
    pub operation_words: u32,
    /// Journal records after them.
    pub journal_records: u32,
    /// [`Signature`]s after those. As many [`Sighting`]s come last.
    pub signature_count: u32,
    /// The [`checksum`] of the operations, the journal and the signatures.
    pub plan_checksum: u32,
    /// Where the segments of the program to launch lie, end to end.
    pub staged: u32,
    /// Those segments, ascending; unused ones have no length.
    pub segments: [Segment; SEGMENT_LIMIT],
}

const _: () = assert!(size_of::<Page>() as u32 <= STUBS - PAGE);
const _: () = assert!(size_of::<Setup>() as u32 <= PLAN - SETUP);

/// A sum that tells whether memory was overwritten. The stubs compute the same in assembly.
pub fn checksum<'a>(words: impl IntoIterator<Item = &'a u32>) -> u32 {
    words.into_iter().fold(0, |sum: u32, &word| sum.rotate_left(1).wrapping_add(word))
}
