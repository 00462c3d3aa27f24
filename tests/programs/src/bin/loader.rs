//! The front end of a loader in the manner of OPL. It clears low memory and starts its core there.

#![no_std]
#![no_main]

use ps2cheat_abi::Syscall;
use ps2cheat_sys::cpu::kernel_copy;
use ps2cheat_sys::gs::{FrameBuffers, Standard};
use ps2cheat_sys::kernel::{flush_caches, handler, syscall};
use ps2cheat_sys::start::arguments_address;
use test_programs::mailbox::BOOT_PATH;
use test_programs::mailbox::loader::*;
use test_programs::{allow_interrupts, exec, fill, idle, load, load_exec, peek, poke, reset_iop};

const CORE: &str = "cdrom0:\\CORE.ELF;1";
const MODULE_WORD: u32 = u32::from_le_bytes(*b".IRX");
const PAGE: core::ops::Range<u32> = 0x8_0000..0x8_1000;
const KERNEL_SEGMENT: u32 = 0x8000_0000;
const HOLE: u32 = 0x8003_0000;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    allow_interrupts();
    let mut has_cheats = false;
    poke(ARGUMENTS, arguments_address());
    // With no picture yet, its first request comes before any call that the engine watches.
    let mut request = idle(FRONT);
    while request < MODULES {
        match request {
            USE_PAGE => use_page(),
            SELECT_VIDEO => {
                use_page();
                let hook = KERNEL_SEGMENT | PAGE.start;
                // SAFETY: the code there passes the call on.
                unsafe { syscall(Syscall::SetSyscall, [Syscall::SetGsCrt as u32, hook, 0, 0]) };
            }
            MENU => load_exec("host:CHEATS.ELF"),
            USE_HOLE => use_hole(),
            USE_OWN_CHEATS => has_cheats = true,
            _ => panic!("unknown request {request}"),
        }
        FrameBuffers::new(Standard::Ntsc);
        request = idle(FRONT);
    }
    FrameBuffers::new(Standard::Ntsc);
    fill(CORE_START..GAME_MEMORY.start, 0);
    fill(MODULES..request, MODULE_WORD);
    for (setting, value) in SETTINGS.into_iter().zip([request, has_cheats.into()]) {
        poke(setting, value);
    }
    // The core's first argument is the game's path.
    exec(load(&reset_iop(), CORE), BOOT_PATH)
}

/// Fills the page with instructions that trap, after a jump to the handler of `SetGsCrt`.
fn use_page() {
    const BREAK: u32 = 0xD;
    const JUMP: u32 = 2 << 26;
    fill(PAGE, BREAK);
    poke(PAGE.start, JUMP | (handler(Syscall::SetGsCrt) & !KERNEL_SEGMENT) >> 2);
    poke(PAGE.start + 4, 0);
    flush_caches();
}

fn use_hole() {
    const BUFFER: u32 = 0x0080_0000;
    let bytes = peek(HOLE_USED) - HOLE;
    fill(BUFFER..BUFFER + bytes, MODULE_WORD);
    // SAFETY: a loader takes the hole to be free.
    unsafe { kernel_copy(HOLE, BUFFER, bytes as usize) };
    flush_caches();
    reset_iop();
}
