//! A stand-in for EELOAD, which the kernel runs at boot and for `LoadExecPS2`. It reboots the IOP, has it
//! load a program, and starts that.
//!
//! It shares no code or constant with the console program.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod iop;
mod kernel;

use core::arch::global_asm;
use core::ffi::{CStr, c_char};
use core::fmt::{self, Write};
use iop::IopLink;

const STACK_SIZE: usize = 0x2000;

#[repr(align(16))]
struct Aligned<const N: usize>([u8; N]);

static mut STACK: Aligned<STACK_SIZE> = Aligned([0; STACK_SIZE]);
/// A count, 16 pointers and their text.
static mut ARGUMENTS: Aligned<{ 4 + 64 + 256 }> = Aligned([0; _]);

/// The program of the first boot. PCSX2 finds this string and overwrites it with its own choice.
static mut FIRST_PROGRAM: Aligned<256> = {
    let mut bytes = [0; 256];
    *bytes.first_chunk_mut().unwrap() = *b"rom0:OSDSYS";
    Aligned(bytes)
};

global_asm!(
    ".section .text.first, \"ax\"",
    ".set push", ".set noreorder",
    ".globl start",
    "start: la $2, variables", "la $3, variables_end",
    "1: sw $zero, 0($2)", "addiu $2, $2, 4", "nop", "nop", "nop", "bne $2, $3, 1b", "nop",
    // SetupThread
    "move $4, $zero", "la $5, {stack}", "li $6, {stack_size}", "la $7, {arguments}", "move $8, $zero",
    "li $3, 0x3C", "syscall",
    "addiu $sp, $2, -16",
    "la $2, {arguments}", "lw $4, 0($2)", "addiu $5, $2, 4",
    // PCSX2 takes the call at this offset to be the one to `main`, and reads its arguments.
    ".org 0x9C",
    "jal {main}", "nop",
    ".set pop",
    stack = sym STACK,
    stack_size = const STACK_SIZE,
    arguments = sym ARGUMENTS,
    main = sym main,
);

/// After its own name come a program's path and that program's further arguments.
extern "C" fn main(count: usize, vector: *const *const c_char) -> ! {
    let mut iop = IopLink::join();
    kernel::allow_interrupts();
    let first = [(&raw const FIRST_PROGRAM).cast()];
    let arguments = if count > 1 {
        iop = iop.reboot(if rom_has(b"EELOADCNF") { "rom0:UDNL rom0:EELOADCNF" } else { "" });
        // SAFETY: the kernel has filled in that many.
        unsafe { core::slice::from_raw_parts(vector.add(1), count - 1) }
    } else {
        iop::acknowledge_boot();
        core::hint::black_box(&first)
    };
    // SAFETY: the kernel or PCSX2 has put a string there.
    let path = unsafe { CStr::from_ptr(arguments[0]) };
    if path == c"rom0:OSDSYS" && !rom_has(b"OSDSYS") {
        let _ = writeln!(SerialLog, "The program has ended.");
        kernel::sleep_for_good();
    }
    let Some([entry, gp]) = iop.load(path) else { panic!("{path:?} cannot be loaded") };
    kernel::exec(entry, gp, arguments)
}

/// Looks through the ROM's directory, whose entries of 16 bytes start with a name.
fn rom_has(name: &[u8]) -> bool {
    const ROM: u32 = 0x1FC0_0000;
    // SAFETY: the ROM is mapped there.
    let entries = (ROM..).step_by(16).map(|at| unsafe { &*(at as *const [u8; 10]) });
    let names = entries.map(|entry| entry.split(|&byte| byte == 0).next().unwrap_or_default());
    let mut files = names.skip_while(|&file| file != b"RESET").take_while(|file| !file.is_empty());
    files.any(|file| file == name)
}

/// The serial port, which PCSX2 logs.
struct SerialLog;

impl Write for SerialLog {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: the register takes bytes.
            unsafe { (0x1000_F180 as *mut u8).write_volatile(byte) };
        }
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(SerialLog, "ROM FAULT: EELOAD: {}", info.message());
    kernel::sleep_for_good()
}
