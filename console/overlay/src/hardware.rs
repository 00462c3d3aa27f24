//! The registers that a pause reads and writes, in address order, with the fields that it needs.

use crate::task::ask;
use crate::workspace::with_registers;
use core::arch::asm;
use ps2cheat_abi::CYCLES_PER_SECOND;
use ps2cheat_abi::overlay::{Decline, OverlayRequest, Registers};
use ps2cheat_sys::cpu::count;
pub use ps2cheat_sys::register::gs_status;

/// A register at its kernel address, which no game's memory map can move.
#[derive(Clone, Copy)]
pub struct OverlayRegister(u32);

impl OverlayRegister {
    pub fn read(self) -> u32 {
        // SAFETY: every `Register` is one of the constants below.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    /// # Safety
    /// The game is paused, and gets the register back as it was. A transfer has memory of its own.
    pub unsafe fn write(self, value: u32) {
        // SAFETY: the caller vouches for it.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }

    pub fn has(self, bits: u32) -> bool {
        self.read() & bits != 0
    }
}

pub const TIMER_MODES: [OverlayRegister; 4] = [
    OverlayRegister(0xB000_0010),
    OverlayRegister(0xB000_0810),
    OverlayRegister(0xB000_1010),
    OverlayRegister(0xB000_1810),
];
/// The mode bit that lets a timer count.
pub const COUNTING: u32 = 1 << 7;
/// The flags beside the mode, which a 1 would clear.
pub const TIMER_FLAGS: u32 = 0b11 << 10;
/// The kernel's timer, which counts scan lines in 16 bits.
pub const SCAN_LINES: OverlayRegister = OverlayRegister(0xB000_1800);

pub const GIF_STAT: OverlayRegister = OverlayRegister(0xB000_3020);
/// APATH: a path is sending. Sony's library waits for no other field, so the rest may be set at any time.
pub const GIF_BUSY: u32 = 0b11 << 10;
/// FQC: what waits in the FIFO.
pub const GIF_QUEUED: u32 = 0x1F << 24;
/// M3R: the program has masked PATH3.
pub const PATH3_HELD: u32 = 1;
/// M3P: VIF1 has masked it.
pub const PATH3_MASKED: u32 = 1 << 1;
pub const VIF1_STAT: OverlayRegister = OverlayRegister(0xB000_3C00);
/// VPS and FQC, for which Sony's library waits; and VSS, VFS, VIS and FDR, under which nothing can be sent.
pub const VIF1_BUSY: u32 = 0x1F00_0003 | 0b111 << 8 | VIF1_REVERSED;
/// FDR: the FIFO runs from the GS to memory.
pub const VIF1_REVERSED: u32 = 1 << 23;
pub const VIF1_FBRST: OverlayRegister = OverlayRegister(0xB000_3C10);
pub const VIF1_RESET: u32 = 1;
pub const VIF1_ERR: OverlayRegister = OverlayRegister(0xB000_3C20);

/// A DMA channel's registers.
#[derive(Clone, Copy)]
pub struct Channel {
    pub control: OverlayRegister,
    pub address: OverlayRegister,
    pub quadwords: OverlayRegister,
    pub tag_address: OverlayRegister,
}

const fn channel(base: u32) -> Channel {
    Channel {
        control: OverlayRegister(base),
        address: OverlayRegister(base + 0x10),
        quadwords: OverlayRegister(base + 0x20),
        tag_address: OverlayRegister(base + 0x30),
    }
}

pub const VIF1_DMA: Channel = channel(0xB000_9000);
pub const GIF_DMA: Channel = channel(0xB000_A000);
/// Bits of a channel's control register.
pub const FROM_MEMORY: u32 = 1;
pub const CHAINED: u32 = 1 << 2;
pub const RUNNING: u32 = 1 << 8;

pub const DMA_CTRL: OverlayRegister = OverlayRegister(0xB000_E000);
pub const DMA_ENABLED: u32 = 1;
/// MFD: a channel drains a ring buffer. And the low bit of STD: VIF1 or SIF1 waits for another channel.
pub const DMA_COUPLED: u32 = 0b11 << 2 | 1 << 6;
/// The channels' flags, which a 1 clears, and from bit 16 their masks, which a 1 toggles.
pub const DMA_STAT: OverlayRegister = OverlayRegister(0xB000_E010);
pub const VIF1_DMA_DONE: u32 = 1 << 1;
/// The masks of all but the three channels that talk to the IOP.
pub const DMA_MASKS_BUT_IOP: u32 = 0x631F << 16;

pub const INTC_STAT: OverlayRegister = OverlayRegister(0xB000_F000);
pub const INTC_MASK: OverlayRegister = OverlayRegister(0xB000_F010);
pub const GS_LINE: u32 = 1;
pub const VBLANK_START: u32 = 1 << ps2cheat_sys::register::VBLANK_START;
pub const VBLANK_END: u32 = 1 << ps2cheat_sys::register::VBLANK_END;

pub const DMA_HOLD: OverlayRegister = OverlayRegister(0xB000_F520);
pub const DMA_HELD: u32 = 1 << 16;

/// Bits of the GS's [status](gs_status).
pub const FINISH: u32 = 1 << 1;
/// HSINT and VSINT.
pub const SYNC_EVENTS: u32 = 0b11 << 2;
pub const ODD_FIELD: u32 = 1 << 13;

/// Records the registers that [`REGISTER_NAMES`](ps2cheat_abi::overlay::REGISTER_NAMES) names, unless the
/// visit has done so already. Stopping a transfer and thawing change them.
#[inline(never)]
pub fn note_trouble() {
    let [gif, vif1, first, second, control] =
        [GIF_STAT, VIF1_STAT, VIF1_DMA.control, GIF_DMA.control, DMA_CTRL]
            .map(OverlayRegister::read);
    with_registers(|noted| {
        if *noted == Registers::default() {
            *noted = [gif, vif1, first, second, control, gs_status()];
        }
    });
}

pub fn is_vu1_running() -> bool {
    const VBS1: u32 = 1 << 8;
    let status: u32;
    // SAFETY: this is `cfc2 $8, VPU-STAT`, which has no effect.
    unsafe { asm!(".word 0x4848E800", out("$8") status, options(nomem, nostack)) };
    status & VBS1 != 0
}

/// Sets COP0 Count.
///
/// # Safety
/// Nothing is measuring with it.
pub unsafe fn set_count(value: u32) {
    // SAFETY: the caller vouches for it.
    unsafe { asm!(".set noat", "mtc0 {}, $9", ps2cheat_sys::sync_p!(), in(reg) value) };
}

pub const fn milliseconds(count: u32) -> u32 {
    CYCLES_PER_SECOND / 1000 * count
}

/// Lets interrupts in until `is_done`, for at most `cycles`.
pub fn wait(cycles: u32, is_done: &mut dyn FnMut() -> bool) -> Result<(), Decline> {
    let start = count();
    loop {
        let is_late = count().wrapping_sub(start) > cycles;
        if is_done() {
            return Ok(());
        }
        if is_late {
            note_trouble();
            return Err(Decline::Stalled);
        }
        ask(OverlayRequest::Breathe);
    }
}
