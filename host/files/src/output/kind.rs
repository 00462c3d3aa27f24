//! Telling from its bytes what a file is, before it is written over.

use ps2cheat_engine::RAM_SIZE;
use std::fmt;

pub const ELF: &[u8] = b"\x7FELF";
/// The length of the text that a blob starts with.
const BLOB_MAGIC_LENGTH: usize = 8;

/// What a file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is shown by its name")]
pub enum FileKind {
    Blob,
    Menu,
    Program,
    Saves,
    RamDump,
    Text,
    Other,
}

impl FileKind {
    pub(super) fn of(bytes: &[u8]) -> Self {
        let is_utf16 = encoding_rs::Encoding::for_bom(bytes).is_some();
        if ps2cheat_blob::is_blob(bytes) {
            Self::Blob
        } else if bytes.starts_with(ELF) {
            let has_blob = bytes.windows(BLOB_MAGIC_LENGTH).any(ps2cheat_blob::is_blob);
            if has_blob { Self::Menu } else { Self::Program }
        } else if ps2cheat_saves::recognise(bytes).is_some() {
            Self::Saves
        } else if bytes.len() == RAM_SIZE as usize {
            Self::RamDump
        } else if is_utf16 || !bytes.contains(&0) {
            Self::Text
        } else {
            Self::Other
        }
    }

    /// Whether such a file is always a result of ours, which can be made again from its lists.
    pub(super) fn is_only_made_here(self) -> bool {
        matches!(self, Self::Blob | Self::Menu)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Blob => "a blob",
            Self::Menu => "a cheat menu",
            Self::Program => "a program",
            Self::Saves => "a memory card or a save",
            Self::RamDump => "a RAM dump",
            Self::Text => "text",
            Self::Other => "some other data",
        })
    }
}
