//! Registers and caches, at their kernel addresses.

use core::arch::asm;
use core::fmt;

pub const DMA_CTRL: u32 = 0xB000_E000;
pub const DMA_STAT: u32 = 0xB000_E010;
pub const INTC_STAT: u32 = 0xB000_F000;
pub const INTC_MASK: u32 = 0xB000_F010;
const SERIAL_OUT: u32 = 0xB000_F180;
const SMODE1: u32 = 0xB200_0010;
const SMODE2: u32 = 0xB200_0020;
pub const GS_IMR: u32 = 0xB200_1010;

pub fn read(address: u32) -> u32 {
    // SAFETY: a kernel may read anything, and a bad address is reported as a fault.
    unsafe { (address as *const u32).read_volatile() }
}

pub fn write(address: u32, value: u32) {
    // SAFETY: callers name a register, or memory that a program gave them.
    unsafe { (address as *mut u32).write_volatile(value) }
}

pub fn write_byte(address: u32, value: u8) {
    // SAFETY: as for `write`.
    unsafe { (address as *mut u8).write_volatile(value) }
}

pub fn write_wide(address: u32, value: u64) {
    // SAFETY: as for `write`.
    unsafe {
        asm!(
            ".set push", ".set mips3", ".set noat", "ld $8, 0({})", "sd $8, 0({})", "move $8, $zero", ".set pop",
            in(reg) &value, in(reg) address, out("$8") _,
        );
    }
}

pub fn set_video(interlaced: u32, standard: u32, frame_mode: u32) {
    const NTSC: u32 = 2;
    const PAL: u32 = 3;
    const PROGRESSIVE: u32 = 0x50;
    let timing = match standard {
        NTSC => 0x7_4081_4504,
        PAL => 0x7_4081_6504,
        PROGRESSIVE => 0x17_4289_0504,
        _ => panic!("video standard {standard:X} is not implemented"),
    };
    write_wide(SMODE1, timing);
    write_wide(SMODE2, u64::from(interlaced & 1 | (frame_mode & 1) << 1));
}

/// Writes back and invalidates both ways of all 64 sets.
pub fn flush_data_cache() {
    for set in (0..4096).step_by(64) {
        // SAFETY: this changes no value that a program can see.
        unsafe {
            asm!(
                ".set push", ".set mips3", ".set noat", "sync", "cache 0x14, 0({0})", "sync",
                "cache 0x14, 1({0})", "sync", ".set pop",
                in(reg) set,
            );
        }
    }
}

/// The serial port, which PCSX2 logs.
pub struct Console;

impl fmt::Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            write_byte(SERIAL_OUT, byte);
        }
        Ok(())
    }
}
