//! Numbers and layouts that cross a boundary: to the kernel, to the IOP, and between the menu and
//! the resident engine. `console/sdk` checks the first two against ps2sdk's headers.

#![no_std]

pub mod iop;
pub mod map;
pub mod monitor;
pub mod offer;
pub mod overlay;
pub mod pad;
pub mod resident;
pub mod sif;
mod syscall;
pub mod table;

pub use syscall::Syscall;

/// Added to a RAM address to go around the data cache.
pub const UNCACHED: u32 = 0x2000_0000;
pub use ps2cheat_engine::CYCLES_PER_SECOND;
/// A menu whose file name ends like this has the kernel load the game, which is the only launch
/// that PCSX2 notices and loads the game's patches for.
pub const PCSX2_SUFFIX: &str = ".PCSX2.ELF";
