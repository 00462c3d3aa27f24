//! Fetching what a fresh machine lacks, into a cache.

mod core_source;
mod mymc;
mod pcsx2;

pub use core_source::core_source;
pub use mymc::mymc;
pub use pcsx2::pcsx2;

use crate::{output, run};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, io};

/// The folder `name` in the cache, which `fill` makes if it is not there yet.
fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = match env::var_os("PS2CHEAT_CACHE") {
        Some(folder) => PathBuf::from(folder),
        None => env::home_dir().context("set PS2CHEAT_CACHE")?.join(".cache/ps2cheat"),
    };
    fs::create_dir_all(&cache)?;
    let lock = File::create(cache.join("lock"))?;
    lock.lock()?;
    let folder = cache.join(name);
    if !folder.exists() {
        eprintln!("Fetching {name} into {}", cache.display());
        let work = tempfile::tempdir_in(&cache)?;
        fill(&work.path().join(name))?;
        fs::rename(work.path().join(name), &folder)?;
    }
    Ok(folder)
}

/// Whether `program` is on the PATH, or is the full path of a file.
pub fn has(program: &str) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Installs a Debian package with `apt-get`, unless its `program` is on the PATH already.
pub fn system_program(program: &str, package: &str) -> Result<()> {
    // Tests run side by side, and apt does not.
    static APT: Mutex<()> = Mutex::new(());
    let _turn = APT.lock();
    if has(program) {
        return Ok(());
    }
    eprintln!("Installing the Debian package {package} with apt-get");
    let is_root = output(Command::new("id").arg("-u"))?.trim() == "0";
    let apt = |arguments: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y"]);
        run(command.args(arguments).stdout(io::stderr()))
    };
    // A source that cannot be reached fails the update, but need not be the one that matters.
    let updated = apt(&["update"]);
    apt(&["install", "--no-install-recommends", package])
        .map_err(|error| updated.err().unwrap_or(error))
        .with_context(|| format!("install {program}, then try again"))
}
