//! Starting programs, and passing them their arguments.

use crate::hardware::{INTC_MASK, flush_data_cache, read, write};
use crate::vectors::{HANDLERS, enter_program};
use core::ffi::CStr;
use core::ptr::{copy_nonoverlapping, write_bytes};

const RAM_END: u32 = 0x0200_0000;
/// Where the loader runs, and where the ROM keeps it.
const LOADER: u32 = 0x8_2000;
const LOADER_IN_ROM: u32 = 0xBFC3_0000;
const LOADER_SIZE: usize = 0x1_0000;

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

    /// `ExecPS2`.
    pub fn exec(&mut self, entry: u32, count: u32, vector: u32) -> ! {
        self.0.clear();
        self.push_vector(count, vector);
        begin(entry)
    }

    /// `LoadExecPS2`, or without a `path` the first boot.
    pub fn start_loader(&mut self, path: Option<u32>, count: u32, vector: u32) -> ! {
        self.0.clear();
        if let Some(path) = path {
            self.push(c"EELOAD");
            self.push(c_string(path));
            self.push_vector(count, vector);
        }
        flush_data_cache();
        let uncached = (0xA000_0000 + LOADER) as *mut u8;
        // SAFETY: this is user memory, and the program that had it is over.
        unsafe {
            // RAM is blank at power-on.
            if path.is_some() {
                write_bytes(uncached, 0, (RAM_END - LOADER) as usize);
            }
            copy_nonoverlapping(LOADER_IN_ROM as *const u8, uncached, LOADER_SIZE);
        }
        begin(LOADER)
    }

    /// `SetupThread`: fills in the program's argument block, and returns its stack pointer.
    pub fn set_up_thread(&self, stack: u32, size: u32, block: u32) -> u32 {
        let mut text = block + 4 + 16 * 4;
        // SAFETY: the block is a count, 16 pointers and 256 bytes.
        unsafe { copy_nonoverlapping(self.0.as_ptr(), text as *mut u8, self.0.len()) };
        let mut count = 0;
        for argument in self.0.split_inclusive(|&byte| byte == 0) {
            count += 1;
            write(block + 4 * count, text);
            text += argument.len() as u32;
        }
        write(block, count);
        // The thread's context is kept at the top of its stack.
        (if stack == u32::MAX { RAM_END - 0x1000 } else { stack + size }) - 0x2A0
    }
}

fn c_string(address: u32) -> &'static CStr {
    // SAFETY: the program promised a string, and it is copied before anything changes.
    unsafe { CStr::from_ptr(address as _) }
}

/// No handler and no enabled interrupt outlives a program.
fn begin(entry: u32) -> ! {
    write(INTC_MASK, read(INTC_MASK));
    flush_data_cache();
    // SAFETY: interrupts are off, and nothing on the kernel's stack is needed again.
    unsafe {
        HANDLERS = [[[0; 2]; 8]; 16];
        enter_program(entry)
    }
}
