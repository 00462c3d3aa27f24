//! The test game.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

#[path = "../hookable.rs"]
mod hookable;

use test_programs::mailbox::GAME;
use test_programs::play::play;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    play(GAME, "cdrom0:\\OTHER.ELF;1", hookable::call_thrice)
}
