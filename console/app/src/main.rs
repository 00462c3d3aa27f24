//! `CHEATS.ELF`: the menu on real hardware.

#![no_std]
#![no_main]

extern crate alloc;

mod display;
mod drives;
mod heap;
mod install;

use alloc::format;
use core::convert::Infallible;
use core::fmt::Write;
use display::Display;
use drives::Drives;
use ps2cheat_menu::{Menu, draw_failure};
use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::pad::Pad;
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::{Error, cdvd};

unsafe extern "C" {
    /// The end of the image, where `ps2cheat build` puts the blob's length and then the blob.
    safe static _end: u32;
}

/// The standard in use, for the panic handler.
static mut STANDARD: Standard = Standard::Ntsc;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let blob = built_in_blob();
    heap::init(blob.as_ptr_range().end as usize);
    let Err(error) = run(blob);
    fail(&format!("The console's I/O processor failed ({error:?}). Switch it off and on again."))
}

fn built_in_blob() -> &'static [u8] {
    let start = &raw const _end as usize + 4;
    // SAFETY: the range is RAM that nothing else uses. A wrong length makes the blob fail its checks.
    unsafe {
        core::slice::from_raw_parts(start as _, (_end as usize).min(heap::END - start - (4 << 20)))
    }
}

fn run(blob: &[u8]) -> Result<Infallible, Error> {
    let sif = Sif::connect()?.reset_iop()?;
    let standard = Drives(&sif).standard();
    // SAFETY: there is one thread.
    unsafe { STANDARD = standard };
    let mut menu = Menu::new(blob).unwrap_or_else(|error| {
        fail(&format!("The cheats cannot be read: {error}. Build this file again on your PC."))
    });
    let mut display = Display::new(standard);
    display.show(None, |canvas| menu.draw(canvas));
    cdvd::init(&sif)?;
    let pad = Pad::open(&sif)?;
    let launch = loop {
        let buttons = pad.buttons();
        if let Some(launch) = menu.update(buttons, &mut Drives(&sif)) {
            break launch;
        }
        display.show(buttons, |canvas| menu.draw(canvas));
    };
    drop(pad);
    // Programs expect the IOP as the kernel's own loader leaves it.
    sif.reset_iop()?;
    install::start(&launch)
}

/// Shows `text` until the console is switched off.
fn fail(text: &str) -> ! {
    // SAFETY: there is one thread.
    let mut display = Display::new(unsafe { STANDARD });
    loop {
        display.show(None, |canvas| draw_failure(canvas, text));
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let mut text = heapless::String::<256>::new();
    // A message that is cut short is still worth showing.
    let _ = write!(text, "Please report this fault: {}", info.message());
    // The heap may be what ran out, and nothing on it is needed any more.
    heap::init(&raw const _end as usize);
    fail(&text)
}
