//! The memory cards and the USB drive, which are the folders `mc0`, `mc1` and `mass` on `host:`.
//!
//! A card is in its slot if its folder exists, and full if a file such as `mc0.full` does.

use crate::host::{File, Folder, Path};
use crate::loadfile::Modules;

const NO_CARD: i32 = -6;
const NO_SUCH_DEVICE: i32 = -19;

/// A path on a device that can be written to.
pub struct Location {
    pub path: Path,
    pub is_full: bool,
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
        "host" => return Ok(Location { path: Path::new(&[name]), is_full: false }),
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
    Ok(Location { path, is_full: has_file(&[folder, ".full"]) })
}
