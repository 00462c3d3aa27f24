//! Files that are easily taken for a save, and that an edit of their bytes would spoil.

use crate::card;
use crate::entry::{PAGE, starts_folder};
use ps2cheat_archive::is_zip;
use thiserror::Error;

const PS1_CARD_SIZE: usize = 128 << 10;
/// How the PS1 cards of DexDrive, the PSP and Virtual Game Station start.
const PS1_CARD_HEADERS: [&[u8]; 3] = [b"123-456-STD", b"\0PMV", b"VgsM"];
const ARCHIVES: [(&[u8], &str); 3] =
    [(b"7z\xBC\xAF\x27\x1C", "7-Zip"), (b"Rar!\x1A\x07", "RAR"), (b"\x1F\x8B\x08", "gzip")];

/// What a file is, if it is neither a [container](crate::Container) nor a game's own data.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ForeignFile {
    #[error("it is a ZIP; copy the save out of it first")]
    Zip,
    #[error("it is a {0} archive; unpack it first")]
    Archive(&'static str),
    #[error("it is a PS1 memory card")]
    Ps1Card,
    #[error("it is a PS2 memory card whose first page is damaged")]
    DamagedCard,
    #[error("it is a .psu save whose start is damaged")]
    DamagedPsu,
}

impl ForeignFile {
    /// What `bytes` are, which [`recognise`](crate::recognise) does not know.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let is_ps1_card = bytes.len() == PS1_CARD_SIZE && bytes.starts_with(b"MC")
            || bytes.len() >= PS1_CARD_SIZE
                && PS1_CARD_HEADERS.iter().any(|header| bytes.starts_with(header));
        if is_zip(bytes) {
            Some(Self::Zip)
        } else if let Some((_, name)) = ARCHIVES.iter().find(|(magic, _)| bytes.starts_with(magic))
        {
            Some(Self::Archive(name))
        } else if is_ps1_card {
            Some(Self::Ps1Card)
        } else if starts_folder(bytes, PAGE, PAGE) {
            Some(Self::DamagedPsu)
        } else {
            card::has_lost_its_start(bytes).then_some(Self::DamagedCard)
        }
    }
}
