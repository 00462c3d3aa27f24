//! The prebuilt menu, and the record of what it was built from.
//!
//! One compiler gives the same bytes on any machine, so with that compiler the tests build the menu
//! again and compare. With another they can only compare a hash of the sources.

use crate::cross::{self, write_if_changed};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use testbed::{output, root};

const IMAGE: &str = "linker/image/menu.elf";
/// Two lines: the compiler, and the hash of the sources.
const RECORD: &str = "linker/image/built-from.txt";

/// Everything that goes into the image.
const SOURCES: [&str; 7] = [
    "common",
    "console",
    "engine",
    "ldscripts/discard.ld",
    "ldscripts/overlay.ld",
    "ldscripts/program.ld",
    "ldscripts/resident.ld",
];
/// Folders among those that do not.
const IGNORED: [&str; 5] = ["benches", "examples", "sdk", "target", "tests"];

pub fn rebuild() -> Result<()> {
    let record = format!("{}\n{}\n", compiler()?, sources_hash()?);
    write_if_changed(&root().join(IMAGE), &cross::menu()?)?;
    write_if_changed(&root().join(RECORD), record.as_bytes())
}

/// Fails unless the prebuilt menu is what its sources give.
pub fn verify() -> Result<()> {
    const ADVICE: &str = "run `cargo xtask image`";
    let record = fs::read_to_string(root().join(RECORD))?;
    let (its_compiler, its_sources) = record.trim().split_once('\n').context(ADVICE)?;
    ensure!(its_sources == sources_hash()?, "{IMAGE} is older than its sources; {ADVICE}");
    if its_compiler != compiler()? {
        eprintln!("SKIPPED: the comparison of the menu's bytes, which needs {its_compiler}");
        return Ok(());
    }
    let is_same = fs::read(root().join(IMAGE))? == cross::menu()?;
    ensure!(is_same, "{IMAGE} is not what its sources compile to; {ADVICE}");
    eprintln!("The prebuilt menu is, byte for byte, what its sources compile to.");
    Ok(())
}

/// The compiler's release, the machine that it is for, and its LLVM.
fn compiler() -> Result<String> {
    let about = output(Command::new("rustc").current_dir(root()).arg("-vV"))?;
    let is_telling =
        |line: &&str| ["rustc ", "host: ", "LLVM "].iter().any(|s| line.starts_with(s));
    Ok(about.lines().filter(is_telling).collect::<Vec<_>>().join(", "))
}

fn sources_hash() -> Result<String> {
    let mut files = Vec::new();
    for source in SOURCES {
        collect(&root().join(source), &mut files)?;
    }
    files.sort();
    let mut hasher = crc32fast::Hasher::new();
    for file in files {
        hasher.update(file.strip_prefix(root())?.as_os_str().as_encoded_bytes());
        hasher.update(&fs::read(&file)?);
    }
    Ok(format!("sources {:08x}", hasher.finalize()))
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if path.is_file() {
        files.push(path.into());
    } else if path.is_dir() && !IGNORED.iter().any(|name| path.ends_with(name)) {
        for entry in fs::read_dir(path)? {
            collect(&entry?.path(), files)?;
        }
    }
    Ok(())
}
