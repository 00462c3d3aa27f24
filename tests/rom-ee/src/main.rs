//! A stand-in for the EE's kernel, as unforgiving as the real one wherever we know its behaviour.
//!
//! It shares no code or constant with the console program, so that the two cannot agree on a
//! mistake by construction. Whatever it does not know stops the machine with a
//! `ROM FAULT` line, which fails the test.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod alarms;
mod context;
mod hardware;
mod interrupts;
mod memory_map;
mod programs;
mod semaphores;
mod sif;
mod syscalls;
mod threads;
mod vectors;

use core::fmt::Write;
use hardware::{Console, write};

/// Everything that the kernel knows.
struct Kernel {
    arguments: programs::Arguments,
    sif: sif::Sif,
    settings: syscalls::Settings,
    threads: threads::Threads,
    semaphores: semaphores::Semaphores,
    handlers: interrupts::Handlers,
    alarms: alarms::Alarms,
}

static mut KERNEL: Kernel = Kernel {
    arguments: programs::Arguments::new(),
    sif: sif::Sif::new(),
    settings: syscalls::Settings::new(),
    threads: threads::Threads::new(),
    semaphores: semaphores::Semaphores::new(),
    handlers: interrupts::Handlers::new(),
    alarms: alarms::Alarms::new(),
};

fn kernel() -> &'static mut Kernel {
    let kernel = &raw mut KERNEL;
    // SAFETY: the kernel runs with interrupts off, and nothing keeps this across a call to a program.
    unsafe { &mut *kernel }
}

extern "C" fn boot() -> ! {
    memory_map::install();
    write(hardware::DMA_CTRL, 1);
    hardware::set_video(1, 2, 0);
    programs::keep_loader_of_early_rom();
    programs::start_loader(kernel(), None, 0, 0)
}

extern "C" fn switch_threads() {
    kernel().threads.switch();
}

extern "C" fn exception(cause: u32, at: u32, address: u32) -> ! {
    panic!("exception {} at {at:08X}, address {address:08X}", cause >> 2 & 31)
}

extern "C" fn misuse(what: u32, at: u32) -> ! {
    let what = match what {
        0 => "a positive system call from kernel mode, which would return in user mode,",
        1 => "a positive system call from an interrupt handler",
        _ => "an interrupt handler that returns in kernel mode",
    };
    panic!("{what} at {at:08X}")
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(Console, "ROM FAULT: {}", info.message());
    loop {
        core::hint::spin_loop();
    }
}
