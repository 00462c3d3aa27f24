//! The options by which commands are pointed at a running PCSX2.

use clap::Args;
use ps2cheat_pine::DEFAULT_SLOT;

#[derive(Args)]
pub struct Pcsx2 {
    /// Work on the game that PCSX2 is running; PINE must be enabled in its advanced settings
    #[arg(long)]
    pcsx2: bool,
    /// PCSX2's PINE slot, if it is not 28011
    #[arg(long, value_name = "N", requires = "pcsx2")]
    slot: Option<u16>,
}

impl Pcsx2 {
    /// The slot to connect to, if PCSX2 was asked for.
    pub fn slot(&self) -> Option<u16> {
        self.pcsx2.then_some(self.slot.unwrap_or(DEFAULT_SLOT))
    }
}
