//! What the reader and the writer agree on, outside the blocks.

/// The first bytes of every blob.
pub const MAGIC: [u8; 8] = *b"PS2CHEAT";
/// The format that this release writes. It reads the earlier ones too.
pub const VERSION: u32 = 3;
/// The most that a section is inflated to. A larger index is stored, so that it is read in place.
pub const INFLATED_LIMIT: usize = 160 << 10;
/// The largest [`CheatList::size`](ps2cheat_list::CheatList::size) that a blob can hold.
pub const LIST_SIZE_LIMIT: usize = 16 << 20;
/// Bytes below this start a word of the dictionary, and say how much it shares with the last.
pub const WORD_MARK: u8 = 0x20;

/// The first byte of a section.
pub mod packing {
    pub const STORED: u8 = 0;
    pub const DEFLATED: u8 = 1;
}

/// Bits of the number that starts a game's details in the index.
pub mod flag {
    pub const SERIAL: usize = 1;
    pub const CHECKSUM: usize = 2;
    /// It has entries or parameters, which are in a block.
    pub const BODY: usize = 4;
    pub const STARTS_BLOCK: usize = 8;
    /// The bits from here up count its hooks.
    pub const HOOK: usize = 16;
}

/// Whether `bytes` start as a blob does.
pub fn is_blob(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}
