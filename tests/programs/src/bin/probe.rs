//! Finds out how the ROM behaves, so that tests can show it to be as strict as it claims.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::arch::asm;
use ps2cheat_abi::pad;
use ps2cheat_sys::gs::wait_for_vsync;
use ps2cheat_sys::kernel::flush_caches;
use ps2cheat_sys::register::{INTC_STAT, VBLANK_END};
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::start::{_start, arguments};
use test_programs::mailbox::probe::*;
use test_programs::{add_handler, exec, load_exec, peek, poke, take_request, tally};

fn mode() -> u32 {
    let status: u32;
    // SAFETY: reading Status has no effect.
    unsafe { asm!(".set noat", "mfc0 {}, $12", out(reg) status) };
    status & 0x18
}

extern "C" fn handler() -> i32 {
    poke(MODES + 8, mode());
    poke(PENDING_IN_HANDLER, INTC_STAT.read());
    tally(HANDLER_CALLS);
    0
}

extern "C" fn do_nothing() -> i32 {
    0
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    tally(STARTS);
    poke(HANDLER_CALLS, 0);
    poke(MODES, mode());
    flush_caches();
    poke(MODES + 4, mode());
    if peek(SPARED) == 0 {
        poke(SPARED, 1);
        poke(WIPED, 1);
        add_handler(VBLANK_END, handler);
        let sif = Sif::connect().expect("the IOP does not answer");
        poke(PAD_SERVICE, sif.bind(pad::SERVICE).is_ok().into());
        poke(PAD_SERVICE + 4, ps2cheat_sys::pad::Pad::open(&sif).is_ok().into());
    } else {
        add_handler(VBLANK_END, do_nothing);
    }
    for _ in 0..3 {
        wait_for_vsync();
    }
    poke(DONE, 1);
    let path = arguments().next().unwrap_or_default();
    loop {
        wait_for_vsync();
        match take_request() {
            READ_LOW_MEMORY => _ = peek(0x7_0000),
            // SAFETY: the ROM stops the machine.
            CALL_UNKNOWN => unsafe { asm!("li $3, 0x03", "syscall", options(noreturn)) },
            EXEC => exec(_start as *const () as u32, path),
            LOAD_EXEC => load_exec(path),
            _ => {}
        }
    }
}
