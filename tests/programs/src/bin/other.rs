//! A second program on the game's disc, which no cheat is for.

#![no_std]
#![no_main]

use test_programs::mailbox::{BOOT_PATH, OTHER};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    test_programs::play::play(OTHER, BOOT_PATH, || {})
}
