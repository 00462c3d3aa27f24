//! The test game. It polls `INTC_STAT` for vsync, as games without a vsync callback do.

#![no_std]
#![no_main]

use ps2cheat_sys::gs::{Screen, Sprite, Standard};
use test_programs::mailbox::*;
use test_programs::{peek, poke};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut screen = Screen::new(Standard::Ntsc);
    let (mut car, mut money) = (0, 0);
    for frame in 1.. {
        draw(&mut screen, [car, money]);
        screen.present();
        car = peek(CAR);
        poke(CAR, OWN_CAR);
        if peek(MONEY) == core::mem::replace(&mut money, peek(MONEY)) + 1 {
            poke(STREAK, peek(STREAK) + 1);
        } else if peek(STREAK) != 0 {
            poke(STREAK, 0);
            poke(STREAKS_BROKEN, peek(STREAKS_BROKEN) + 1);
        }
        poke(CAR_SEEN, car);
        poke(FRAMES, frame);
        poke(PROGRAM, GAME);
    }
    unreachable!()
}

/// Shows each word in seven-segment hex.
fn draw(screen: &mut Screen, words: [u32; 2]) {
    const DIGITS: [u8; 16] = [
        0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79,
        0x71,
    ];
    const SEGMENTS: [[i32; 4]; 7] = [
        [0, 0, 44, 8],
        [36, 0, 8, 44],
        [36, 36, 8, 44],
        [0, 72, 44, 8],
        [0, 36, 8, 44],
        [0, 0, 8, 44],
        [0, 36, 44, 8],
    ];
    let mut fill =
        |position, size, colour| screen.draw(Sprite { position, size, colour, mask: None });
    fill([0, 0], [640, 448], [16, 64, 56, 255]);
    for (word, top) in words.into_iter().zip([100, 260]) {
        for (place, left) in (0..8).rev().zip((88..).step_by(60)) {
            let lit = DIGITS[(word >> (4 * place) & 15) as usize];
            for (_, [x, y, w, h]) in (0..).zip(SEGMENTS).filter(|(bit, _)| lit >> bit & 1 != 0) {
                fill([left + x, top + y], [w, h], [240, 240, 200, 255]);
            }
        }
    }
}
