//! What the test programs share.

#![no_std]
#![feature(asm_experimental_arch)]

pub mod mailbox;
pub mod numbers;
pub mod pads;
pub mod picture;
pub mod play;
pub mod raw;

use bytemuck::Zeroable;
use core::fmt::{self, Write};
use ps2cheat_abi::Syscall;
use ps2cheat_abi::iop::loadfile::{LOAD_ELF, LoadRequest, SERVICE};
use ps2cheat_sys::c_string;
use ps2cheat_sys::kernel::{flush_caches, syscall};
use ps2cheat_sys::register::VBLANK_END;
use ps2cheat_sys::sif::Sif;

/// Reads a word that a cheat or the harness may change.
pub fn peek(address: u32) -> u32 {
    // SAFETY: the addresses are those of `mailbox`, which no program's image reaches.
    unsafe { (address as *const u32).read_volatile() }
}

/// Writes such a word.
pub fn poke(address: u32, value: u32) {
    // SAFETY: as for `peek`.
    unsafe { (address as *mut u32).write_volatile(value) }
}

/// Has the IOP load the program `path`, and returns its entry point.
pub fn load(sif: &Sif, path: &str) -> u32 {
    let request = LoadRequest {
        path: c_string(path).expect("the path is too long"),
        arguments: c_string("all").expect("it is short"),
        ..LoadRequest::zeroed()
    };
    flush_caches();
    let loaded = sif.bind(SERVICE).and_then(|service| service.call(LOAD_ELF, request));
    let [entry, _]: [u32; 2] = loaded.expect("LOADFILE does not answer");
    assert!(entry.cast_signed() > 0, "{path} cannot be loaded");
    entry
}

/// Starts the loaded program at `entry`, with `path` as its argument.
pub fn exec(entry: u32, path: &str) -> ! {
    let path = c_string::<256>(path).expect("the path is too long");
    let vector = [path.as_ptr()];
    flush_caches();
    // SAFETY: this program is over.
    unsafe { syscall(Syscall::ExecPs2, [entry, 0, 1, vector.as_ptr() as u32]) };
    unreachable!("ExecPS2 returned")
}

/// The serial port, which PCSX2 logs.
struct SerialLog;

impl Write for SerialLog {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            // SAFETY: the register takes bytes.
            unsafe { (0x1000_F180 as *mut u8).write_volatile(byte) };
        }
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(SerialLog, "PROGRAM FAULT: {}", info.message());
    loop {
        core::hint::spin_loop();
    }
}

/// Has the kernel wipe memory, and load and start the program `path`.
pub fn load_exec(path: &str) -> ! {
    let path = c_string::<256>(path).expect("the path is too long");
    // SAFETY: this program is over.
    unsafe { syscall(Syscall::LoadExecPs2, [path.as_ptr() as u32, 0, 0, 0]) };
    unreachable!("LoadExecPS2 returned")
}

/// Allows interrupts, as start-up code does: a program inherits that setting from the one before.
pub fn allow_interrupts() {
    // SAFETY: whatever is unmasked has a handler.
    unsafe { core::arch::asm!(ps2cheat_sys::enable_interrupts!()) };
}

/// Adds one to a word.
pub fn tally(address: u32) {
    poke(address, peek(address) + 1);
}

/// Takes the harness's request, or zero.
pub fn take_request() -> u32 {
    let request = peek(mailbox::REQUEST);
    if request != 0 {
        poke(mailbox::REQUEST, 0);
    }
    request
}

/// Puts `handler` at the front of an interrupt line's list, and enables the line.
pub fn add_handler(line: u32, handler: extern "C" fn() -> i32) {
    // SAFETY: the handler is a function of this program.
    unsafe {
        syscall(Syscall::AddIntcHandler, [line, handler as usize as u32, 0, 0]);
        syscall(Syscall::EnableIntc, [line, 0, 0, 0]);
    }
}

/// Unmasks or masks the vblank-end interrupt.
pub fn set_vblank_end(enabled: bool) {
    let call = if enabled { Syscall::EnableIntc } else { Syscall::DisableIntc };
    // SAFETY: every handler on the line is still in memory.
    unsafe { syscall(call, [VBLANK_END, 0, 0, 0]) };
}

/// Waits for the vblank-end flag, and leaves it clear. The kernel takes it first if it is unmasked.
pub fn poll_vblank_end() {
    const INTC_STAT: u32 = 0x1000_F000;
    poke(INTC_STAT, 1 << VBLANK_END);
    while peek(INTC_STAT) & 1 << VBLANK_END == 0 {}
    poke(INTC_STAT, 1 << VBLANK_END);
}

/// Waits until the word at `address` changes.
pub fn wait_for_change(address: u32) {
    let before = peek(address);
    while peek(address) == before {}
}

/// Joins the IOP.
pub fn connect() -> Sif {
    Sif::connect().expect("the IOP does not answer")
}

/// Reboots the IOP, and joins it again.
pub fn reset_iop() -> Sif {
    connect().reset_iop().expect("the IOP does not come back")
}

/// Sets every word of `range`, which holds nothing of this program.
pub fn fill(range: core::ops::Range<u32>, word: u32) {
    for address in range.step_by(4) {
        poke(address, word);
    }
}

/// Says that the program `name` is running, and counts frames until the harness has a request.
pub fn idle(name: u32) -> u32 {
    loop {
        ps2cheat_sys::gs::wait_for_vsync();
        tally(mailbox::FRAMES);
        poke(mailbox::PROGRAM, name);
        if let request @ 1.. = take_request() {
            return request;
        }
    }
}
