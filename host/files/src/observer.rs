//! Keeping the user informed while work goes on.

use std::sync::Mutex;
use thiserror::Error;

/// What sort of thing a message says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// What has been done.
    Report,
    /// Something worth knowing.
    Note,
    /// Something that may not be as the user wants it.
    Warning,
}

/// The user has stopped the work.
#[derive(Clone, Copy, Debug, Error)]
#[error("it was cancelled")]
pub struct Cancelled;

/// Whoever waits for some work.
pub trait Observer: Sync {
    /// Takes a message for the user.
    fn tell(&self, tone: Tone, message: &str);

    /// Takes note that `done` of `total` parts of `task` are finished. An error stops the work.
    fn progress(&self, task: &str, done: usize, total: usize) -> Result<(), Cancelled>;
}

/// Keeps the messages for later, and never cancels.
#[derive(Default)]
pub struct Transcript(Mutex<Vec<(Tone, String)>>);

impl Transcript {
    /// The messages since this was last called.
    pub fn take(&self) -> Vec<(Tone, String)> {
        std::mem::take(&mut self.0.lock().expect("keeping a message does not panic"))
    }
}

impl Observer for Transcript {
    fn tell(&self, tone: Tone, message: &str) {
        self.0.lock().expect("keeping a message does not panic").push((tone, message.into()));
    }

    fn progress(&self, _: &str, _: usize, _: usize) -> Result<(), Cancelled> {
        Ok(())
    }
}
