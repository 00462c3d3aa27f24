//! A second program on the game's disc.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

#[path = "../hookable.rs"]
mod hookable;

use test_programs::mailbox::{BOOT_PATH, OTHER};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    test_programs::play::play(OTHER, BOOT_PATH, hookable::call_thrice)
}
