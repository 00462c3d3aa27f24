//! Making the console build the same wherever the checkout and its dependencies lie.
//!
//! Paths reach a program in two ways. Panic messages name source files, and cargo salts each
//! crate's symbols with a hash of its folder, which decides the order of functions. So this program
//! stands between cargo and the compiler, and replaces both with the package's name.

use anyhow::{Context, Result};
use std::env;
use std::process::{Command, ExitCode};

/// Set while this program is run in the compiler's place.
const WRAPPING: &str = "PS2CHEAT_WRAPS_RUSTC";

/// Has `cargo` call the compiler through this program.
pub fn wrap_compiler(cargo: &mut Command) -> Result<()> {
    cargo.env("RUSTC_WRAPPER", env::current_exe()?).env(WRAPPING, "1");
    Ok(())
}

/// Whether cargo has started this program in the compiler's place.
pub fn is_wrapping() -> bool {
    env::var_os(WRAPPING).is_some()
}

/// Runs the compiler that the arguments name.
pub fn run_compiler() -> Result<ExitCode> {
    let mut arguments = env::args().skip(1);
    let mut compiler = Command::new(arguments.next().context("cargo named no compiler")?);
    let mut arguments: Vec<_> = arguments.collect();
    let is_for_console = arguments.iter().any(|argument| argument == "--target");
    if is_for_console && let Ok(name) = env::var("CARGO_PKG_NAME") {
        let version = env::var("CARGO_PKG_VERSION")?;
        for argument in &mut arguments {
            if argument.starts_with("metadata=") {
                *argument = format!("metadata={name}-{version}");
            }
        }
        for folder in ["CARGO_MANIFEST_DIR", "OUT_DIR"].into_iter().flat_map(env::var) {
            arguments.push(format!("--remap-path-prefix={folder}={name}"));
        }
    }
    let status = compiler.args(arguments).status()?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
