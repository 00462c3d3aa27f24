//! The work that both the window and the page do away from the drawing.
//!
//! A job says all that it depends on. What is kept between jobs is only a cache, so the page may stop
//! its worker at any time and start another.

pub mod cards;
mod carried;
pub mod edit;
pub mod loading;
pub mod paste;
pub mod sort;
pub mod tally;
pub mod write;

pub use carried::{Carried, CarriedGame};

use crate::settings::Sources;
use crate::wording::{Outcome, advice};
use loading::LoadedGames;
use ps2cheat_compiler::{Diagnostic, Severity};
use ps2cheat_files::Observer;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, PoisonError};

/// Something to do. In the page, it and its result cross to and from the worker as bytes.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, workshop: &Workshop, observer: &dyn Observer) -> Outcome<Self::Output>;
}

/// Holds the lists that were read last.
#[derive(Default)]
pub struct Workshop(Mutex<Option<Arc<LoadedGames>>>);

impl Workshop {
    /// What `sources` hold. They are read only if they are not those of last time.
    pub fn loaded(&self, sources: &Sources, observer: &dyn Observer) -> Outcome<Arc<LoadedGames>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = kept.as_ref().filter(|loaded| loaded.sources == *sources) {
            return Ok(loaded.clone());
        }
        *kept = None;
        Ok(kept.insert(Arc::new(LoadedGames::read(sources, observer)?)).clone())
    }

    /// Has the files read again, which may have changed.
    pub fn forget(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// Something that is wrong or odd in a list.
#[derive(Serialize, Deserialize)]
pub struct ListProblem {
    /// Whether it costs a cheat or a file.
    pub is_grave: bool,
    pub file: String,
    /// The line's number and its text.
    pub line: Option<(usize, String)>,
    pub message: String,
    pub advice: Option<String>,
}

impl From<&Diagnostic> for ListProblem {
    fn from(found: &Diagnostic) -> Self {
        Self {
            is_grave: matches!(found.severity, Severity::Unusable | Severity::Unreadable),
            file: found.file.clone(),
            line: found.line.clone(),
            message: found.message.clone(),
            advice: found.advice.as_ref().map(advice),
        }
    }
}
