//! The `ps2cheat` command, used as its users use it.

use crate::{cargo, output, root, run};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

/// The example list for the test game.
pub fn example() -> PathBuf {
    root().join("examples/harbour-run.txt")
}

/// The command, built from this checkout.
pub fn ps2cheat() -> Result<Command> {
    static BUILT: OnceLock<Result<(), String>> = OnceLock::new();
    let arguments = ["build", "--quiet", "--workspace", "--bin", "ps2cheat"];
    let build = || run(cargo().args(arguments)).map_err(|error| format!("{error:#}"));
    BUILT.get_or_init(build).clone().map_err(anyhow::Error::msg)?;
    Ok(Command::new(target().join("debug/ps2cheat")))
}

/// The variable that has the command's own tests try a `ps2cheat.exe` under Wine.
pub const WINDOWS_EXE: &str = "PS2CHEAT_WINDOWS_EXE";

/// The command for its own tests: the one that they were `built` with, or the one in [`WINDOWS_EXE`].
pub fn under_test(built: &str) -> Command {
    let Some(exe) = env::var_os(WINDOWS_EXE) else { return Command::new(built) };
    let mut wine = Command::new("wine");
    wine.arg(exe);
    wine
}

/// The command as `cargo install` builds it, for benchmarks.
pub fn optimised_ps2cheat() -> Result<PathBuf> {
    run(cargo().args(["build", "--quiet", "--release", "--package", "ps2cheat"]))?;
    Ok(target().join("release/ps2cheat"))
}

fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The ELF that `ps2cheat build` makes of `inputs`.
pub fn build(inputs: &[&Path]) -> Result<Vec<u8>> {
    build_with(inputs, &[])
}

/// The same, with more `options` on the command line.
pub fn build_with(inputs: &[&Path], options: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let elf = folder.path().join("CHEATS.ELF");
    output(ps2cheat()?.arg("build").args(inputs).args(options).arg("-o").arg(&elf))?;
    Ok(fs::read(elf)?)
}

/// The ELF that `ps2cheat build` makes of a list's text.
pub fn build_text(list: &str) -> Result<Vec<u8>> {
    build_text_with(list, &[])
}

/// The same, with more `options` on the command line.
pub fn build_text_with(list: &str, options: &[&str]) -> Result<Vec<u8>> {
    let file = tempfile::Builder::new().suffix(".txt").tempfile()?;
    fs::write(&file, list)?;
    build_with(&[file.path()], options)
}
