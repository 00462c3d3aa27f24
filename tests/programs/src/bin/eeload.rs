//! The test ROM's loader, which `LoadExecPS2` and the first boot run.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::arch::global_asm;
use core::ffi::CStr;
use ps2cheat_sys::start::{_start, arguments, arguments_address};
use test_programs::{exec, load, peek, reset_iop};

#[repr(align(8))]
struct Aligned([u8; 256]);

/// PCSX2 finds this string and overwrites it with the program to boot.
static mut DEFAULT_PROGRAM: Aligned = {
    let mut bytes = [0; 256];
    *bytes.first_chunk_mut().unwrap() = *b"rom0:OSDSYS";
    Aligned(bytes)
};

// PCSX2 takes the call at this offset to be the one to `main`, and watches its target.
global_asm!(
    ".section .text.first, \"ax\"",
    "j {start}",
    ".org 0x9C",
    "jal {boot}",
    start = sym _start,
    boot = sym boot,
);

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let block = arguments_address();
    core::hint::black_box(boot as extern "C" fn(u32, u32) -> !)(peek(block), block + 4)
}

/// PCSX2 reads the count and the vector of arguments from the registers.
extern "C" fn boot(_count: u32, _vector: u32) -> ! {
    // SAFETY: only PCSX2 writes it, and it has done so by now.
    let default = unsafe { (&raw const DEFAULT_PROGRAM.0).read_volatile() };
    let default = CStr::from_bytes_until_nul(&default).ok().and_then(|path| path.to_str().ok());
    let path = arguments().nth(1).or(default).expect("there is no path to boot");
    exec(load(&reset_iop(), path), path)
}
