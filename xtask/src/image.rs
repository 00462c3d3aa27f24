//! The prebuilt menu, and the hash that ties it to its sources.
//!
//! Builds are not byte-identical across machines, so the sources are compared, not the result.

use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use testbed::{cross, root};

const IMAGE: &str = "linker/image/menu.elf";
const HASH: &str = "linker/image/sources.crc32";

/// Everything that goes into the image.
const SOURCES: [&str; 6] = [
    "blob",
    "console",
    "engine",
    "ldscripts/discard.ld",
    "ldscripts/program.ld",
    "ldscripts/resident.ld",
];
/// Folders among those that do not.
const IGNORED: [&str; 5] = ["benches", "examples", "sdk", "target", "tests"];

pub fn rebuild() -> Result<()> {
    let hash = sources_hash()?;
    for (file, contents) in [(IMAGE, cross::menu()?), (HASH, hash.into_bytes())] {
        // An unchanged file keeps its date, so that the crates around it are not rebuilt.
        if fs::read(root().join(file)).ok().as_ref() != Some(&contents) {
            fs::write(root().join(file), contents)?;
        }
    }
    Ok(())
}

fn sources_hash() -> Result<String> {
    let mut files = Vec::new();
    SOURCES.iter().try_for_each(|source| collect(&root().join(source), &mut files))?;
    files.sort();
    let mut hasher = crc32fast::Hasher::new();
    for file in files {
        hasher.update(file.strip_prefix(root())?.as_os_str().as_encoded_bytes());
        hasher.update(&fs::read(&file)?);
    }
    Ok(format!("{:08x}\n", hasher.finalize()))
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if path.is_file() {
        files.push(path.into());
    } else if !IGNORED.iter().any(|name| path.ends_with(name)) {
        fs::read_dir(path)?.try_for_each(|entry| collect(&entry?.path(), files))?;
    }
    Ok(())
}

#[test]
fn the_prebuilt_menu_is_as_new_as_its_sources() -> Result<()> {
    let recorded = fs::read_to_string(root().join(HASH))?;
    assert_eq!(recorded, sources_hash()?, "run `cargo xtask image`");
    Ok(())
}
