//! The IOP's registers.

use core::fmt;

const I_STAT: u32 = 0x1F80_1070;
const CONSOLE: u32 = 0x1F80_380C;

pub fn read<T>(address: u32) -> T {
    // SAFETY: callers name a register of this size, or memory that DMA has filled.
    unsafe { (address as *const T).read_volatile() }
}

pub fn write<T>(address: u32, value: T) {
    // SAFETY: callers name a register of this size, or memory that DMA will read.
    unsafe { (address as *mut T).write_volatile(value) }
}

/// Whether the DMA channel with this control register is running.
pub fn is_busy(control: u32) -> bool {
    read::<u32>(control) & 1 << 24 != 0
}

/// Whether vertical blanking has started since the last call.
pub fn take_vblank() -> bool {
    let started = read::<u32>(I_STAT) & 1 != 0;
    if started {
        write(I_STAT, !1_u32);
    }
    started
}

/// The text before the first zero byte.
pub fn c_string(bytes: &[u8]) -> &str {
    let text = core::ffi::CStr::from_bytes_until_nul(bytes).expect("a string has no end");
    text.to_str().expect("a path is not text")
}

/// Writes to the port that PCSX2 logs.
pub fn print(bytes: &[u8]) {
    for &byte in bytes {
        write(CONSOLE, byte);
    }
}

/// That port, for formatted text.
pub struct SerialLog;

impl fmt::Write for SerialLog {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        print(text.as_bytes());
        Ok(())
    }
}
