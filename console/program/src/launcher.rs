//! What to do with the drivers that the launcher left on the IOP.

use crate::drives::{is_lost_in_reset, open_error};
use alloc::format;
use ps2cheat_menu::{FileError, Inheritance};
use ps2cheat_sys::file::File;
use ps2cheat_sys::sif::Sif;

/// Whether they are kept. A reset is the surer start, but the ROM has no driver for USB, a hard disk
/// or the network.
pub fn inheritance(sif: &Sif, own_path: &str) -> Inheritance {
    sif.briskly(|| {
        if !has_our_file_service(sif) {
            Inheritance::Unusable
        } else if own_path.starts_with("host") || has_usb_drive(sif) || has_blob(sif, own_path) {
            Inheritance::Kept
        } else {
            Inheritance::NotNeeded
        }
    })
}

/// The path of the blob beside the program.
pub fn blob_beside(own_path: &str) -> alloc::string::String {
    format!("{}cheats.blob", ps2cheat_disc::folder_of(own_path))
}

/// A later FILEIO speaks another protocol, and a stalled one does not answer.
fn has_our_file_service(sif: &Sif) -> bool {
    let mut version = [0; 4];
    let read = File::open(sif, "rom0:ROMVER").and_then(|mut file| file.read(&mut version));
    read.is_ok() && version.iter().all(u8::is_ascii_digit)
}

/// A loader may be anywhere on it.
fn has_usb_drive(sif: &Sif) -> bool {
    const ANY_FILE: &str = "mass:/CHEATS.ELF";
    match File::open(sif, ANY_FILE) {
        Ok(_) => true,
        Err(error) => open_error(ANY_FILE, error) == FileError::NotFound,
    }
}

fn has_blob(sif: &Sif, own_path: &str) -> bool {
    is_lost_in_reset(own_path) && File::open(sif, &blob_beside(own_path)).is_ok()
}
