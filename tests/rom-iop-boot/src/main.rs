//! `IOPBOOT`: reads the ROM's list of modules and starts the first two, `SYSMEM` and `LOADCORE`.
//! `LOADCORE` starts the rest.
//!
//! It runs at power-on, and `MODLOAD` calls it for each reboot. Like the stand-in's IOP program, it
//! is compiled for the EE's target and so runs only in an emulator.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod module;
mod rom;

use core::arch::{global_asm, naked_asm};
use core::fmt::{self, Write};
use core::mem::transmute;

/// The most modules that a list may name.
const MODULES: usize = 64;

/// What `LOADCORE` is told.
#[repr(C)]
struct Boot {
    megabytes: u32,
    mode: u32,
    /// The updater to run and its arguments, or zero.
    command: u32,
    /// Where `SYSMEM`'s code is, which begins with its table of exports.
    first_library: u32,
    /// The address and size of an update in RAM. Only an updater has one.
    update: [u32; 2],
    count: usize,
    /// The modules' files, and then a zero.
    modules: *const u32,
}

global_asm!(
    ".section .power_on, \"ax\"",
    "li $4, 2", "li $5, 0", "li $6, 0",
    "la $8, {start}", "jr $8",
    start = sym _start,
);

#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".text.first")]
extern "C" fn _start() -> ! {
    naked_asm!("lui $sp, 0x1F", "j {}", sym boot)
}

extern "C" fn boot(megabytes: u32, mode: u32, command: u32) -> ! {
    // A mode may have a list of its own, as the one that runs an updater does.
    let mut own_list = *b"IOPBTCON0";
    own_list[8] += mode as u8;
    let list = rom::file(&own_list).or(rom::file(b"IOPBTCONF")).expect("there is no IOPBTCONF");
    let list = str::from_utf8(list).expect("the list of modules is not text");

    let mut start = 0;
    let mut files: [&[u8]; MODULES] = [&[]; MODULES];
    let mut count = 0;
    for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(address) = line.strip_prefix('@') {
            start = u32::from_str_radix(address, 16).expect("the start address is not a number");
        } else {
            files[count] = rom::file(line.as_bytes()).unwrap_or_else(|| panic!("no {line}"));
            count += 1;
        }
    }
    let mut modules = [0; MODULES + 1];
    for (address, file) in modules.iter_mut().zip(&files[..count]) {
        *address = file.as_ptr() as u32;
    }

    let sysmem = module::load(files[0], start);
    // SAFETY: `SYSMEM` takes the size of RAM, and returns the first address that is free.
    let free =
        unsafe { transmute::<u32, extern "C" fn(u32) -> u32>(sysmem.entry) }(megabytes << 20);
    let loadcore = module::load(files[1], free);
    let boot = Boot {
        megabytes,
        mode,
        command,
        first_library: sysmem.code,
        update: [0; 2],
        count,
        modules: modules.as_ptr(),
    };
    // SAFETY: `LOADCORE` copies what it is told before it uses this stack's memory.
    unsafe { transmute::<u32, extern "C" fn(&Boot) -> !>(loadcore.entry)(&boot) }
}

/// The port that PCSX2 logs.
struct SerialLog;

impl Write for SerialLog {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: this register takes a byte.
            unsafe { (0x1F80_380C as *mut u8).write_volatile(byte) };
        }
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(SerialLog, "ROM FAULT: IOPBOOT: {}", info.message());
    loop {
        core::hint::spin_loop();
    }
}
