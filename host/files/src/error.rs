//! Why something was not done.

use crate::Cancelled;
use crate::output::OutputError;
use crate::saves::SaveError;
use ps2cheat_compiler::LoadError;
use ps2cheat_disc::DiscError;
use std::io;
use std::path::{Path, PathBuf};
use thiserror::Error;

/// What most functions here return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any failure of this library.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum Error {
    /// `action` is a verb, such as `read`.
    #[error("cannot {action} {}: {cause}", path.display())]
    Cannot { action: &'static str, path: PathBuf, cause: Box<Error> },
    #[error("the cue sheet names no file")]
    EmptyCueSheet,
    #[error("the cue sheet names {0}, which is not beside it")]
    MissingTrack(String),
    #[error("there is no PS2 game in {}", .0.display())]
    NoGame(PathBuf),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Disc(#[from] DiscError<io::Error>),
    #[error(transparent)]
    Output(#[from] OutputError),
    #[error(transparent)]
    Save(#[from] SaveError),
}

impl Error {
    /// What went wrong in the first place.
    pub fn root(&self) -> &Self {
        match self {
            Self::Cannot { cause, .. } => cause.root(),
            _ => self,
        }
    }

    /// Whether a file has changed since it was read, so that trying again may help.
    pub fn is_stale(&self) -> bool {
        matches!(self.root(), Self::Output(OutputError::Stale))
    }
}

/// Says what was being done to which file.
pub trait Attempt<T> {
    /// Wraps an error in [`Error::Cannot`].
    fn or_cannot(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T, E: Into<Error>> Attempt<T> for Result<T, E> {
    fn or_cannot(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Cannot {
            action,
            path: path.into(),
            cause: Box::new(cause.into()),
        })
    }
}
