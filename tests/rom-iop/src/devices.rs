//! The memory cards and the USB drive, which are the folders `mc0`, `mc1` and `mass` on `host:`.
//!
//! A card is in its slot if its folder exists, full if a file such as `mc0.full` does, and a PS1
//! card if one such as `mc0.ps1` does.

use crate::files::NO_SUCH_FILE;
use crate::host::{File, Folder, Path};
use crate::loadfile::Modules;

/// The USB driver is BDM's, which does not translate FatFs's errors.
const FATFS_NO_FILE: i32 = -4;
const NO_CARD: i32 = -6;
const NO_SUCH_DEVICE: i32 = -19;

/// A path on a device that can be written to.
pub struct Location {
    pub path: Path,
    pub is_full: bool,
    pub is_ps1: bool,
    /// The error for what is not there.
    pub missing: i32,
}

pub fn has_folder(name: &str) -> bool {
    Folder::open(&Path::new(&[name])).is_some()
}

pub fn has_file(parts: &[&str]) -> bool {
    File::open(&Path::new(parts), 1).is_some()
}

pub fn locate(path: &str, modules: &Modules) -> Result<Location, i32> {
    let (device, name) = path.split_once(':').ok_or(NO_SUCH_DEVICE)?;
    let folder = match device {
        "host" => {
            let path = Path::new(&[name]);
            return Ok(Location { path, is_full: false, is_ps1: false, missing: NO_SUCH_FILE });
        }
        "mass" | "mass0" if modules.usb => "mass",
        "mc0" | "mc1" if modules.mcman && has_folder(device) => device,
        "mc0" | "mc1" if modules.mcman => return Err(NO_CARD),
        _ => return Err(NO_SUCH_DEVICE),
    };
    assert!(
        folder == "mass" || name.split('/').all(|part| part.len() < 32),
        "{path} is too long for a card"
    );
    let path = Path::new(&[folder, "/", name.trim_start_matches('/')]);
    let [is_full, is_ps1] = [".full", ".ps1"].map(|kind| has_file(&[folder, kind]));
    let missing = if folder == "mass" { FATFS_NO_FILE } else { NO_SUCH_FILE };
    Ok(Location { path, is_full, is_ps1, missing })
}
