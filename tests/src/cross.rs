//! Building for the R5900. Every program is audited as it is built.

use crate::{cargo, root, run, setup};
use anyhow::{Result, ensure};
use ps2cheat_linker::Image;
use ps2cheat_linker::audit::{Role, audit};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

fn out_dir() -> PathBuf {
    root().join("console/target/ee/release")
}

/// `cargo SUBCOMMAND` for the console's workspace and target.
pub fn console_cargo(subcommand: &str) -> Result<Command> {
    let mut command = cargo();
    command
        .current_dir(root().join("console"))
        // A custom target, and `core` built from source, are unstable features.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", setup::core_source()?)
        .env("RESIDENT_STUBS", out_dir().join("stubs.bin"))
        .env("RESIDENT_CORE", out_dir().join("core.bin"))
        .env_remove("CARGO_TARGET_DIR")
        .env_remove("RUSTFLAGS")
        .args([subcommand, "--quiet", "--release", "--target", "ee.json", "-Zjson-target-spec"])
        .args(["-Zbuild-std=core,alloc", "-Zbuild-std-features=compiler-builtins-mem"])
        // Keeps this machine's paths out of what is shipped.
        .args(["-Ztrim-paths", "--config", "profile.release.trim-paths='object'"]);
    Ok(command)
}

fn build(packages: &[&str]) -> Result<()> {
    run(console_cargo("build")?.args(packages.iter().flat_map(|package| ["--package", package])))
}

fn audited(name: &str, role: Role) -> Result<Vec<u8>> {
    let elf = fs::read(out_dir().join(name))?;
    let findings: Vec<_> = audit(&elf, role)?.iter().map(ToString::to_string).collect();
    ensure!(findings.is_empty(), "{name} fails the R5900 audit:\n{}", findings.join("\n"));
    Ok(elf)
}

/// Builds the menu, with the resident engine inside it.
pub fn menu() -> Result<Vec<u8>> {
    // Apart from the menu, so that it gets the engine without the planner and its allocator.
    build(&["ps2cheat-resident"])?;
    let resident = audited("ps2cheat-resident", Role::Resident)?;
    for (name, (_, code)) in
        ["stubs.bin", "core.bin"].iter().zip(Image::parse(&resident)?.segments())
    {
        let file = out_dir().join(name);
        // An unchanged file keeps its date, so that the menu is not rebuilt for nothing.
        if fs::read(&file).ok().as_ref() != Some(&code) {
            fs::write(file, code)?;
        }
    }
    build(&["ps2cheat-app"])?;
    audited("ps2cheat-app", Role::Program)
}

/// A program of the test bed, by the name of its binary.
pub fn test_program(name: &str) -> Result<Vec<u8>> {
    static BUILT: OnceLock<Result<(), String>> = OnceLock::new();
    let all =
        || build(&["test-programs", "test-rom-ee", "test-rom-iop"]).map_err(|e| format!("{e:#}"));
    BUILT.get_or_init(all).clone().map_err(anyhow::Error::msg)?;
    let is_bare = name.starts_with("test-rom") || name == "registers";
    audited(name, if is_bare { Role::Bare } else { Role::Program })
}
