//! One module for each command.

pub mod build;
pub mod check;
pub mod expand;
pub mod list;

use crate::lists::{self, Library};
use clap::Args;
use std::path::PathBuf;

/// The lists that a command works on.
#[derive(Args)]
pub struct Inputs {
    /// Cheat lists or blobs; several are merged
    #[arg(value_name = "INPUT", required = true)]
    paths: Vec<PathBuf>,
}

impl Inputs {
    fn load(&self) -> anyhow::Result<Library> {
        lists::load(&self.paths)
    }
}
