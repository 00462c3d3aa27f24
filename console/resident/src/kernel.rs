//! What the core sees of the kernel: its table of functions, and the interrupts that it would serve.

use crate::ram::Ram;
use ps2cheat_abi::map::SETUP;
use ps2cheat_abi::resident::Setup;
use ps2cheat_abi::table;
use ps2cheat_engine::{Memory, Width};
use ps2cheat_sys::register::{VBLANK_END, VBLANK_START};

/// A register at its kernel address, which no game's memory map can move.
#[derive(Clone, Copy)]
pub struct KernelRegister(pub u32);

/// The DMA channels' flags, which a 1 clears, and from bit 16 their masks.
const DMA_STAT: KernelRegister = KernelRegister(0xB000_E010);
/// Pending interrupts. Writing a 1 clears a bit.
pub const INTC_STAT: KernelRegister = KernelRegister(0xB000_F000);
/// Enabled interrupts. Writing a 1 toggles a bit.
pub const INTC_MASK: KernelRegister = KernelRegister(0xB000_F010);
/// The bits of both vblank interrupts in those two.
pub const VBLANKS: u32 = 1 << VBLANK_START | 1 << VBLANK_END;

impl KernelRegister {
    #[inline(always)]
    pub fn read(self) -> u32 {
        // SAFETY: the core runs in kernel mode, and reading none of its registers has an effect.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    #[inline(always)]
    pub fn write(self, value: u32) {
        // SAFETY: its registers decide only when interrupts come.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}

/// A function of one argument that is to be called outside the core, since it may come back into it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DeferredCall {
    /// Zero for none.
    pub function: u32,
    pub argument: u32,
}

/// The address of the table's `entry`, unless the kernel keeps no table.
#[inline(always)]
pub fn place(entry: u32) -> Option<u32> {
    let table = Ram.load(SETUP + core::mem::offset_of!(Setup, table) as u32, Width::Word);
    (table != 0).then_some(table + 4 * entry)
}

/// The function in the table's `entry`, or zero on a kernel that keeps no table.
#[inline(never)]
pub fn function(entry: u32) -> u32 {
    place(entry).map_or(0, |place| Ram.load(place, Width::Word))
}

/// Acknowledges the interrupt that the kernel would serve next, and returns its entry and its number.
pub fn take_interrupt() -> Option<(u32, u32)> {
    /// The kernel has code of its own for the debugger's channel.
    const CHANNELS: u32 = 0xFFFF & !(1 << 7);
    let status = DMA_STAT.read();
    let (register, first, mut pending) = match status & status >> 16 & CHANNELS {
        0 => (INTC_STAT, table::of_line(0), INTC_STAT.read() & INTC_MASK.read()),
        channels => (DMA_STAT, table::of_channel(0), channels),
    };
    if pending == 0 {
        return None;
    }
    let mut highest = 0;
    while pending > 1 {
        pending >>= 1;
        highest += 1;
    }
    register.write(1 << highest);
    Some((first + highest, highest))
}
