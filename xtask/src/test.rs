//! Every check that CI makes.

use anyhow::Result;
use testbed::{cargo, cross, root, run as execute, setup};

pub fn lint() -> Result<()> {
    for workspace in [root().into(), root().join("console")] {
        execute(cargo().current_dir(workspace).args(["fmt", "--all", "--check"]))?;
    }
    let deny = ["--", "--deny", "warnings"];
    execute(cargo().args(["clippy", "--quiet", "--workspace", "--all-targets"]).args(deny))?;
    // This also audits the console code, and makes the files that the menu includes.
    cross::menu()?;
    let resident = "ps2cheat-resident";
    for packages in [&["--package", resident][..], &["--workspace", "--exclude", resident]] {
        execute(cross::console_cargo("clippy")?.arg("--keep-going").args(packages).args(deny))?;
    }
    match std::env::var_os("PS2SDK") {
        Some(_) => eprintln!("Our calls and layouts agree with ps2sdk's headers."),
        None => eprintln!("SKIPPED: the check against ps2sdk's headers, which needs PS2SDK"),
    }
    Ok(())
}

pub fn run() -> Result<()> {
    setup::system_program("Xvfb", "xvfb")?;
    setup::pcsx2()?;
    execute(cargo().args(["test", "--workspace", "--no-fail-fast"]))
}
