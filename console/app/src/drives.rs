//! The menu's view of the IOP.

use alloc::{string::String, vec::Vec};
use core::ffi::CStr;
use ps2cheat_abi::iop::cdvd::{DETECTING, NO_DISC, PS1_DISC, PS2_DISC};
use ps2cheat_abi::iop::fileio::error;
use ps2cheat_menu::{Drive, FileError, FolderEntry, Machine};
use ps2cheat_sys::file::{self, File};
use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::loadfile::load_module;
use ps2cheat_sys::pad::Pad;
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::{Error, cdvd};

/// Entries of a folder that are read.
const MOST_ENTRIES: usize = 4096;

pub struct Drives<'a> {
    sif: &'a Sif,
    pub pad: Pad<'a>,
}

/// The console's TV standard, by the region letter in its ROM's version. `None` means that the
/// IOP's FILEIO is not the one that we speak to.
pub fn standard(sif: &Sif) -> Option<Standard> {
    let mut version = [0; 16];
    File::open(sif, "rom0:ROMVER").and_then(|mut file| file.read(&mut version)).ok()?;
    let standard = if version[4] == b'E' { Standard::Pal } else { Standard::Ntsc };
    version[..4].iter().all(u8::is_ascii_digit).then_some(standard)
}

impl<'a> Drives<'a> {
    /// Starts whichever drivers are not running yet.
    pub fn start(sif: &'a Sif) -> Result<Self, Error> {
        cdvd::init(sif)?;
        let pad = Pad::open(sif)?;
        if !file::has_driver(sif, "mc0:/PS2CHEAT/icon.sys")? {
            // Without it nothing can be saved, which the menu says when it tries.
            let _ = load_module(sif, if pad.is_later() { "rom0:XMCMAN" } else { "rom0:MCMAN" });
        }
        Ok(Self { sif, pad })
    }

    fn open(&self, path: &str) -> Result<File<'a>, FileError> {
        File::open(self.sif, path).map_err(|error| open_error(path, error))
    }
}

fn file_error(error: Error) -> FileError {
    match error {
        Error::Refused(number) => match number.wrapping_neg() {
            // Emulators, and some drivers, answer -1 to anything that they cannot open.
            1 | error::NO_SUCH_FILE => FileError::NotFound,
            error::NO_SUCH_DEVICE => FileError::NoDriver,
            error::NO_CARD => FileError::NoCard,
            error::NO_SPACE => FileError::Full,
            error::UNFORMATTED => FileError::Unformatted,
            _ => FileError::Device(number),
        },
        Error::PathTooLong => FileError::NotFound,
        Error::Silent | Error::NoService(_) => FileError::Silent,
    }
}

/// As [`file_error`], for what a driver may say when it opens `path`.
fn open_error(path: &str, error: Error) -> FileError {
    match file_error(error) {
        other if !path.starts_with("mass") => other,
        FileError::Device(number) if error::NOT_ON_USB.contains(&number.wrapping_neg()) => {
            FileError::NotFound
        }
        FileError::NoCard => FileError::NoUsbDrive,
        other => other,
    }
}

impl Machine for Drives<'_> {
    fn drive(&mut self) -> Result<Drive, FileError> {
        Ok(match cdvd::disc_type(self.sif).map_err(file_error)? {
            NO_DISC => Drive::Empty,
            kind if DETECTING.contains(&kind) => Drive::Busy,
            kind if PS1_DISC.contains(&kind) => Drive::Ps1,
            kind if PS2_DISC.contains(&kind) => Drive::Ps2,
            _ => Drive::Other,
        })
    }

    fn size(&mut self, path: &str) -> Result<u32, FileError> {
        self.open(path)?.seek_end().map_err(file_error)
    }

    fn read(&mut self, path: &str, offset: u32, buffer: &mut [u8]) -> Result<usize, FileError> {
        let mut file = self.open(path)?;
        file.seek(offset).and_then(|()| file.read(buffer)).map_err(file_error)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        File::create(self.sif, path)
            .and_then(|file| file.write_and_close(bytes))
            .map_err(file_error)
    }

    fn make_folder(&mut self, path: &str) -> Result<(), FileError> {
        file::make_folder(self.sif, path).map_err(file_error)
    }

    fn list(&mut self, path: &str) -> Result<Vec<FolderEntry>, FileError> {
        let mut entries = Vec::new();
        let list = || {
            file::list(self.sif, path, |entry| {
                let name = CStr::from_bytes_until_nul(&entry.name).unwrap_or_default();
                let name = String::from_utf8_lossy(name.to_bytes()).into();
                entries.push(FolderEntry { name, is_folder: entry.is_folder() });
                entries.len() < MOST_ENTRIES
            })
        };
        self.pad.paused(list).flatten().map_err(|error| open_error(path, error))?;
        Ok(entries)
    }
}
