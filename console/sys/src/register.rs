//! The memory-mapped registers that we use, in address order.

use core::arch::asm;

/// A 32-bit register that user mode may read and write.
#[derive(Clone, Copy)]
pub struct Register(u32);

/// Control of DMA channel 2, which feeds the GS.
pub(crate) const GIF_CHCR: Register = Register(0x1000_A000);
pub(crate) const GIF_MADR: Register = Register(0x1000_A010);
pub(crate) const GIF_QWC: Register = Register(0x1000_A020);
/// Control of DMA channel 5, which receives from the IOP.
pub(crate) const SIF0_CHCR: Register = Register(0x1000_C000);
pub(crate) const DMA_CTRL: Register = Register(0x1000_E000);
/// The channels' pending interrupts, and from bit 16 on those that are enabled. Writing a 1 toggles one of those.
pub(crate) const DMA_STAT: Register = Register(0x1000_E010);
/// Pending interrupts. Writing a 1 clears a bit.
pub const INTC_STAT: Register = Register(0x1000_F000);
/// Enabled interrupts. Writing a 1 toggles a bit.
pub const INTC_MASK: Register = Register(0x1000_F010);

/// The bit of a channel's control register that stays set while it runs.
pub(crate) const RUNNING: u32 = 0x100;
/// The interrupt line of the start of vertical blanking.
pub const VBLANK_START: u32 = 2;
/// The interrupt line of its end.
pub const VBLANK_END: u32 = 3;
/// That of timer 3, on which the kernel keeps alarms.
pub const ALARM_LINE: u32 = 12;

impl Register {
    /// Reads it.
    #[inline]
    pub fn read(self) -> u32 {
        // SAFETY: every `Register` is one of the constants above.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    /// Writes it.
    #[inline]
    pub(crate) fn write(self, value: u32) {
        // SAFETY: as for `read`. The one channel that we start only reads memory.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}

/// One of the GS's display registers, which cannot be read back.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(missing_docs, reason = "the hardware manual's names")]
pub enum DisplayRegister {
    Pmode = 0x1200_0000,
    Smode2 = 0x1200_0020,
    Dispfb1 = 0x1200_0070,
    Display1 = 0x1200_0080,
    Dispfb2 = 0x1200_0090,
    Display2 = 0x1200_00A0,
    Bgcolor = 0x1200_00E0,
    Csr = 0x1200_1000,
    Busdir = 0x1200_1040,
}

impl DisplayRegister {
    /// Writes it, in the single 64-bit store that the GS needs.
    #[inline]
    pub fn write(self, value: u64) {
        // SAFETY: the address is a display register, which affects only the picture.
        unsafe {
            asm!(
                ".set push", ".set mips3", ".set noat",
                "ld {scratch}, 0({value})",
                "sd {scratch}, 0({register})",
                // Compiled code expects every register to hold a sign-extended word.
                "move {scratch}, $zero",
                ".set pop",
                value = in(reg) &value,
                register = in(reg) self as u32,
                scratch = out(reg) _,
                options(nostack),
            );
        }
    }
}

/// The low half of the GS's status, which [`DisplayRegister::Csr`] writes.
///
/// Video mode selectors trap this read. Neutrino's can emulate only a 64-bit load, and not in a delay slot.
#[inline]
pub fn gs_status() -> u32 {
    let status;
    // SAFETY: reading it has no effect on the hardware.
    unsafe {
        asm!(
            ".set push", ".set mips3", ".set noat",
            "ld {status}, 0({register})",
            // Compiled code expects every register to hold a sign-extended word.
            "sll {status}, {status}, 0",
            ".set pop",
            register = in(reg) DisplayRegister::Csr as u32,
            status = lateout(reg) status,
            options(nostack),
        );
    }
    status
}
