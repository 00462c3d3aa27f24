//! Why lists cannot be loaded.

use crate::Diagnostic;
use ps2cheat_archive::ZipError;
use ps2cheat_blob::BlobError;
use thiserror::Error;

const GAME_LIMIT: &str = "is past the limit for one game, about 100,000 cheats or 500,000 lines";

/// Why there is no [`Library`](crate::Library).
#[derive(Clone, Debug, Error)]
pub enum LoadError {
    /// A file that the user named cannot be read, or the input as a whole passes a limit.
    #[error("cannot read {file}: {error}")]
    File {
        /// The name that it was added under.
        file: String,
        /// What is wrong.
        error: ReadError,
    },
    /// No file has a code. The diagnostics say what they are instead.
    #[error(
        "the input has no cheats. A list is a \"Game Title\" in quotes, then each cheat's title \
         followed by its code lines, such as 20123456 00000063"
    )]
    NoCheats(Vec<Diagnostic>),
    /// One of [`Options::links`](crate::Options::links) cannot be made.
    #[error("cannot link {}: {error}", names.join(" and "))]
    Link {
        /// The names in it.
        names: Vec<String>,
        /// What is wrong.
        error: LinkError,
    },
    /// The lists of one disc are too large together.
    #[error(transparent)]
    Merge(ReadError),
}

/// Why a file cannot be read. A limit of size is in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ReadError {
    /// The text says what it is instead.
    #[error("{0}")]
    NotAList(&'static str),
    /// The text is that of whoever tried to fetch its bytes.
    #[error("{0}")]
    Unavailable(String),
    #[error("it is damaged or cut off")]
    Damaged,
    #[error(transparent)]
    Blob(#[from] BlobError),
    #[error(transparent)]
    Zip(#[from] ZipError),
    #[error("ZIPs are nested more than {limit} deep")]
    NestedTooDeep { limit: usize },
    #[error("it is a CDB of version {0}, and only 2 is known")]
    CdbVersion(u8),
    #[error("line {line} is longer than the limit of {} KB", limit >> 10)]
    LongLine { line: usize, limit: usize },
    #[error("unpacked, it is larger than the limit of {} MB", limit >> 20)]
    TooLarge { limit: u64 },
    #[error("\"{title}\" {GAME_LIMIT}")]
    GameTooLarge { title: String },
    #[error("a list {GAME_LIMIT}")]
    TooManyLines,
    #[error("the input, unpacked, is larger than the limit of {} MB", limit >> 20)]
    InputTooLarge { limit: u64 },
    #[error("there are more than {limit} files")]
    TooManyFiles { limit: usize },
    #[error("the input is past the limit of about 5 million cheats")]
    TooManyCheats,
}

impl ReadError {
    /// Whether it is a limit of all the input together, so that leaving this file out would not help.
    pub(crate) fn ends_loading(&self) -> bool {
        matches!(self, Self::InputTooLarge { .. } | Self::TooManyFiles { .. } | Self::TooManyCheats)
    }
}

/// Why lists cannot be linked.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum LinkError {
    #[error("no list has the title \"{0}\"")]
    UnknownGame(String),
    #[error("none of those is a list")]
    NoList,
    #[error("they are for different discs or revisions:\n  {}", .0.join("\n  "))]
    DifferentDiscs(Vec<String>),
    #[error("their enable codes differ")]
    DifferentEnableCodes,
}
