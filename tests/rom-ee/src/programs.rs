//! Starting programs, and passing them their arguments.

use crate::Kernel;
use crate::hardware::{flush_data_cache, read, write};
use crate::threads::RESERVED_STACK;
use crate::vectors::enter_program;
use core::ffi::CStr;
use core::ptr::{copy_nonoverlapping, write_bytes};

pub const RAM_END: u32 = 0x0200_0000;
/// Where the loader runs, and where the ROM keeps it.
const LOADER: u32 = 0x8_2000;
const LOADER_IN_ROM: u32 = 0xBFC3_0000;
const LOADER_SIZE: usize = 0x1_0000;
/// Where the ROM has its version, and where the first two versions keep the loader once they have booted.
const VERSION_IN_ROM: u32 = 0xBFC0_0450;
const LOADER_IN_KERNEL: u32 = 0xA003_0000;

/// The arguments of the latest program, each ending in a zero byte.
pub struct Arguments(heapless::Vec<u8, 256>);

impl Arguments {
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    fn push(&mut self, text: &CStr) {
        self.0.extend_from_slice(text.to_bytes_with_nul()).expect("the arguments are too long");
    }

    fn push_vector(&mut self, count: u32, vector: u32) {
        for index in 0..count {
            self.push(c_string(read(vector + 4 * index)));
        }
    }
}

/// `ExecPS2`.
pub fn exec(kernel: &mut Kernel, entry: u32, count: u32, vector: u32) -> ! {
    kernel.arguments.0.clear();
    kernel.arguments.push_vector(count, vector);
    begin(kernel, entry)
}

/// `LoadExecPS2`, or without a `path` the first boot.
pub fn start_loader(kernel: &mut Kernel, path: Option<u32>, count: u32, vector: u32) -> ! {
    kernel.arguments.0.clear();
    if let Some(path) = path {
        kernel.arguments.push(c"EELOAD");
        kernel.arguments.push(c_string(path));
        kernel.arguments.push_vector(count, vector);
    }
    flush_data_cache();
    if is_early_rom() {
        let is_intact = |at: u32| read(LOADER_IN_KERNEL + at) == read(LOADER_IN_ROM + at);
        assert!((0..LOADER_SIZE as u32).step_by(4).all(is_intact), "EELOAD has been overwritten");
    }
    let uncached = (0xA000_0000 + LOADER) as *mut u8;
    // SAFETY: this is user memory, and the program that had it is over.
    unsafe {
        // RAM is blank at power-on.
        if path.is_some() {
            write_bytes(uncached, 0, (RAM_END - LOADER) as usize);
        }
        copy_nonoverlapping(LOADER_IN_ROM as *const u8, uncached, LOADER_SIZE);
    }
    begin(kernel, LOADER)
}

/// Whether the ROM says that it is version 1.00 or 1.01.
fn is_early_rom() -> bool {
    matches!(&read(VERSION_IN_ROM).to_le_bytes(), b"0100" | b"0101")
}

/// Does what the patch does with which those versions boot.
pub fn keep_loader_of_early_rom() {
    if is_early_rom() {
        // SAFETY: nothing else of the kernel's is there.
        unsafe {
            copy_nonoverlapping(LOADER_IN_ROM as *const u8, LOADER_IN_KERNEL as _, LOADER_SIZE)
        };
    }
}

/// `SetupThread`: fills in the program's argument block, and returns its stack pointer.
pub fn set_up_thread(
    kernel: &mut Kernel,
    [gp, stack, size, block, exit_function]: [u32; 5],
) -> u32 {
    let arguments = &kernel.arguments.0;
    let mut text = block + 4 + 16 * 4;
    // SAFETY: the block is a count, 16 pointers and 256 bytes.
    unsafe { copy_nonoverlapping(arguments.as_ptr(), text as *mut u8, arguments.len()) };
    let mut count = 0;
    for argument in arguments.split_inclusive(|&byte| byte == 0) {
        count += 1;
        write(block + 4 * count, text);
        text += argument.len() as u32;
    }
    write(block, count);

    kernel.threads.exit_function = exit_function;
    let thread = kernel.threads.current();
    thread.gp = gp;
    thread.stack = if stack == u32::MAX { RAM_END - 0x1000 - size } else { stack };
    thread.stack_size = size;
    thread.stack + size - RESERVED_STACK
}

pub fn c_string(address: u32) -> &'static CStr {
    // SAFETY: the program promised a string, and it is copied before anything changes.
    unsafe { CStr::from_ptr(address as _) }
}

/// No thread, semaphore, handler or alarm outlives a program.
fn begin(kernel: &mut Kernel, entry: u32) -> ! {
    kernel.threads.reset();
    kernel.semaphores = crate::semaphores::Semaphores::new();
    kernel.handlers.reset();
    kernel.alarms.reset();
    flush_data_cache();
    // SAFETY: interrupts are off, and nothing on the kernel's stack is needed again.
    unsafe { enter_program(entry) }
}
