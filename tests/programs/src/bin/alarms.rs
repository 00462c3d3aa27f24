//! A game that polls, and keeps pairs of alarms a few lines apart at random places in the frame.
//!
//! Alone it never stalls: its interrupts are off only for less than the gap within a pair.

#![no_std]
#![no_main]

use ps2cheat_abi::Syscall;
use ps2cheat_sys::gs::{FrameBuffers, Standard, wait_for_vsync};
use ps2cheat_sys::kernel::syscall;
use test_programs::mailbox::alarms::*;
use test_programs::mailbox::{FRAMES, GAME, PROGRAM};
use test_programs::{peek, poke, tally};

/// Timer 0 is the clock, since the count of the alarms' own timer may be set back while they ring.
const SCAN_LINES: u32 = 0x1000_0000;
const CLOCK_MODE: u32 = 0x1000_0010;
const COUNTING_LINES: u32 = 0x83;
/// The state of its random numbers.
const SEED: u32 = FIRED + 0x20;

fn random(limit: u32) -> u32 {
    poke(SEED, peek(SEED).wrapping_mul(0x41C6_4E6D).wrapping_add(12345));
    (peek(SEED) >> 16) % limit
}

/// Sets an alarm whose callback gets the line at which it is due, and returns its id.
fn set(call: Syscall, lines: u32, callback: extern "C" fn(u32, u32, u32)) -> u32 {
    let due = peek(SCAN_LINES) + lines;
    tally(SET);
    // SAFETY: the callback is a function of this program.
    unsafe { syscall(call, [lines, callback as usize as u32, due, 0]) }
}

extern "C" fn ring(_id: u32, _time: u32, due: u32) {
    let error = (peek(SCAN_LINES).wrapping_sub(due) as i16).unsigned_abs();
    poke(WORST_ERROR, peek(WORST_ERROR).max(error.into()));
    tally(FIRED);
}

extern "C" fn ring_and_repeat(id: u32, time: u32, due: u32) {
    ring(id, time, due);
    set_pair(Syscall::InterruptSetAlarm);
}

fn set_pair(call: Syscall) {
    let first = 8 + if random(8) == 0 { random(600) } else { random(40) };
    // Either of the two sets the next pair.
    let mut callbacks = [ring, ring_and_repeat];
    callbacks.rotate_left(random(2) as usize);
    set(call, first, callbacks[0]);
    set(call, first + 1 + random(4), callbacks[1]);
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    FrameBuffers::new(Standard::Ntsc);
    poke(CLOCK_MODE, COUNTING_LINES);
    wait_for_vsync();
    set_pair(Syscall::SetAlarm);
    let mut fired = 0;
    let mut silence = 0;
    loop {
        wait_for_vsync();
        poke(MOST_PENDING, peek(MOST_PENDING).max(peek(SET).saturating_sub(peek(FIRED))));
        silence = if peek(FIRED) == core::mem::replace(&mut fired, peek(FIRED)) {
            silence + 1
        } else {
            0
        };
        poke(LONGEST_SILENCE, peek(LONGEST_SILENCE).max(silence));
        tally(FRAMES);
        poke(PROGRAM, GAME);
    }
}
