//! The test game, linked below 0x100000.

#![no_std]
#![no_main]

use test_programs::mailbox::GAME;
use test_programs::play::play;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    play(GAME, "cdrom0:\\OTHER.ELF;1", || {})
}
