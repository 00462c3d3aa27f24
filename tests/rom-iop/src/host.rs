//! `host:`, the folder of the booted ELF. PCSX2 serves calls made through an `ioman` import table.

use core::arch::global_asm;

unsafe extern "C" {
    fn host_open(path: *const u8, flags: u32) -> i32;
    safe fn host_close(descriptor: i32) -> i32;
    fn host_read(descriptor: i32, buffer: *mut u8, size: usize) -> i32;
    safe fn host_seek(descriptor: i32, offset: u32, origin: u32) -> i32;
}

global_asm!(
    ".section .data.imports, \"aw\"",
    ".set push",
    ".set noreorder",
    ".balign 16",
    ".word 0x41E00000, 0, 0x101",
    ".ascii \"ioman\\0\\0\\0\"",
    ".macro import name, index",
    ".globl \\name",
    "\\name: j 1f",
    "addiu $zero, $zero, \\index",
    ".endm",
    "import host_open, 4",
    "import host_close, 5",
    "import host_read, 6",
    "import host_seek, 8",
    ".word 0, 0",
    // Reached if PCSX2 declines.
    "1: jr $31",
    "li $2, -19",
    ".set pop",
);

pub struct File(i32);

impl File {
    /// The file and its size.
    pub fn open(path: &str) -> Option<(Self, u32)> {
        let mut terminated = [0; 257];
        terminated[..path.len()].copy_from_slice(path.as_bytes());
        // SAFETY: the path ends in a zero byte.
        let descriptor = unsafe { host_open(terminated.as_ptr(), 1) };
        (descriptor >= 0).then(|| (Self(descriptor), host_seek(descriptor, 0, 2) as u32))
    }

    pub fn read(&self, position: u32, buffer: &mut [u8]) {
        host_seek(self.0, position, 0);
        // SAFETY: at most the buffer's length is written.
        unsafe { host_read(self.0, buffer.as_mut_ptr(), buffer.len()) };
    }
}

impl Drop for File {
    fn drop(&mut self) {
        host_close(self.0);
    }
}
