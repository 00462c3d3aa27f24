//! Every check that CI makes.

use crate::{cross, image};
use anyhow::Result;
use std::process::Command;
use testbed::{cargo, root, run as execute, setup};

const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];
/// These are checked alone, as they are built. Beside the others they would get the engine's planner, which needs an
/// allocator.
const CONSOLE_PACKAGES: [&[&str]; 3] = [
    &["--package", "ps2cheat-resident"],
    &["--package", "test-programs"],
    &["--workspace", "--exclude", "ps2cheat-resident", "--exclude", "test-programs"],
];

pub fn run() -> Result<()> {
    lint()?;
    image::verify()?;
    setup::system_program("Xvfb", "xvfb")?;
    setup::pcsx2()?;
    execute(cargo().args(["test", "--workspace", "--no-fail-fast"]))
}

pub fn lint() -> Result<()> {
    for workspace in [root().into(), root().join("console")] {
        execute(cargo().current_dir(workspace).args(["fmt", "--all", "--check"]))?;
    }
    lint_pc_code()?;
    lint_console_code()?;
    crate::web::lint()
}

fn lint_pc_code() -> Result<()> {
    let clippy = ["clippy", "--quiet", "--workspace", "--all-targets"];
    execute(cargo().args(clippy).args(DENY_WARNINGS))?;
    check_docs(cargo().args(["doc", "--quiet", "--workspace"]))
}

fn lint_console_code() -> Result<()> {
    // This also audits the console code, and makes the files that the menu includes.
    cross::menu()?;
    for packages in CONSOLE_PACKAGES {
        let mut clippy = cross::console_cargo("clippy")?;
        execute(clippy.arg("--keep-going").args(packages).args(DENY_WARNINGS))?;
        check_docs(cross::console_cargo("doc")?.args(packages))?;
    }
    match std::env::var_os("PS2SDK") {
        Some(_) => eprintln!("Our calls and layouts agree with ps2sdk's headers."),
        None => eprintln!("SKIPPED: the check against ps2sdk's headers, which needs PS2SDK"),
    }
    Ok(())
}

fn check_docs(cargo_doc: &mut Command) -> Result<()> {
    cargo_doc.env("RUSTDOCFLAGS", "--deny warnings");
    execute(cargo_doc.args(["--no-deps", "--document-private-items"]))
}
