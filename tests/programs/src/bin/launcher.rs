//! A boot program that only starts the game, perhaps after a picture.

#![no_std]
#![no_main]

use ps2cheat_sys::gs::{FrameBuffers, Standard};
use test_programs::mailbox::launcher::{NAME, SHOW};
use test_programs::mailbox::request::{EXEC, LOAD_EXEC};
use test_programs::{exec, idle, load, load_exec, reset_iop};

const GAME: &str = "cdrom0:\\OTHER.ELF;1";

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    loop {
        match idle(NAME) {
            SHOW => _ = FrameBuffers::new(Standard::Ntsc),
            EXEC => exec(load(&reset_iop(), GAME), GAME),
            LOAD_EXEC => load_exec(GAME),
            request => panic!("unknown request {request}"),
        }
    }
}
