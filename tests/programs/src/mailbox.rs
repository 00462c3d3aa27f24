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
