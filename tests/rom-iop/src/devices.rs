//! The memory cards and the USB drive, which are the folders `mc0`, `mc1` and `mass` on `host:`.
//!
//! A card is in its slot if its folder exists. An empty file such as `mc0.full` gives it a trait:
//! `full`; `cramped`, with room for a folder and no more; `ps1`; `unformatted`; or `folder`, for one of
//! PCSX2's folder cards.

use crate::files::NO_SUCH_FILE;
use crate::host::{HostFile, HostFolder, Path};
use crate::loadfile::Modules;

/// The USB driver is BDM's, which does not translate FatFs's errors.
const FATFS_NO_FILE: i32 = -4;
/// What PCSX2 says of a missing file on `host:`.
const DEVICE_FAILED: i32 = -5;
const NO_CARD: i32 = -6;
const NO_SUCH_DEVICE: i32 = -19;
const UNFORMATTED: i32 = -47;

/// A path on a device that can be written to.
pub struct WritablePath {
    pub path: Path,
    device: &'static str,
    /// The error for what is not there.
    pub missing: i32,
}

impl WritablePath {
    /// Whether its device has the trait `name`.
    pub fn is(&self, name: &str) -> bool {
        has_file(&[self.device, ".", name])
    }
}

pub fn has_folder(name: &str) -> bool {
    HostFolder::open(&Path::new(&[name])).is_some()
}

pub fn has_file(parts: &[&str]) -> bool {
    HostFile::open(&Path::new(parts), 1).is_some()
}

pub fn locate(path: &str, modules: &Modules) -> Result<WritablePath, i32> {
    let (device, name) = path.split_once(':').ok_or(NO_SUCH_DEVICE)?;
    let name = name.trim_start_matches('/');
    let on =
        |device, missing| WritablePath { path: Path::new(&[device, "/", name]), device, missing };
    match device {
        "host" => {
            Ok(WritablePath { path: Path::new(&[name]), device: "host", missing: DEVICE_FAILED })
        }
        "mass" | "mass0" if modules.usb && has_folder("mass") => Ok(on("mass", FATFS_NO_FILE)),
        "mass" | "mass0" if modules.usb => Err(NO_CARD),
        "mc0" if modules.mcman => on_card(on("mc0", NO_SUCH_FILE), name, modules),
        "mc1" if modules.mcman => on_card(on("mc1", NO_SUCH_FILE), name, modules),
        _ => Err(NO_SUCH_DEVICE),
    }
}

fn on_card(place: WritablePath, name: &str, modules: &Modules) -> Result<WritablePath, i32> {
    assert!(name.split('/').all(|part| part.len() < 32), "{name} is too long for a card");
    if !has_folder(place.device) {
        return Err(NO_CARD);
    }
    // ps2sdk's driver says so once, and then goes on as if the card were formatted.
    if place.is("unformatted") {
        assert!(!modules.has_said_unformatted.replace(true), "an unformatted card was used");
        return Err(UNFORMATTED);
    }
    let top_folder = name.split('/').next().unwrap_or_default();
    let is_shown = ["DATA-SYSTEM", "BWNETCNF"].iter().any(|part| top_folder.contains(part));
    if place.is("folder") && !is_shown && !name.is_empty() {
        return Err(NO_SUCH_FILE);
    }
    Ok(place)
}
