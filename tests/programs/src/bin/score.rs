//! A game with a score that nothing gives away but its changes, among numbers that act like it.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use ps2cheat_sys::gs::{FrameBuffers, Standard};
use test_programs::mailbox::score::*;
use test_programs::mailbox::{FRAMES, GAME, PROGRAM};
use test_programs::picture::draw;
use test_programs::{peek, poke, take_request};

/// Words of which a few change in every frame.
const WORLD: u32 = 0x0080_0000;
const WORLD_WORDS: u32 = 0x4_0000;
/// Counters that rise in every frame, and ones that rise with the score.
const COUNTERS: u32 = 0x00A0_0000;
/// A copy of the score that the game writes and never reads.
const COPY: u32 = 0x0070_0010;

// The function at `PRIZE_CODE`.
core::arch::global_asm!(
    ".section .text.first, \"ax\"",
    ".set push",
    ".set noreorder",
    ".globl prize",
    "prize: li $2, {prize}",
    "jr $31",
    "nop",
    ".set pop",
    prize = const PRIZE,
);

unsafe extern "C" {
    safe fn prize() -> u32;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut screen = FrameBuffers::new(Standard::Ntsc);
    let mut state = 1_u32;
    let mut random_word = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (WORLD + 4 * ((state >> 8) % WORLD_WORDS), state >> 20)
    };
    let score = 0x0100_0000 + random_word().0 % 0x8_0000;
    let add = |address, amount: u32| poke(address, peek(address).wrapping_add(amount));
    for (address, value) in
        (0..WORLD_WORDS).map(|_| random_word()).chain([(score, 1200), (COPY, 1200)])
    {
        poke(address, value);
    }
    for frame in 1.. {
        draw(&mut screen, [peek(score), frame]);
        screen.present();
        poke(SHOWN, peek(score).wrapping_mul(SCRAMBLE));
        for (address, value) in (0..200).map(|_| random_word()) {
            poke(address, value);
        }
        for index in 0..8 {
            add(COUNTERS + 4 * index, index);
        }
        let request = take_request();
        if request != 0 {
            add(score, if request == WIN { prize() } else { PENALTY.wrapping_neg() });
            add(COUNTERS + 0x100, 1);
            poke(COPY, peek(score));
        }
        poke(FRAMES, frame);
        poke(PROGRAM, GAME);
    }
    unreachable!()
}
