//! `CHEATS.ELF`: the menu on real hardware.

#![no_std]
#![no_main]

extern crate alloc;

mod appended;
mod display;
mod drives;
mod heap;
mod install;

use alloc::format;
use core::convert::Infallible;
use core::fmt::Write;
use display::Display;
use drives::Drives;
use ps2cheat_abi::monitor;
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_handover::Launch;
use ps2cheat_menu::{Menu, draw_failure};
use ps2cheat_sys::file::has_driver;
use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::start::arguments;
use ps2cheat_sys::{Error, idle};

/// The standard in use, for the panic handler.
static mut STANDARD: Standard = Standard::Ntsc;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let started = idle::worked();
    let own_path = arguments().next().unwrap_or_default();
    // SAFETY: this is the program's start, so nothing has used the heap.
    let menu = unsafe { appended::menu(own_path) };
    let Err(error) = run(menu, own_path, started);
    fail(&format!("The console's I/O processor failed ({error:?}). Switch it off and on again."))
}

/// The most RAM that was in use for the program, its stack and its heap.
fn memory_in_use() -> usize {
    let image = appended::start() - monitor::ADDRESS as usize;
    image + heap::peak() + (RAM_SIZE as usize - heap::END)
}

fn run(mut menu: Menu, own_path: &str, started: u32) -> Result<Infallible, Error> {
    // A reset would take away the launcher's USB or network driver, and the ROM has neither.
    let mut sif = Sif::connect()?;
    let is_needed =
        own_path.starts_with("host") || has_driver(&sif, "mass:/CHEATS.ELF") == Ok(true);
    let inherited = if is_needed { drives::standard(&sif) } else { None };
    let mut is_inherited = inherited.is_some();
    if !is_inherited {
        sif = sif.reset_iop()?;
    }
    let standard = inherited.or_else(|| drives::standard(&sif)).unwrap_or(Standard::Ntsc);
    // SAFETY: there is one thread.
    unsafe { STANDARD = standard };
    let mut display = Display::new(standard, started);
    display.show(None, true, |canvas| menu.draw(canvas));
    let launch = loop {
        match Drives::start(&sif).map(|drives| play(&mut menu, &mut display, drives)) {
            Ok(launch) => break launch,
            // What the launcher left does not work with the ROM's modules.
            Err(_) if core::mem::take(&mut is_inherited) => sif = sif.reset_iop()?,
            Err(error) => return Err(error),
        }
    };
    // Programs expect the IOP as the kernel's own loader leaves it.
    sif.reset_iop()?;
    install::start(&launch)
}

fn play(menu: &mut Menu, display: &mut Display, mut drives: Drives) -> Launch {
    loop {
        let buttons = drives.pad.buttons();
        if let Some(launch) = menu.update(buttons, &mut drives) {
            return launch;
        }
        display.show(buttons, menu.is_busy(), |canvas| menu.draw(canvas));
    }
}

/// Shows `text` until the console is switched off.
fn fail(text: &str) -> ! {
    // SAFETY: there is one thread.
    let mut display = Display::new(unsafe { STANDARD }, idle::worked());
    loop {
        display.show(None, false, |canvas| draw_failure(canvas, text));
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let mut text = heapless::String::<256>::new();
    // A message that is cut short is still worth showing.
    let _ = match info.location() {
        Some(at) => {
            writeln!(text, "Please report this fault in {}, line {}:", at.file(), at.line())
        }
        None => writeln!(text, "Please report this fault:"),
    };
    let _ = write!(text, "{}", info.message());
    // SAFETY: the heap may be what ran out, and neither it nor the blob is used again.
    unsafe { heap::init(appended::start()) };
    fail(&text)
}
