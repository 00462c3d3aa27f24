//! Why a file is not written.

use super::FileKind;
use crate::Error;
use std::path::PathBuf;
use thiserror::Error;

const LEFT: &str = "so it is left as it is; choose another name, or delete it first";
const RELEASE: &str = "shut down the game or eject the card in PCSX2";

/// Why a file is left as it is.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum OutputError {
    #[error("it has changed since it was read")]
    Stale,
    #[error("it is not an earlier result, {LEFT}")]
    NoResult,
    #[error("it is {found} and not {wanted}, {LEFT}")]
    OtherKind { found: FileKind, wanted: FileKind },
    #[error("{} is the input; name another file to write", .0.display())]
    TheInput(PathBuf),
    #[error("{} is also an input; choose another output file", .0.display())]
    AnInput(PathBuf),
    #[error("there are {0} files to write; give a folder")]
    SeveralFiles(usize),
    #[error("cannot back up {}, so it is left as it is: {cause}", path.display())]
    NoBackup { path: PathBuf, cause: Box<Error> },
    #[error("its backups are out of numbers")]
    OutOfNumbers,
    #[error("the card is in use (by {holder}); {RELEASE}")]
    InUse { holder: String },
    #[error(
        "PCSX2 will copy {} over this card; {RELEASE}. If PCSX2 is not running, it ended without \
         doing so: that file is a card with your latest saves, so rename it to end in .ps2",
        .0.display()
    )]
    WorkingCopy(PathBuf),
}
