//! Trying many cases in one boot.

use anyhow::{Result, ensure};
use std::fmt::Display;

/// The cases that have failed, so that one does not hide the others.
#[derive(Default)]
#[must_use = "`verdict` reports them"]
pub struct FailedCases(Vec<String>);

impl FailedCases {
    /// Notes how a case went.
    pub fn note(&mut self, case: impl Display, outcome: Result<()>) {
        if let Err(error) = outcome {
            let reason = format!("{error:#}");
            self.0.push(format!("{case}: {}", reason.lines().next().unwrap_or_default()));
        }
    }

    /// Fails if any case has.
    pub fn verdict(self) -> Result<()> {
        ensure!(self.0.is_empty(), "{}", self.0.join("\n"));
        Ok(())
    }
}
