//! The system calls that EELOAD makes.

use core::arch::{asm, naked_asm};
use core::ffi::c_char;

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum LoaderCall {
    Exec = 0x07,
    DisableChannel = 0x17,
    Sleep = 0x32,
    FlushCache = 0x64,
    StopReceiving = 0x6B,
    SendingStatus = 0x76,
    Send = 0x77,
    StartReceiving = 0x78,
    SetRegister = 0x79,
    GetRegister = 0x7A,
}

/// Nothing but EELOAD is in memory, and the kernel keeps what a function must.
#[unsafe(naked)]
extern "C" fn enter(a: u32, b: u32, c: u32, d: u32, number: LoaderCall) -> u32 {
    naked_asm!("lw $3, 16($sp)", "syscall", "jr $31")
}

impl LoaderCall {
    pub fn with(self, a: u32, b: u32) -> u32 {
        enter(a, b, 0, 0, self)
    }
}

pub fn allow_interrupts() {
    // SAFETY: this is `ei`, and every interrupt that is unmasked has a handler in the kernel.
    unsafe { asm!(".word 0x42000038") };
}

pub fn exec(entry: u32, gp: u32, arguments: &[*const c_char]) -> ! {
    LoaderCall::FlushCache.with(0, 0);
    LoaderCall::FlushCache.with(2, 0);
    enter(entry, gp, arguments.len() as u32, arguments.as_ptr() as u32, LoaderCall::Exec);
    unreachable!("ExecPS2 returned")
}

pub fn sleep_for_good() -> ! {
    loop {
        LoaderCall::Sleep.with(0, 0);
    }
}
