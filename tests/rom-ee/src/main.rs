//! A stand-in for the EE's kernel, as unforgiving as the real one wherever we know its behaviour.
//!
//! It shares no code or constant with the console program, so that the two cannot agree on a
//! mistake by construction. Whatever it does not know stops the machine with a
//! `ROM FAULT` line, which fails the test.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

mod alarms;
mod asm;
mod delivery;
mod frame;
mod hardware;
mod interrupts;
mod memory_map;
mod programs;
mod reset;
mod rom;
mod semaphores;
mod sif;
mod switching;
mod syscalls;
mod tables;
mod thread_calls;
mod threads;
mod vectors;
mod video;

use core::fmt::Write;
use hardware::SerialLog;
use interrupts::Cause;

/// What the kernel knows, all of which starts as zeros.
struct KernelState {
    arguments: programs::ProgramArguments,
    sif: sif::SifState,
    threads: threads::Threads,
    semaphores: semaphores::Semaphores,
    handlers: interrupts::Handlers,
    alarms: alarms::Alarms,
    /// The arguments of `SetVSyncFlag`.
    vsync_flags: [u32; 2],
}

static mut KERNEL: KernelState = KernelState {
    arguments: programs::ProgramArguments::new(),
    sif: sif::SifState::new(),
    threads: threads::Threads::new(),
    semaphores: semaphores::Semaphores::new(),
    handlers: interrupts::Handlers::new(),
    alarms: alarms::Alarms::new(),
    vsync_flags: [0; 2],
};

fn kernel() -> &'static mut KernelState {
    let kernel = &raw mut KERNEL;
    // SAFETY: the kernel runs with interrupts off, and nothing keeps this across a call to a program.
    unsafe { &mut *kernel }
}

extern "C" fn boot() -> ! {
    memory_map::install();
    tables::fill();
    delivery::install_user_code();
    if rom::reading() == rom::KernelReading::Second {
        vectors::forget_return_addresses();
    }
    Cause::Line(Cause::IOP_LINE).set_enabled(true);
    sif::greet_iop();
    kernel().threads.boot();
    programs::boot(kernel())
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(SerialLog, "ROM FAULT: {}", info.message());
    loop {
        core::hint::spin_loop();
    }
}
