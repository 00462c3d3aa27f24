//! The front end of a loader in the manner of OPL. It clears low memory and starts its core there.

#![no_std]
#![no_main]

use ps2cheat_sys::gs::{Screen, Standard};
use test_programs::mailbox::loader::{CORE_START, FRONT, GAME_MEMORY, MODULES};
use test_programs::{exec, fill, idle, load, reset_iop};

const CORE: &str = "cdrom0:\\CORE.ELF;1";

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    Screen::new(Standard::Ntsc);
    let modules_end = idle(FRONT);
    fill(CORE_START..GAME_MEMORY.start, 0);
    fill(MODULES..modules_end, u32::from_le_bytes(*b".IRX"));
    exec(load(&reset_iop(), CORE), CORE)
}
