//! Files that hold other files: memory-card images, `.psu` saves and savestates.

mod card;
mod ecc;
mod psu;
pub mod savestate;

pub use card::is_card;

use thiserror::Error;

/// The unit of a card, and the size of a directory entry.
const PAGE: usize = 512;

/// What is wrong with a container or a file in it.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    /// It ends too early.
    #[error("it is cut short")]
    CutShort,
    /// Its first page describes no card that this can read.
    #[error("its size or layout is not that of a PS2 memory card")]
    Layout,
    /// A chain of clusters ends early, loops, or runs into another.
    #[error("the card's file system is damaged there")]
    Chain,
    /// A page has more wrong bits than its code can correct.
    #[error("a page of the card fails its error check")]
    Ecc,
}

/// A file in a container.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its save's folder, a slash, and its own name.
    pub name: String,
    length: usize,
    /// Where each of its pages starts in the container.
    pages: Result<Vec<usize>, Damage>,
    has_ecc: bool,
}

/// The files in `image`, if it is a memory card or a `.psu`.
pub fn members(image: &[u8]) -> Option<Result<Vec<Member>, Damage>> {
    if is_card(image) {
        Some(card::members(image))
    } else {
        psu::is_psu(image).then(|| psu::members(image))
    }
}

impl Member {
    /// Its contents, with single wrong bits put right as the console would.
    pub fn read(&self, image: &[u8]) -> Result<Vec<u8>, Damage> {
        let mut bytes = Vec::new();
        for &start in self.pages.as_ref().map_err(Damage::clone)? {
            let length = PAGE.min(self.length - bytes.len());
            match self.has_ecc {
                true => bytes.extend(&ecc::read(image, start)?[..length]),
                false => bytes.extend(image.get(start..start + length).ok_or(Damage::CutShort)?),
            }
        }
        Ok(bytes)
    }

    /// Replaces its contents with as many `bytes`. Only pages that differ are touched.
    pub fn write(&self, image: &mut [u8], bytes: &[u8]) -> Result<(), Damage> {
        let old = self.read(image)?;
        assert_eq!(old.len(), bytes.len(), "a file in a container keeps its length");
        let pages = self.pages.iter().flatten().zip(old.chunks(PAGE).zip(bytes.chunks(PAGE)));
        for (&start, (_, new)) in pages.filter(|(_, (old, new))| old != new) {
            match self.has_ecc {
                true => ecc::write(image, start, new)?,
                false => image[start..][..new.len()].copy_from_slice(new),
            }
        }
        Ok(())
    }
}

/// A directory entry, which cards and `.psu` files share.
struct Entry {
    mode: u32,
    /// Bytes in a file, or entries in a folder.
    length: usize,
    cluster: u32,
    name: String,
}

impl Entry {
    fn parse(page: &[u8; PAGE]) -> Self {
        let name = page[0x40..0x60].split(|&byte| byte == 0).next().unwrap_or_default();
        Self {
            mode: word(page, 0),
            length: word(page, 4) as usize,
            cluster: word(page, 0x10),
            name: String::from_utf8_lossy(name).replace(|c: char| c.is_control() || c == '/', "?"),
        }
    }

    fn is_file(&self) -> bool {
        self.mode & 0x8030 == 0x8010
    }

    fn is_folder(&self) -> bool {
        self.mode & 0x8030 == 0x8020
    }
}

fn word(page: &[u8; PAGE], offset: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| page[offset + index]))
}
