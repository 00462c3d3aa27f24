//! The game that the in-game menu is tried on. What it draws and computes depends only on how many
//! frames it has had, so a run that was paused can be compared with one that was not.

use super::REPORTS;

/// Request: start afresh with [`VIDEO`] and [`HABIT`], and play until stopped or up to [`LAST_FRAME`].
pub const PLAY: u32 = 0x100;
/// Request: stop, and fill in [`RESULTS`].
pub const STOP: u32 = 0x101;
/// A [`SceneVideo`].
pub const VIDEO: u32 = REPORTS + 0x500;
/// A [`Habit`].
pub const HABIT: u32 = VIDEO + 4;
/// The frame after which a run stops by itself; zero for none.
pub const LAST_FRAME: u32 = VIDEO + 8;
/// Non-zero during a run.
pub const IS_PLAYING: u32 = VIDEO + 12;
/// The frames of the run, a hash of the game's state, and a hash of all video memory.
pub const RESULTS: u32 = VIDEO + 16;
/// Frames of the run whose length by Count or by a timer was unusual, or whose field was.
pub const ODD_FRAMES: u32 = VIDEO + 28;
/// The pad's reports from the latest press to the end of the visit that it brought.
pub const VISIT_LENGTH: u32 = VIDEO + 32;
/// Packets that the handler of the IOP's channel has taken.
pub const PACKETS: u32 = VIDEO + 36;
/// Frames in which the game has found its own car.
pub const OWN_CAR_FRAMES: u32 = VIDEO + 40;

/// A video mode, and the buffers that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneVideo {
    /// 640×448, in 32 bits.
    Ntsc,
    /// 640×512, in 24 bits.
    Pal,
    /// 640×480, in 32 bits.
    Progressive,
    /// 512×224, in 16 bits, with both fields from the same lines.
    HalfHeight,
}

impl SceneVideo {
    /// All, in order.
    pub const ALL: [Self; 4] = [Self::Ntsc, Self::Pal, Self::Progressive, Self::HalfHeight];
}

/// Something that games do. Unless it says otherwise, the game draws through PATH3 and waits for a
/// semaphore that its vblank handler signals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Only that.
    Plain,
    /// A priority-0 main thread polls `INTC_STAT`, with both vblank interrupts masked.
    PollsIntc,
    /// It polls the GS's status.
    PollsGs,
    /// It draws through VIF1, with stalls that a handler clears.
    Vif1Stalls,
    /// It sets VIF1's address and count before the vblank, and starts the transfer after it.
    HalfSetDma,
    /// VU1 draws.
    Vu1,
    /// PATH3 is masked but while it draws.
    MaskedPath3,
    /// It reads video memory in every frame.
    Downloads,
    /// A handler of the GIF's channel tells it that a transfer is over.
    DmaHandler,
    /// For most of each frame it uploads a texture, in packets of their own.
    UploadsInPieces,
    /// It sends chains without a rest.
    ChainsWithoutRest,
    /// It sends single packets without a rest.
    PiecesWithoutRest,
    /// A packet on PATH3 stays open while it waits.
    OpenPath3,
    /// One on PATH2 does.
    OpenPath2,
    /// The DMA controller is in MFIFO mode.
    Mfifo,
    /// It keeps no display structure.
    NoStructure,
    /// RAM first has a structure of buffers that are not shown.
    Decoy,
    /// It ends every other thread, and makes a sleeping one of its own.
    EndsThreads,
    /// It waits for the vblank between two packets of one upload.
    WaitsInUpload,
}

impl Habit {
    /// All, in order.
    pub const ALL: [Self; 19] = {
        use Habit::*;
        [
            Plain,
            PollsIntc,
            PollsGs,
            Vif1Stalls,
            HalfSetDma,
            Vu1,
            MaskedPath3,
            Downloads,
            DmaHandler,
            UploadsInPieces,
            ChainsWithoutRest,
            PiecesWithoutRest,
            OpenPath3,
            OpenPath2,
            Mfifo,
            NoStructure,
            Decoy,
            EndsThreads,
            WaitsInUpload,
        ]
    };
}
