//! The source of `core`, which has to be compiled for the R5900.

use super::{cached, has};
use crate::{output, run};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// The `library` folder that matches the compiler.
pub fn core_source() -> Result<PathBuf> {
    let sysroot = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let installed = Path::new(sysroot.trim()).join(LIBRARY);
    if installed.exists() {
        return Ok(installed);
    }
    if !has("micromamba") {
        run(Command::new("rustup").args(["component", "add", "rust-src"]))
            .context("install Rust's rust-src component, or micromamba to fetch it with")?;
        return Ok(installed);
    }
    let version = output(Command::new("rustc").arg("--version"))?;
    let version = version.split(' ').nth(1).context("rustc gave no version")?;
    let prefix = cached(&format!("rust-src-{version}"), |prefix| {
        let mut create = Command::new("micromamba");
        create.args(["create", "-q", "-y", "--no-deps", "-c", "conda-forge", "-p"]).arg(prefix);
        run(create.arg(format!("rust-src={version}")))
    })?;
    Ok(prefix.join(LIBRARY))
}
