//! Directory entries, which cards and `.psu` files share.

use super::pages::PAGE;

/// Offsets in an entry.
const MODE: usize = 0x00;
const LENGTH: usize = 0x04;
const FIRST_CLUSTER: usize = 0x10;
const NAME: std::ops::Range<usize> = 0x40..0x60;
/// Bits of the mode.
const IS_FILE: u32 = 0x0010;
const IS_FOLDER: u32 = 0x0020;
const EXISTS: u32 = 0x8000;

pub struct Entry {
    mode: u32,
    /// Bytes in a file, or entries in a folder.
    pub length: usize,
    pub cluster: u32,
    pub name: String,
}

impl Entry {
    pub fn parse(page: &[u8; PAGE]) -> Self {
        let name = page[NAME].split(|&byte| byte == 0).next().unwrap_or_default();
        Self {
            mode: word(page, MODE),
            length: word(page, LENGTH) as usize,
            cluster: word(page, FIRST_CLUSTER),
            name: String::from_utf8_lossy(name).replace(|c: char| c.is_control() || c == '/', "?"),
        }
    }

    pub fn is_file(&self) -> bool {
        self.mode & (EXISTS | IS_FOLDER | IS_FILE) == EXISTS | IS_FILE
    }

    pub fn is_folder(&self) -> bool {
        self.mode & (EXISTS | IS_FOLDER | IS_FILE) == EXISTS | IS_FOLDER
    }
}

pub fn word(page: &[u8; PAGE], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| page[offset + index]))
}
