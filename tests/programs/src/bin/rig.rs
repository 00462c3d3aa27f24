//! A game that runs or times the engine's passes when the harness asks.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

#[path = "../timing.rs"]
mod timing;

use ps2cheat_abi::Syscall;
use ps2cheat_sys::gs::{FrameBuffers, Standard, wait_for_vsync};
use ps2cheat_sys::kernel::{flush_data_cache, syscall};
use ps2cheat_sys::register::VBLANK_END;
use ps2cheat_sys::start::_start;
use test_programs::mailbox::rig::*;
use test_programs::mailbox::{BOOT_PATH, GAME, request};
use test_programs::play::handler;
use test_programs::{add_handler, exec, pads, peek, poke};
use test_programs::{poll_vblank_end, set_vblank_end, wait_for_change};
use timing::KernelStopwatch;

const INTC_STAT: u32 = 0x1000_F000;
const PAD_AREA: u32 = BASE + 0x1_C000;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let stopwatch = KernelStopwatch::new();
    if peek(READY) != GAME {
        FrameBuffers::new(Standard::Ntsc);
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
            TIME => {
                open_pad();
                poke(CYCLES, mean(1, || stopwatch.vblank()));
                poke(CYCLES + 4, mean(256, || stopwatch.vblank()));
                let changed_frame = || {
                    write_table();
                    stopwatch.vblank()
                };
                poke(CYCLES + 8, mean(512, changed_frame));
            }
            TIME_POLLING => {
                open_pad();
                let frames =
                    [KernelStopwatch::frame_with_calls, KernelStopwatch::frame_without_calls];
                for (place, frame) in (CYCLES..).step_by(4).zip(frames) {
                    // The engine finds out once where a field ends.
                    mean(4, || frame(&stopwatch));
                    poke(place, mean(8, || frame(&stopwatch)));
                }
                poke(CYCLES + 8, stopwatch.alarm_call());
                set_vblank_end(true);
                poke(CYCLES + 12, stopwatch.calls());
                set_vblank_end(false);
            }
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

fn open_pad() {
    pads::open(request::OLD_LIBPAD, PAD_AREA);
    for _ in 0..16 {
        wait_for_vsync();
    }
}

fn mean(times: u32, cycles: impl Fn() -> u32) -> u32 {
    (0..times).map(|_| cycles()).sum::<u32>() / times
}
