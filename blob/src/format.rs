//! What the reader and the writer agree on.

/// The first bytes of every blob.
pub const MAGIC: [u8; 8] = *b"PS2CHEAT";
/// The format that this release writes.
pub const VERSION: u32 = 1;
/// The most bytes that the index or one game may unpack to.
pub const UNPACKED_LIMIT: usize = 64 << 20;

/// Bits of an entry's flags.
pub mod flag {
    pub const CHEAT: u64 = 1;
    /// Exclusive for a group, enabling for a cheat.
    pub const MARKED: u64 = 2;
    pub const FAULTY: u64 = 4;
}

/// Whether `bytes` start as a blob does.
pub fn is_blob(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}
