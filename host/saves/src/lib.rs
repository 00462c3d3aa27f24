//! Files that hold other files: memory cards, saves in each [`SaveFormat`], and savestates.
//!
//! [`recognise`] tells which [`Container`] an image is. That unpacks the image into its files, and
//! repacks it with one of them changed. A whole [`GameSave`] moves from any container to any other.

pub mod card;
mod entry;
pub mod folder_card;
mod foreign;
mod formats;
mod icon;
mod save;
pub mod savestate;

pub use card::is_card;
pub use foreign::ForeignFile;
pub use formats::{SaveFormat, psv_file_name};
pub use icon::{ICON_SYS, is_icon};
pub use save::{EntryDetails, GameSave, GameSaveFile, LARGEST_SAVE, Stamp};

use thiserror::Error;

/// What is wrong with a container or a file in it.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Damage {
    /// It ends too early.
    #[error("it is cut short")]
    CutShort,
    /// A card ends before its first page says that it does.
    #[error("it is a PS2 memory card that is cut short")]
    CardCutShort,
    /// Its first page describes no card that this can read.
    #[error("its size or layout is not that of a PS2 memory card")]
    Layout,
    /// A card as it is made, with no file system yet.
    #[error("it is an unformatted memory card; the console's browser or a game can format it")]
    Unformatted,
    /// A chain of clusters ends early, loops, or runs into another.
    #[error("the card's file system is damaged there")]
    Chain,
    /// A page has more wrong bits than its code can correct.
    #[error("a page of the card fails its error check")]
    Ecc,
    /// A packed save does not unpack, or fails its check.
    #[error("it is damaged, and cannot be unpacked")]
    Packing,
    /// A save has a folder in its folder.
    #[error("it has a folder within its folder, which no save format can hold")]
    Nested,
    /// A save has a name that a card cannot have.
    #[error("\"{0}\" cannot be a name on a memory card, or is there twice")]
    Name(String),
    /// A save of more than [`LARGEST_SAVE`].
    #[error("it is larger than a memory card of {} MB", LARGEST_SAVE >> 20)]
    TooLarge,
    /// A `.psv` of another console.
    #[error("it is not a PS2 save, but perhaps the first PlayStation's")]
    OtherConsole,
}

/// A file that was unpacked. One that is damaged costs no other.
#[derive(Clone, Debug)]
pub struct ContainedFile {
    /// Its save's folder, a slash, and its own name.
    pub name: String,
    /// Its bytes.
    pub contents: Result<Vec<u8>, Damage>,
}

/// A save that was found in a container. One that is damaged costs no other.
#[derive(Clone, Debug)]
pub struct FoundSave {
    /// The name of its folder.
    pub name: String,
    /// All of it.
    pub save: Result<GameSave, Damage>,
}

/// What holds the files of one save or of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// The image of a memory card.
    Card,
    /// One save.
    Save(SaveFormat),
}

/// What `image` is meant to be, if it is a container of saves. It may still be damaged.
pub fn recognise(image: &[u8]) -> Option<Container> {
    if is_card(image) { Some(Container::Card) } else { SaveFormat::of(image).map(Container::Save) }
}

impl Container {
    /// The files in `image`.
    pub fn unpack(self, image: &[u8]) -> Result<Vec<ContainedFile>, Damage> {
        match self {
            Self::Card => card::unpack(image),
            Self::Save(format) => {
                let GameSave { folder, files } = format.read(image)?;
                let member = |file: GameSaveFile| ContainedFile {
                    name: format!("{}/{}", folder.shown_name(), file.details.shown_name()),
                    contents: Ok(file.contents),
                };
                Ok(files.into_iter().map(member).collect())
            }
        }
    }

    /// `image` with new contents for one file, and with the format's own sums right again.
    ///
    /// # Panics
    /// Unless `member` is an index among what [`Self::unpack`] gives, and that keeps its length.
    pub fn repack(self, image: &[u8], member: usize, contents: &[u8]) -> Result<Vec<u8>, Damage> {
        match self {
            Self::Card => card::repack(image, member, contents),
            Self::Save(format) => format.repack(image, member, contents),
        }
    }

    /// The saves in `image`.
    pub fn saves(self, image: &[u8]) -> Result<Vec<FoundSave>, Damage> {
        match self {
            Self::Card => card::saves(image),
            Self::Save(format) => {
                let save = format.read(image)?;
                Ok(vec![FoundSave { name: save.folder.shown_name(), save: Ok(save) }])
            }
        }
    }

    /// Whether the sum or signature over all of `image` is right, if its format has one.
    pub fn is_sealed(self, image: &[u8]) -> bool {
        match self {
            Self::Card => true,
            Self::Save(format) => format.is_sealed(image),
        }
    }
}

/// `N` bytes from `offset`.
fn field<const N: usize>(bytes: &[u8], offset: usize) -> Result<[u8; N], Damage> {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().ok_or(Damage::CutShort)
}

/// The little-endian word at `offset`.
fn word(bytes: &[u8], offset: usize) -> Result<usize, Damage> {
    Ok(u32::from_le_bytes(field(bytes, offset)?) as usize)
}

fn put(bytes: &mut [u8], offset: usize, piece: &[u8]) {
    bytes[offset..][..piece.len()].copy_from_slice(piece);
}

fn put_word(bytes: &mut [u8], offset: usize, word: usize) {
    put(bytes, offset, &(word as u32).to_le_bytes());
}

/// The text in a field that is filled up with zeros.
fn terminated(field: &[u8]) -> &[u8] {
    field.split(|&byte| byte == 0).next().unwrap_or_default()
}
