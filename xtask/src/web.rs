//! Building the web page.

use crate::cross::cargo_with_library_source;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use testbed::{cargo, root, run};

const TARGET: &str = "wasm32-unknown-unknown";
const PAGE_FILES: [&str; 3] = ["index.html", "page.js", "worker.js"];

/// Apart from the PC's, as [`cargo_with_library_source`] needs.
fn target_folder() -> PathBuf {
    root().join("target/wasm")
}

/// `cargo SUBCOMMAND` for the app as the page has it.
fn web_cargo(subcommand: &str) -> Result<Command> {
    let mut command = cargo_with_library_source(subcommand)?;
    command.args(["--package", "ps2cheat-app", "--lib", "--profile", "web", "--target", TARGET]);
    command.arg("-Zbuild-std=std,panic_abort").arg("--target-dir").arg(target_folder());
    Ok(command)
}

/// Puts the whole page into `folder`, which any web server can then serve as it is.
pub fn build(folder: &Path) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    run(web_cargo("rustc")?.args(["--crate-type", "cdylib"]))?;
    let module = target_folder().join(TARGET).join("web/ps2cheat_app.wasm");
    run(cargo()
        .args(["run", "--quiet", "--package", "xtask-bindgen", "--"])
        .args([&module, &folder]))?;
    for name in PAGE_FILES {
        fs::copy(root().join("host/window/page").join(name), folder.join(name))?;
    }
    Ok(())
}

/// Runs clippy on the code that only the page has.
pub fn lint() -> Result<()> {
    run(web_cargo("clippy")?.args(["--no-deps", "--", "--deny", "warnings"]))
}
