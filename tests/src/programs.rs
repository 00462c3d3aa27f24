//! The test bed's own PS2 programs, which `cargo xtask programs` builds.

use crate::{cargo, root, run};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

/// Where the finished programs are.
pub fn folder() -> PathBuf {
    root().join("console/target/programs")
}

/// A test game or a part of the test ROM, by the name of its binary.
pub fn test_program(name: &str) -> Result<Vec<u8>> {
    static BUILT: OnceLock<Result<(), String>> = OnceLock::new();
    let build = || run(cargo().args(["xtask", "programs"])).map_err(|error| format!("{error:#}"));
    BUILT.get_or_init(build).clone().map_err(anyhow::Error::msg)?;
    fs::read(folder().join(name)).with_context(|| format!("there is no test program {name}"))
}
