//! Harbour Run: a game that starts and runs as retail games do.
//!
//! It is a second opinion on the product, and so shares no code and no constant with it. `library`
//! does what Sony's libraries are known to do from decompiled games, and `game` uses it.

#![no_std]
#![feature(asm_experimental_arch)]

mod game;
mod hardware;
pub mod layout;
mod library;
pub mod mailbox;

use core::fmt::Write;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(hardware::SerialLog, "PROGRAM FAULT: {}", info.message());
    loop {
        core::hint::spin_loop();
    }
}
