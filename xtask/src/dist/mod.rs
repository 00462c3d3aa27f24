//! The packages that users download: a Windows ZIP, an archive for this system, and the web folder.

mod archive;
mod licences;
mod proof;
mod wine;

pub use proof::prove;

use crate::{cross, web};
use anyhow::Result;
use clap::ValueEnum;
use std::fs;
use std::path::{Path, PathBuf};
use testbed::{cargo, root, run, setup};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const WEB: &str = "wasm32-unknown-unknown";
/// The command's package and the window's, and the program that each builds.
const PROGRAMS: [(&str, &str); 2] = [("ps2cheat", "ps2cheat"), ("ps2cheat-app", "ps2cheat-window")];
/// What goes beside the programs.
const MANUAL: [&str; 5] = ["README.md", "CHANGELOG.md", "PCSX2-testing.md", "docs", "examples"];

/// What users run ps2cheat on.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Package {
    /// The system that builds it, such as Linux or macOS
    Native,
    /// Windows, built with mingw-w64
    Windows,
    /// A browser
    Web,
}

impl Package {
    /// The name of its folder, and of its archive but for the suffix.
    fn name(self) -> String {
        let system = match self {
            Self::Native => format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH),
            Self::Windows => "windows-x86_64".into(),
            Self::Web => "web".into(),
        };
        format!("ps2cheat-{}-{system}", env!("CARGO_PKG_VERSION"))
    }

    /// Where it is left: an archive, or the web folder.
    fn path(self) -> PathBuf {
        let suffix = match self {
            Self::Native => ".tar.gz",
            Self::Windows => ".zip",
            Self::Web => "",
        };
        root().join("target/dist").join(self.name() + suffix)
    }

    fn target(self) -> Option<&'static str> {
        match self {
            Self::Native => None,
            Self::Windows => Some(WINDOWS),
            Self::Web => Some(WEB),
        }
    }
}

/// Makes one package, or all three, in `target/dist`.
pub fn make(only: Option<Package>) -> Result<()> {
    for &package in Package::value_variants() {
        if only.is_none_or(|only| only == package) {
            make_package(package)?;
            println!("{}", package.path().display());
        }
    }
    Ok(())
}

fn make_package(package: Package) -> Result<()> {
    let folder = root().join("target/dist").join(package.name());
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    licences::write(&folder, package)?;
    if package == Package::Web {
        return web::build(&folder);
    }
    add_programs(&folder, package)?;
    for name in MANUAL {
        copy(&root().join(name), &folder.join(name))?;
    }
    match package {
        Package::Windows => archive::zip(&folder, &package.path())?,
        _ => archive::tar(&folder, &package.path())?,
    }
    Ok(fs::remove_dir_all(folder)?)
}

fn add_programs(folder: &Path, package: Package) -> Result<()> {
    let mut target_folder = root().join("target");
    let mut suffix = std::env::consts::EXE_SUFFIX;
    let mut build = cargo();
    if package == Package::Windows {
        setup::system_program("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")?;
        build = cross::cargo_with_library_source("build")?;
        build.args(["--target", WINDOWS, "-Zbuild-std=std,panic_unwind"]);
        target_folder.push("windows");
        suffix = ".exe";
    } else {
        build.args(["build", "--quiet"]);
    }
    build.args(["--locked", "--release", "--target-dir"]).arg(&target_folder);
    for (package, _) in PROGRAMS {
        build.args(["--package", package]);
    }
    run(&mut build)?;
    let built = target_folder.join(package.target().unwrap_or_default()).join("release");
    for (_, program) in PROGRAMS {
        let name = format!("{program}{suffix}");
        fs::copy(built.join(&name), folder.join(name))?;
    }
    Ok(())
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        fs::copy(from, to)?;
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
