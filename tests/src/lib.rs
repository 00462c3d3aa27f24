//! The test bed: makes discs and a ROM of our test programs, and drives them in real PCSX2.
//! `PCSX2-testing.md` says what that does and does not prove.

pub mod disc;
pub mod emulator;
#[path = "../programs/src/mailbox.rs"]
pub mod mailbox;
#[cfg(unix)]
pub mod pine_stand_in;
pub mod probe;
pub mod product;
pub mod programs;
pub mod real_loader;
pub mod retail;
pub mod rig;
pub mod rom;
pub mod scene;
pub mod setup;

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The top of the checkout that the current folder is in.
pub fn root() -> &'static Path {
    static ROOT: OnceLock<PathBuf> = OnceLock::new();
    ROOT.get_or_init(|| {
        let here = std::env::current_dir().expect("the current folder exists");
        let top = here.ancestors().find(|folder| folder.join("console/ee.json").is_file());
        top.expect("this must be run inside a checkout of ps2cheat").into()
    })
}

/// A file among the real lists and reference data that are kept beside the checkout, or in
/// `PS2CHEAT_SHARED`. If it is absent this says so, past the test runner's capture.
///
/// # Panics
/// In CI, if the file is absent.
pub fn shared(path: &str) -> Option<PathBuf> {
    use std::io::Write;
    let folder =
        std::env::var_os("PS2CHEAT_SHARED").map_or(root().join("../shared"), PathBuf::from);
    let file = folder.join(path);
    if file.exists() {
        return Some(file);
    }
    assert!(std::env::var_os("CI").is_none(), "CI must have {path} in PS2CHEAT_SHARED");
    let _ = writeln!(std::io::stderr(), "SKIPPED: this needs {path} in PS2CHEAT_SHARED");
    None
}

/// `cargo`, in the top of the checkout.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    // What cargo tells the program that it runs would make build scripts look out of date.
    for (name, _) in std::env::vars() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"].iter().any(|ours| name.starts_with(ours)) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Runs a command, which must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} {:?} failed", command.get_args().collect::<Vec<_>>());
    Ok(())
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let output =
        command.stdin(Stdio::null()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?}, {}:\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
