//! A game that runs or times the engine's passes when the harness asks.

#![no_std]
#![no_main]

use core::mem::offset_of;
use ps2cheat_abi::Syscall;
use ps2cheat_abi::map::PAGE;
use ps2cheat_abi::resident::{Entry, Page};
use ps2cheat_sys::cpu::count;
use ps2cheat_sys::gs::{Screen, Standard, wait_for_vsync};
use ps2cheat_sys::kernel::{flush_data_cache, syscall};
use ps2cheat_sys::register::VBLANK_END;
use ps2cheat_sys::start::_start;
use test_programs::mailbox::rig::*;
use test_programs::mailbox::{BOOT_PATH, GAME, request};
use test_programs::play::handler;
use test_programs::{add_handler, exec, pads, peek, poke};
use test_programs::{poll_vblank_end, set_vblank_end, wait_for_change};

const INTC_STAT: u32 = 0x1000_F000;
const GET_THREAD_ID: i32 = -0x2F;
const PAD_AREA: u32 = BASE + 0x1_C000;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    if peek(READY) != GAME {
        Screen::new(Standard::Ntsc);
    } else {
        // The engine waits for a program's first such call.
        // SAFETY: this is the mode that is set already.
        unsafe { syscall(Syscall::SetGsCrt, [1, Standard::Ntsc as u32, 0, 0]) };
    }
    add_handler(VBLANK_END, handler::<PASSES, 0>);
    set_vblank_end(false);
    loop {
        // The harness reads and writes around the cache.
        flush_data_cache();
        poke(REQUEST, 0);
        poke(READY, GAME);
        while peek(REQUEST) == 0 {}
        match peek(REQUEST) {
            RESTART => {
                // This leaves a whole frame before the next vblank-end, and none pending.
                poll_vblank_end();
                exec(_start as *const () as u32, BOOT_PATH);
            }
            RUN => {
                poke(INTC_STAT, 1 << VBLANK_END);
                set_vblank_end(true);
                wait_for_passes();
                set_vblank_end(false);
            }
            TIME => time(),
            WATCH => {
                wait_for_change(PASSES);
                write_table();
                wait_for_passes();
                for entry in table() {
                    poke(entry + 4, peek(peek(entry)));
                }
            }
            request => panic!("unknown request {request}"),
        }
    }
}

fn wait_for_passes() {
    for _ in 0..peek(WANTED) {
        wait_for_change(PASSES);
    }
}

fn table() -> impl Iterator<Item = u32> {
    (TABLE..).step_by(8).take_while(|&entry| peek(entry) != 0)
}

fn write_table() {
    for entry in table() {
        poke(peek(entry), peek(entry + 4));
    }
}

fn time() {
    pads::open(request::OLD_LIBPAD, PAD_AREA);
    for _ in 0..16 {
        wait_for_vsync();
    }
    let generation = peek(PAGE + offset_of!(Page, generation) as u32);
    let mean = |entry: Entry, passes: u32, prepare: fn()| {
        let pass = |_| {
            prepare();
            timed_pass(entry, generation)
        };
        (0..passes).map(pass).sum::<u32>() / passes
    };
    poke(CYCLES, mean(Entry::Vblank, 1, || {}));
    poke(CYCLES + 4, mean(Entry::Vblank, 256, || {}));
    // In place of setting the next alarm, the engine makes a call that changes nothing.
    poke(PAGE + offset_of!(Page, alarm) as u32, generation);
    poke(PAGE + offset_of!(Page, alarm_call) as u32, GET_THREAD_ID.cast_unsigned());
    mean(Entry::Alarm, 1, || {});
    poke(CYCLES + 12, mean(Entry::Alarm, 16, || {}));
    poke(CYCLES + 8, mean(Entry::Vblank, 512, write_table));
}

/// Calls the engine's interrupt handler or its alarm's callback, as the kernel does.
#[inline(never)]
fn timed_pass(entry: Entry, generation: u32) -> u32 {
    // SAFETY: the engine is installed, and its own interrupt is masked.
    let handler: extern "C" fn(u32, u32, u32) =
        unsafe { core::mem::transmute(entry.address() as usize) };
    let start = count();
    handler(VBLANK_END, generation, generation);
    count().wrapping_sub(start)
}
