//! Registers and caches, at their kernel addresses.

use core::arch::asm;
use core::fmt;

pub const DMA_CTRL: u32 = 0xB000_E000;
pub const DMA_STAT: u32 = 0xB000_E010;
pub const INTC_STAT: u32 = 0xB000_F000;
pub const INTC_MASK: u32 = 0xB000_F010;
const SERIAL_OUT: u32 = 0xB000_F180;
pub const GS_CSR: u32 = 0xB200_1000;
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

/// Writes the data cache back and empties it.
pub extern "C" fn flush_data_cache() {
    sweep_data_cache::<0x14>();
}

/// Empties the data cache, and loses what was only there.
pub fn discard_data_cache() {
    sweep_data_cache::<0x16>();
}

/// Does a `cache` operation on both ways of all 64 sets.
fn sweep_data_cache<const OPERATION: u32>() {
    for set in (0..4096).step_by(64) {
        // SAFETY: a program asked for it, or it changes no value that a program can see.
        unsafe {
            asm!(
                ".set push", ".set mips3", ".set noat", "sync", "cache {1}, 0({0})", "sync",
                "cache {1}, 1({0})", "sync", ".set pop",
                in(reg) set, const OPERATION,
            );
        }
    }
}

/// `GetCop0`, for the registers that the R5900 has and that a plain `mfc0` reads.
pub fn cop0(register: u32) -> u32 {
    macro_rules! read_one_of {
        ($($number:literal)*) => {
            match register {
                $($number => {
                    let value;
                    // SAFETY: reading it has no effect.
                    unsafe { asm!(".set noat", concat!("mfc0 {}, $", $number), out(reg) value) };
                    value
                })*
                _ => panic!("COP0 register {register} is not implemented"),
            }
        };
    }
    read_one_of!(0 1 2 3 4 5 6 8 9 10 11 12 13 14 15 16 28 29 30)
}

/// The serial port, which PCSX2 logs.
pub struct SerialLog;

impl fmt::Write for SerialLog {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            write_byte(SERIAL_OUT, byte);
        }
        Ok(())
    }
}
