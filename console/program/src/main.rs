//! `CHEATS.ELF`: the menu on real hardware.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

extern crate alloc;

mod appended;
mod display;
mod drives;
mod heap;
mod imitation;
mod install;
mod launcher;
mod processor;

use alloc::{format, vec::Vec};
use core::convert::Infallible;
use core::fmt::Write;
use display::Display;
use drives::Drives;
use ps2cheat_abi::monitor;
use ps2cheat_engine::RAM_SIZE;
use ps2cheat_handover::Launch;
use ps2cheat_menu::{Inheritance, Menu, draw_failure};
use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::loadfile::load_module_with;
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::start::arguments;
use ps2cheat_sys::{IopError, idle, kernel, rom};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    kernel::dismiss_launchers_interrupts();
    let started = idle::worked();
    // A launcher's own block of arguments may lie where the heap will be.
    let own_path = arguments().next().unwrap_or_default();
    let own_path = &heapless::String::<256>::try_from(own_path).unwrap_or_default();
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

/// The TV standard, by the region letter in the ROM's version.
fn standard() -> Standard {
    match rom::version() {
        Some([_, _, _, _, b'E', ..]) => Standard::Pal,
        _ => Standard::Ntsc,
    }
}

fn run(mut menu: Menu, own_path: &str, started: u32) -> Result<Infallible, IopError> {
    // The picture comes first, since any answer from the IOP may be slow.
    let mut display = Display::new(standard(), started);
    display.show(None, true, |canvas| menu.draw(canvas));
    let mut sif = Sif::connect()?;
    let mut inheritance = launcher::inheritance(&sif, own_path);
    let mut rescued = Vec::new();
    let launch = loop {
        if inheritance != Inheritance::Kept {
            sif = sif.reset_iop()?;
        }
        let mut drives = Drives::new(&sif, inheritance, rescued);
        match drives.start() {
            Ok(()) => break play(&mut menu, &mut display, drives),
            // The launcher has ended the pad's driver, or left modules that ours cannot join.
            Err(_) if inheritance == Inheritance::Kept => {
                let mut paths = menu.loader_paths(&mut drives);
                paths.push(launcher::blob_beside(own_path));
                rescued = drives.rescue(paths);
                inheritance = Inheritance::Unusable;
            }
            Err(error) => return Err(error),
        }
    };
    adapt_to_game(&sif, &launch.executable.path);
    sif.reset_iop_for_program()?;
    install::start(&launch)
}

fn play(menu: &mut Menu, display: &mut Display, mut drives: Drives) -> Launch {
    loop {
        let buttons = drives.buttons();
        if let Some(launch) = menu.update(buttons, &mut drives) {
            return launch;
        }
        display.show(buttons, menu.is_busy(), |canvas| menu.draw(canvas));
    }
}

/// From SCPH-75000 on the IOP is emulated, and `XPARAM` has settings that some games need of it. They
/// outlast a reset.
fn adapt_to_game(sif: &Sif, path: &str) {
    if path.starts_with("cdrom0:") && rom::has_file("XPARAM") {
        // Nearly every game runs without it, so a failure stops nothing.
        let _ = load_module_with(sif, "rom0:XPARAM", ps2cheat_disc::file_name(path));
    }
}

/// Shows `text` until the console is switched off.
fn fail(text: &str) -> ! {
    let mut display = Display::new(standard(), idle::worked());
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
