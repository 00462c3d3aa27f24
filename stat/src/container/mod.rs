//! Files that hold other files: memory-card images, `.psu` saves and savestates.
//!
//! A format of saves is a [`Container`]: it unpacks an image into its files, and repacks the image
//! with some of them changed. [`recognise`] tells which one an image is.

mod card;
mod ecc;
mod entry;
mod pages;
mod psu;
pub mod savestate;

pub use card::is_card;

use thiserror::Error;

/// Every format, in the order that they are tried.
const CONTAINERS: [&dyn Container; 2] = [&card::MemoryCard, &psu::Psu];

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

/// A file that was unpacked. One that is damaged costs no other.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its save's folder, a slash, and its own name.
    pub name: String,
    /// Its bytes.
    pub contents: Result<Vec<u8>, Damage>,
}

/// A format that holds the files of one save or of several.
pub trait Container: Sync {
    /// Whether `image` is meant to be in this format. It may still be damaged.
    fn recognises(&self, image: &[u8]) -> bool;

    /// The files in `image`.
    fn unpack(&self, image: &[u8]) -> Result<Vec<Member>, Damage>;

    /// `image` with new contents for one file, and with the format's own sums right again. `member`
    /// is that file's index among what [`Self::unpack`] gives, and it keeps its length.
    fn repack(&self, image: &[u8], member: usize, contents: &[u8]) -> Result<Vec<u8>, Damage>;
}

/// The format of `image`, if it is a container of saves.
pub fn recognise(image: &[u8]) -> Option<&'static dyn Container> {
    CONTAINERS.into_iter().find(|container| container.recognises(image))
}
