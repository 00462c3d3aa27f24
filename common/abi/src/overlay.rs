//! What passes between the core and the overlay, the program of the in-game menu.

use crate::pad::Buttons;
use bytemuck::{Pod, Zeroable};

/// The overlay's part of the [`Setup`](crate::resident::Setup).
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct OverlaySetup {
    /// Where the games' catalogues start. They end at the overlay. Zero if that is not installed.
    pub catalogues: u32,
    /// The [`checksum`](crate::resident::checksum) of the overlay's code.
    pub checksum: u32,
    /// The [`VisitStage`] that a visit has reached. The plan may change unless this is zero.
    pub stage: u32,
    /// How many visits have ended.
    pub visits: u32,
    /// Zero if the latest was shown, or else a [`Decline`].
    pub outcome: u32,
}

/// The names of the registers that say why the graphics hardware could not be borrowed.
pub const REGISTER_NAMES: [&str; 6] = ["GIF", "VIF1", "D1", "D2", "DCTRL", "CSR"];
/// Their values.
pub type Registers = [u32; REGISTER_NAMES.len()];

/// How far a visit has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VisitStage {
    /// There is none.
    Idle,
    /// It begins at the timer's next ring.
    Summoned,
    /// It has begun.
    Running,
}

/// Why the game was not paused, or was let go early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decline {
    /// The overlay or the game's catalogue is not there, or has been overwritten.
    Missing = 1,
    /// The game has stopped the timer by which it is paused.
    NoTimer,
    /// The game kept the graphics paths busy.
    Busy,
    /// The DMA controller feeds them from a ring buffer, or is held.
    DmaMode,
    /// A transfer or a vblank did not come in time.
    Stalled,
    /// RAM has no description of the picture.
    NoPicture,
    /// Video memory reads as zeros.
    NoReadback,
    /// The pad's reports stopped.
    NoPad,
    /// The overlay itself failed.
    Fault,
}

impl Decline {
    /// The one with this number, as [`OverlaySetup::outcome`] has it.
    pub fn numbered(number: u32) -> Option<Self> {
        use Decline::*;
        let all = [Missing, NoTimer, Busy, DmaMode, Stalled, NoPicture, NoReadback, NoPad, Fault];
        all.into_iter().find(|&reason| reason as u32 == number)
    }
}

/// What a visit is for.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Errand {
    /// The menu.
    Menu,
    /// Saying that all cheats were switched.
    AllSwitched,
    /// Saying that [`Visit::switched`] were.
    SomeSwitched,
}

/// What the core tells the overlay at each step, and is told.
#[repr(C)]
pub struct Visit {
    /// What it is for.
    pub errand: Errand,
    /// The switches that were flipped.
    pub switched: u8,
    /// The switches that are off.
    pub off: u8,
    /// Whether all cheats are off.
    pub is_all_off: bool,
    /// Whether the game's buffers have half as many lines as the TV shows.
    pub is_half_height: bool,
    /// Whether this is the visit's first step.
    pub is_new: bool,
    /// The buttons in the pad's latest report.
    pub buttons: Buttons,
    /// How many reports have come.
    pub reports: u32,
    /// What the overlay asks for after a step.
    pub request: OverlayRequest,
}

/// What the overlay asks for between two steps.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum OverlayRequest {
    /// Let the game run for a few scan lines.
    Nap,
    /// Serve the interrupts that are pending, but let no thread run.
    Breathe,
    /// Write the data cache back, and empty it.
    FlushData,
    /// Empty the instruction cache.
    FlushInstructions,
    /// Take up the plan and the switches as they now are.
    Apply,
    /// The visit is over.
    Finish,
    /// It is over, and did not do its errand.
    GiveUp(u8),
}
