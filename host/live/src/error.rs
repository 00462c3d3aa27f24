//! What can go wrong.

use ps2cheat_handover::Refusal;
use ps2cheat_list::Serial;
use thiserror::Error;

/// Why cheats are not applied to the running game.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum LiveError {
    #[error(transparent)]
    Pine(#[from] ps2cheat_pine::PineError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("\"{title}\" is for {serial}, but PCSX2 is running \"{running}\"")]
    OtherDisc { title: String, serial: Serial, running: String },
    #[error(
        "\"{title}\" is for the revision with CRC {checksum:08X}, but PCSX2 has booted {running:08X}"
    )]
    OtherRevision { title: String, checksum: u32, running: u32 },
    #[error("PCSX2 has not loaded a program yet; try again when the game is running")]
    NoProgram,
    #[error("something has overwritten the engine in the game; start the game again")]
    Overwritten,
}
