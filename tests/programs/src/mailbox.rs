//! The addresses at which the test game keeps its state, and talks to the harness.
//!
//! The harness compiles this file too. `examples/harbour-run.txt` has cheats for the game.

/// The instruction that holds the car. The game sets it to [`OWN_CAR`] in every frame.
pub const CAR: u32 = 0x0027_5FB4;
/// What the game keeps there.
pub const OWN_CAR: u32 = 0x2404_0001;
/// Money, which only cheats change.
pub const MONEY: u32 = 0x0027_6000;

/// Reports lie around the data cache, so the harness sees them at once.
const REPORTS: u32 = 0x2030_0000;
/// Frames since the game started.
pub const FRAMES: u32 = REPORTS;
/// [`CAR`] as the game found it at the start of the latest frame.
pub const CAR_SEEN: u32 = REPORTS + 4;
/// Frames in a row, up to the latest, in which [`MONEY`] rose by exactly one.
pub const STREAK: u32 = REPORTS + 8;
/// How often such a streak has ended.
pub const STREAKS_BROKEN: u32 = REPORTS + 12;
/// The harness writes a request here, and the program clears it when it takes it.
pub const REQUEST: u32 = REPORTS + 16;
/// Which test program is running.
pub const PROGRAM: u32 = REPORTS + 20;
/// The game's value of [`PROGRAM`].
pub const GAME: u32 = u32::from_le_bytes(*b"GAME");

/// What the probe found out about the ROM.
pub mod probe {
    /// Non-zero once the findings are complete.
    pub const DONE: u32 = super::REPORTS + 0x100;
    /// The mode bits of Status in the program, after a positive call, and in a handler.
    pub const MODES: u32 = DONE + 4;
    /// `INTC_STAT` as a vblank handler found it.
    pub const PENDING_IN_HANDLER: u32 = DONE + 16;
    /// Whether the pad service could be bound before its module was loaded, and after.
    pub const PAD_SERVICE: u32 = DONE + 20;
    /// Calls of the handler.
    pub const HANDLER_CALLS: u32 = DONE + 28;
    /// Starts of the probe since its memory was last wiped.
    pub const STARTS: u32 = DONE + 32;
    /// A word of the one page that `LoadExecPS2` spares.
    pub const SPARED: u32 = 0x2008_0FFC;
    /// A word of low memory that it wipes.
    pub const WIPED: u32 = 0x200C_0000;

    /// Request: read below 0x80000.
    pub const READ_LOW_MEMORY: u32 = 1;
    /// Request: make a call that the ROM does not know.
    pub const CALL_UNKNOWN: u32 = 2;
    /// Request: start again by `ExecPS2`.
    pub const EXEC: u32 = 3;
    /// Request: start again by `LoadExecPS2`.
    pub const LOAD_EXEC: u32 = 4;
}
