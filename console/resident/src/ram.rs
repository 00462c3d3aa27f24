//! The game's memory, at the addresses that the game itself uses.

use crate::scan;
use core::arch::asm;
use ps2cheat_abi::UNCACHED;
use ps2cheat_engine::{Memory, WRITABLE, Width};
use ps2cheat_sys::sync_p;

/// The `cache` operation that writes a data line back and drops it.
const DHWBIN: u32 = 0x18;
/// The one that drops an instruction line.
const IHIN: u32 = 0x0B;

/// Main memory.
pub struct Ram;

impl Memory for Ram {
    #[inline(always)]
    fn load(&mut self, address: u32, width: Width) -> u32 {
        // SAFETY: `Memory`'s callers pass aligned addresses in RAM.
        unsafe {
            match width {
                Width::Word => (address as *const u32).read_volatile(),
                Width::Half => (address as *const u16).read_volatile().into(),
                Width::Byte => (address as *const u8).read_volatile().into(),
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, address: u32, width: Width, value: u32) {
        // SAFETY: as for `load`. No reference leads into that memory.
        unsafe {
            match width {
                Width::Word => (address as *mut u32).write_volatile(value),
                Width::Half => (address as *mut u16).write_volatile(value as u16),
                Width::Byte => (address as *mut u8).write_volatile(value as u8),
            }
            // Write the data line back, then drop the instruction line. Each `cache` needs a
            // `sync.l; sync.p` on both sides.
            asm!(
                ".set push", ".set mips3", ".set noat",
                "sync", sync_p!(), "cache {write_back_data}, 0({address})",
                "sync", sync_p!(), "cache {drop_instructions}, 0({address})",
                "sync", sync_p!(),
                ".set pop",
                address = in(reg) address,
                write_back_data = const DHWBIN,
                drop_instructions = const IHIN,
                options(nostack),
            );
        }
    }

    #[inline(always)]
    fn settle(&mut self, width: Width, stores: &[[u32; 2]], marks: &[u32]) -> usize {
        scan::settle(width, stores, marks)
    }
}

/// An aligned place in main memory that a game gave us, with room for a small structure.
#[derive(Clone, Copy)]
pub struct GamePointer(u32);

impl GamePointer {
    /// Bytes that may be read.
    const REACH: u32 = 0x200;

    /// Checks a pointer, which may be in any of RAM's aliases.
    pub fn new(pointer: u32) -> Option<Self> {
        let address = pointer & 0x0FFF_FFFF;
        let is_scratchpad = pointer >> 28 == 7;
        let inside = (WRITABLE.start..WRITABLE.end - Self::REACH).contains(&address);
        (inside && address.is_multiple_of(4) && !is_scratchpad).then_some(Self(address))
    }

    /// The same place as DMA sees it.
    pub fn uncached(self) -> Self {
        Self(self.0 | UNCACHED)
    }

    /// The address `offset` bytes in.
    pub fn at(self, offset: u32) -> u32 {
        self.0 + offset % Self::REACH
    }

    /// Reads at an aligned `offset`.
    pub fn load(self, offset: u32, width: Width) -> u32 {
        Ram.load(self.at(offset), width)
    }

    /// Reads word number `index`.
    pub fn word(self, index: u32) -> u32 {
        self.load(4 * index, Width::Word)
    }
}
