//! PCSX2 2.x: the user's own, or Debian's, unpacked with its libraries beside the system's.

use super::cached;
use crate::output;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// The first Debian suite with PCSX2 2.x.
const SUITE: &str = "forky";
const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";
/// PCSX2 looks for its resources beside the running executable, which is the dynamic loader.
const LOADER: &str = "usr/games/ld.so";

/// A command that starts PCSX2.
pub fn pcsx2() -> Result<Command> {
    if let Some(own) = env::var_os("PS2CHEAT_PCSX2") {
        return Ok(Command::new(own));
    }
    let root = cached(&format!("pcsx2-{SUITE}"), unpack)
        .context("cannot fetch Debian's PCSX2; set PS2CHEAT_PCSX2 to use your own")?;
    let libraries = root.join(LIBRARIES);
    let search = env::join_paths(["", "pulseaudio", "libproxy"].map(|sub| libraries.join(sub)))?;
    let mut command = Command::new(root.join(LOADER));
    command
        .env("QT_PLUGIN_PATH", libraries.join("qt6/plugins"))
        .env("LIBGL_DRIVERS_PATH", libraries.join("dri"))
        .env("__EGL_VENDOR_LIBRARY_DIRS", root.join("usr/share/glvnd/egl_vendor.d"))
        .env("XKB_CONFIG_ROOT", root.join("usr/share/X11/xkb"))
        .arg("--library-path")
        .args([search, root.join("usr/games/pcsx2-qt").into()]);
    Ok(command)
}

/// Downloads with apt in a state of its own, so the system's packages stay as they are.
fn unpack(root: &Path) -> Result<()> {
    let state = root.with_extension("apt");
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(state.join(folder))?;
    }
    let key = "/usr/share/keyrings/debian-archive-keyring.gpg";
    fs::write(
        state.join("sources"),
        format!("deb [signed-by={key}] {} {SUITE} main\n", mirror()?),
    )?;
    fs::write(state.join("status"), "")?;
    let apt = |arguments: &[&str]| {
        let places = [
            ("Etc::SourceList", "sources"),
            ("Etc::SourceParts", "none"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", "cache"),
        ];
        let options =
            places.map(|(name, to)| format!("-oDir::{name}={}", state.join(to).display()));
        output(Command::new("apt-get").args(options).arg("-oDebug::NoLocking=1").args(arguments))
    };
    apt(&["update"])?;
    apt(&["install", "--yes", "--download-only", "--no-install-recommends", "pcsx2"])?;
    for entry in fs::read_dir(state.join("cache/archives"))? {
        let package = entry?.path();
        if package.extension().is_some_and(|extension| extension == "deb") {
            output(Command::new("dpkg-deb").arg("-x").arg(package).arg(root))?;
        }
    }
    fs::copy(root.join(LIBRARIES).join("ld-linux-x86-64.so.2"), root.join(LOADER))?;
    Ok(())
}

/// The Debian mirror that this machine is set up to use.
fn mirror() -> Result<String> {
    let listing = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"];
    let sources = output(Command::new("apt-get").args(listing))?;
    let debian = sources.lines().find(|address| address.ends_with("/debian/"));
    debian.map(String::from).context("apt has no Debian mirror among its sources")
}
