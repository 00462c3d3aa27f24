//! A game that keeps rewriting words that cheats hold: first as code, then as data, and then as code again.

#![no_std]
#![no_main]

use ps2cheat_abi::UNCACHED;
use ps2cheat_sys::gs::{FrameBuffers, Standard};
use ps2cheat_sys::kernel::flush_caches;
use ps2cheat_sys::register::VBLANK_END;
use test_programs::mailbox::overlay::*;
use test_programs::play::handler;
use test_programs::{add_handler, peek, poke, set_vblank_end, wait_for_change};

/// Frames after which the engine has seen that a word is no longer rewritten.
const SETTLING: u32 = 70;

/// `li $2, 1`, `jr $31` and `nop`.
const ROUTINE: [u32; 3] = [0x2402_0001, 0x03E0_0008, 0];

fn load_routine(address: u32) {
    for (place, word) in (address..).step_by(4).zip(ROUTINE) {
        poke(place, word);
    }
    flush_caches();
}

/// Whether the cheat's instruction has reached main memory at `address`, and is what runs there.
fn is_patched(address: u32) -> bool {
    // SAFETY: the routine has been loaded there.
    let routine: extern "C" fn() -> u32 = unsafe { core::mem::transmute(address as usize) };
    peek(address | UNCACHED) == PATCH && routine() == PATCH & 0xFFFF
}

/// How many of [`ROUNDS`] frames pass a `test`, after the game has done its `work` in them.
fn count_frames(work: impl Fn(u32), test: impl Fn() -> bool) -> u32 {
    let passes = |&round: &u32| {
        work(round);
        wait_for_change(VBLANKS);
        test()
    };
    wait_for_change(VBLANKS);
    (0..ROUNDS).filter(passes).count() as u32
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    FrameBuffers::new(Standard::Ntsc);
    add_handler(VBLANK_END, handler::<VBLANKS, 0>);
    set_vblank_end(true);
    for _ in 0..4 {
        wait_for_change(VBLANKS);
    }
    let patched = count_frames(|_| load_routine(CODE), || is_patched(CODE));
    let lose = |round: u32| {
        poke(DATA, round);
        poke(DATA + LIVES_OFFSET, round << 8 | 1);
        flush_caches();
    };
    let held =
        count_frames(lose, || peek(DATA) == PATCH && peek(DATA + LIVES_OFFSET) & 0xFF == LIVES);
    let cached = count_frames(lose, || peek(DATA | UNCACHED) != PATCH);

    load_routine(DATA);
    let mut waited = 0;
    while peek(DATA | UNCACHED) != PATCH {
        wait_for_change(VBLANKS);
        waited += 1;
    }
    for _ in 0..SETTLING {
        wait_for_change(VBLANKS);
    }
    let patched_later = count_frames(|_| load_routine(DATA), || is_patched(DATA));
    for (place, result) in
        (RESULTS..).step_by(4).zip([patched, held, cached, waited, patched_later, 1])
    {
        poke(place, result);
    }
    loop {
        wait_for_change(VBLANKS);
    }
}
