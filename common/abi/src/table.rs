//! The kernel's table of system calls, past the calls that it has itself.
//!
//! These numbers are those of Sony's kernel and of retail games. ps2sdk gives other meanings to some, so
//! `console/sdk` does not check them.

/// The calls by which a game sets an alarm, once its library has patched the kernel: in a thread, and in
/// a handler.
pub const PATCHED_SET_ALARM: [u32; 2] = [0xFC, 0xFE];
/// Those by which it releases one.
pub const PATCHED_RELEASE_ALARM: [u32; 2] = [0xFD, 0xFF];
/// Where the code of that patch goes.
pub const ALARM_PATCH: u32 = 0x8007_6000;

/// The entry of the function that serves an interrupt line. The kernel acknowledges the line, and calls
/// that in kernel mode with the line's number. Starting a program puts the kernel's own back.
pub const fn of_line(line: u32) -> u32 {
    0x120 + line
}

/// The same for a DMA channel.
pub const fn of_channel(channel: u32) -> u32 {
    0x130 + channel
}
