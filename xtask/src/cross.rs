//! Building for the R5900. Every program is audited as it is built.

use crate::reproducible;
use anyhow::{Result, ensure};
use ps2cheat_linker::ElfImage;
use ps2cheat_linker::audit::{ProgramRole, audit, lengthen_short_loops, reorder_unaligned_loads};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use testbed::{cargo, programs, root, run, setup};

/// The packages of the test bed that run on the PS2.
const TEST_PACKAGES: [&str; 6] =
    ["eeload", "test-programs", "test-retail", "test-rom-ee", "test-rom-iop", "test-rom-iop-boot"];

/// The engine that stays in memory.
const RESIDENT: &str = "ps2cheat-resident";
/// The in-game menu's program, which is compiled for size.
const OVERLAY: &str = "ps2cheat-overlay";

fn profile_of(name: &str) -> &'static str {
    match name {
        OVERLAY => "small",
        RESIDENT => "resident",
        _ => "release",
    }
}

/// Empty delay slots keep any loop from being too short for the R5900. The resident engine has no room for
/// them, so its few such loops are lengthened after linking.
fn flags_of(profile: &str) -> &'static str {
    if profile == profile_of(RESIDENT) { "" } else { "-Cllvm-args=-disable-mips-delay-filler" }
}

/// Where cargo leaves what it links.
fn linked(name: &str) -> PathBuf {
    root().join("console/target/ee").join(profile_of(name)).join(name)
}

/// `cargo SUBCOMMAND`, able to build Rust's own libraries from source.
///
/// It needs a target folder that plain `cargo` does not use. Build scripts such as proc-macro2's run
/// again whenever `RUSTC_BOOTSTRAP` changes, and all that depends on them is then rebuilt.
pub fn cargo_with_library_source(subcommand: &str) -> Result<Command> {
    let mut command = cargo();
    command
        // Building those libraries is an unstable feature, and so is a custom target.
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", setup::core_source()?)
        .args([subcommand, "--quiet"]);
    Ok(command)
}

/// `cargo SUBCOMMAND` for the console's workspace and target.
pub fn console_cargo(subcommand: &str) -> Result<Command> {
    console_cargo_in("release", subcommand)
}

fn console_cargo_in(profile: &str, subcommand: &str) -> Result<Command> {
    let mut command = cargo_with_library_source(subcommand)?;
    command
        .current_dir(root().join("console"))
        .env("LDSCRIPTS", root().join("ldscripts"))
        .env("RESIDENT_STUBS", linked("stubs.bin"))
        .env("RESIDENT_CORE", linked("core.bin"))
        .env("RESIDENT_HOOKS", linked("hooks.bin"))
        .env("OVERLAY_CODE", linked("overlay.bin"))
        .env_remove("CARGO_TARGET_DIR")
        .env_remove("CARGO_BUILD_TARGET_DIR")
        // Even empty, this takes the place of any flags in the user's settings.
        .env("CARGO_ENCODED_RUSTFLAGS", flags_of(profile))
        .args(["--locked", "--profile", profile, "--target", "ee.json", "-Zjson-target-spec"])
        .args(["-Zbuild-std=core,alloc", "-Zbuild-std-features=compiler-builtins-mem"]);
    reproducible::wrap_compiler(&mut command)?;
    Ok(command)
}

fn build(packages: &[&str]) -> Result<()> {
    let mut command = console_cargo_in(profile_of(packages[0]), "build")?;
    for package in packages {
        command.args(["--package", package]);
    }
    run(&mut command)
}

/// The linked program `name`, made safe for the R5900 and for PCSX2's recompiler, and audited.
fn finished(name: &str, role: ProgramRole) -> Result<Vec<u8>> {
    let mut elf = fs::read(linked(name))?;
    reorder_unaligned_loads(&mut elf)?;
    lengthen_short_loops(&mut elf)?;
    let findings: Vec<_> = audit(&elf, role)?.iter().map(ToString::to_string).collect();
    ensure!(findings.is_empty(), "{name} fails the R5900 audit:\n{}", findings.join("\n"));
    Ok(elf)
}

/// Writes a file unless it has `contents` already. It then keeps its date, so that nothing that
/// includes it is rebuilt.
pub fn write_if_changed(file: &Path, contents: &[u8]) -> Result<()> {
    if !fs::read(file).is_ok_and(|present| present == contents) {
        fs::create_dir_all(file.parent().unwrap_or(file))?;
        fs::write(file, contents)?;
    }
    Ok(())
}

/// Builds a program that the menu carries, and writes its segments to `files`.
fn build_segments(package: &str, role: ProgramRole, files: &[&str]) -> Result<()> {
    build(&[package])?;
    let elf = finished(package, role)?;
    for (name, (_, code)) in files.iter().zip(ElfImage::parse(&elf)?.segments()) {
        write_if_changed(&linked(name), &code)?;
    }
    Ok(())
}

/// Builds the menu, with the resident engine and the overlay inside it.
pub fn menu() -> Result<Vec<u8>> {
    // Apart from the menu, so that it gets the engine without the planner and its allocator.
    build_segments(RESIDENT, ProgramRole::Resident, &["stubs.bin", "core.bin", "hooks.bin"])?;
    // It saves HI and LO, so it may use them.
    build_segments(OVERLAY, ProgramRole::Program, &["overlay.bin"])?;
    build(&["ps2cheat-program"])?;
    finished("ps2cheat-program", ProgramRole::Program)
}

/// Builds the test ROM and the test games into the folder where the test bed looks for them.
pub fn test_programs() -> Result<()> {
    build(&TEST_PACKAGES)?;
    let mut names = vec!["eeload".to_owned(), "test-rom-ee".to_owned(), "test-rom-iop".to_owned()];
    for source in fs::read_dir(root().join("tests/programs/src/bin"))? {
        let source = source?.path();
        names.push(source.file_stem().unwrap_or_default().to_string_lossy().into());
    }
    names
        .extend(["retail", "retail-small", "retail-second", "test-rom-iop-boot"].map(String::from));
    for name in names {
        let is_bare = name.starts_with("test-rom") || name == "registers";
        let role = if is_bare { ProgramRole::Bare } else { ProgramRole::Program };
        write_if_changed(&programs::folder().join(&name), &finished(&name, role)?)?;
    }
    Ok(())
}
