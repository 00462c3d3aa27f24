//! `host:`, the folder of the booted ELF. PCSX2 serves calls made through an `ioman` import table.

use core::arch::global_asm;

unsafe extern "C" {
    fn host_open(path: *const u8, flags: u32, mode: u32) -> i32;
    safe fn host_close(descriptor: i32) -> i32;
    fn host_read(descriptor: i32, buffer: *mut u8, size: usize) -> i32;
    fn host_write(descriptor: i32, buffer: *const u8, size: usize) -> i32;
    safe fn host_seek(descriptor: i32, offset: u32, origin: u32) -> i32;
    fn host_make_folder(path: *const u8) -> i32;
    fn host_remove(path: *const u8) -> i32;
    fn host_remove_folder(path: *const u8) -> i32;
    fn host_open_folder(path: *const u8) -> i32;
    safe fn host_close_folder(descriptor: i32) -> i32;
    fn host_read_folder(descriptor: i32, entry: *mut HostEntry) -> i32;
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
    "import host_write, 7",
    "import host_seek, 8",
    "import host_remove, 10",
    "import host_make_folder, 11",
    "import host_remove_folder, 12",
    "import host_open_folder, 13",
    "import host_close_folder, 14",
    "import host_read_folder, 15",
    ".word 0, 0",
    // Reached if PCSX2 declines.
    "1: jr $31",
    "li $2, -19",
    ".set pop",
);

/// An entry of a folder, as FILEIO sends it.
pub type HostEntry = [u32; 75];

/// A path on `host:` that ends in a zero byte.
pub struct Path([u8; 300]);

impl Path {
    pub fn new(parts: &[&str]) -> Self {
        let mut bytes = [0; 300];
        let text = "host:".bytes().chain(parts.iter().flat_map(|part| part.bytes()));
        for (slot, byte) in bytes[..299].iter_mut().zip(text) {
            *slot = byte;
        }
        Self(bytes)
    }

    pub fn remove(&self) -> bool {
        // SAFETY: the path ends in a zero byte.
        unsafe { host_remove(self.0.as_ptr()) >= 0 }
    }

    pub fn remove_folder(&self) -> bool {
        // SAFETY: the path ends in a zero byte.
        unsafe { host_remove_folder(self.0.as_ptr()) >= 0 }
    }

    pub fn make_folder(&self) -> bool {
        // SAFETY: the path ends in a zero byte.
        unsafe { host_make_folder(self.0.as_ptr()) >= 0 }
    }
}

pub struct HostFile(i32);

impl HostFile {
    /// The file and its size.
    pub fn open(path: &Path, flags: u32) -> Option<(Self, u32)> {
        // SAFETY: the path ends in a zero byte.
        let descriptor = unsafe { host_open(path.0.as_ptr(), flags, 0o644) };
        (descriptor >= 0).then(|| (Self(descriptor), host_seek(descriptor, 0, 2) as u32))
    }

    pub fn read(&self, position: u32, buffer: &mut [u8]) {
        host_seek(self.0, position, 0);
        // SAFETY: at most the buffer's length is written.
        unsafe { host_read(self.0, buffer.as_mut_ptr(), buffer.len()) };
    }

    pub fn append(&self, bytes: &[u8]) {
        // SAFETY: the bytes are only read.
        unsafe { host_write(self.0, bytes.as_ptr(), bytes.len()) };
    }
}

impl Drop for HostFile {
    fn drop(&mut self) {
        host_close(self.0);
    }
}

pub struct HostFolder(i32);

impl HostFolder {
    pub fn open(path: &Path) -> Option<Self> {
        // SAFETY: the path ends in a zero byte.
        let descriptor = unsafe { host_open_folder(path.0.as_ptr()) };
        (descriptor >= 0).then(|| Self(descriptor))
    }

    pub fn read(&self) -> Option<HostEntry> {
        let mut entry = [0; 75];
        // SAFETY: that is the size of an entry.
        (unsafe { host_read_folder(self.0, &raw mut entry) } > 0).then_some(entry)
    }
}

impl Drop for HostFolder {
    fn drop(&mut self) {
        host_close_folder(self.0);
    }
}
