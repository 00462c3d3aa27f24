//! The menu's view of the IOP.

use alloc::{string::String, vec::Vec};
use core::ffi::CStr;
use ps2cheat_abi::iop::cdvd::{DETECTING, NO_DISC, PS1_DISC, PS2_DISC};
use ps2cheat_abi::iop::fileio::error;
use ps2cheat_abi::pad::Buttons;
use ps2cheat_disc::ReadAt;
use ps2cheat_menu::{
    ConsoleFacts, DriveState, FileError, FolderEntry, Inheritance, Machine, PadKind,
};
use ps2cheat_sys::file::{self, File};
use ps2cheat_sys::loadfile::load_module;
use ps2cheat_sys::pad::Pad;
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::{IopError, cdvd, rom};

/// Entries of a folder that are read.
const MOST_ENTRIES: usize = 4096;
/// The largest file that is carried across a reset.
const RESCUE_LIMIT: u32 = 8 << 20;
const CARDS: [&str; 2] = ["mc0:", "mc1:"];

/// A file that was read before a reset took its driver away.
pub struct Rescued {
    path: String,
    bytes: Vec<u8>,
}

pub struct Drives<'a> {
    sif: &'a Sif,
    pad: Option<Pad<'a>>,
    inheritance: Inheritance,
    rescued: Vec<Rescued>,
    /// Some drivers say only once that a card is not formatted, and then hang if it is written to.
    is_unformatted: [bool; 2],
    rom_version: Option<[u8; 14]>,
}

/// Whether the device of `path` is one that the ROM has no driver for.
pub fn is_lost_in_reset(path: &str) -> bool {
    !["mc", "cdrom", "rom"].iter().any(|device| path.starts_with(device))
}

impl<'a> Drives<'a> {
    /// Uses the drivers that are running.
    pub fn new(sif: &'a Sif, inheritance: Inheritance, rescued: Vec<Rescued>) -> Self {
        Self {
            sif,
            pad: None,
            inheritance,
            rescued,
            is_unformatted: [false; 2],
            rom_version: rom::version(),
        }
    }

    /// Starts whichever drivers are not running yet.
    pub fn start(&mut self) -> Result<(), IopError> {
        cdvd::init(self.sif)?;
        let pad = self.pad.insert(Pad::open(self.sif)?);
        let card_driver = if pad.is_later() { "rom0:XMCMAN" } else { "rom0:MCMAN" };
        match self.size("mc0:/PS2CHEAT/icon.sys") {
            // Without it nothing can be saved, which the menu says when it tries.
            Err(FileError::NoDriver) => _ = load_module(self.sif, card_driver),
            Err(FileError::Silent) => return Err(IopError::Silent),
            _ => {}
        }
        Ok(())
    }

    /// The buttons that are down, or `None` while no controller is ready.
    pub fn buttons(&self) -> Option<Buttons> {
        self.pad.as_ref()?.buttons()
    }

    /// Reads those of `paths` that a reset would lose.
    pub fn rescue(&mut self, paths: Vec<String>) -> Vec<Rescued> {
        let mut rescued = Vec::new();
        for path in paths.into_iter().filter(|path| is_lost_in_reset(path)) {
            if let Ok(bytes) = self.read_whole(&path, RESCUE_LIMIT) {
                rescued.push(Rescued { path, bytes });
            }
        }
        rescued
    }

    fn rescued(&self, path: &str) -> Option<&[u8]> {
        self.rescued.iter().find(|file| file.path == path).map(|file| file.bytes.as_slice())
    }

    /// Does `work` on the device of `path`, unless that is a card which is not formatted.
    fn on_device<T>(
        &mut self,
        path: &str,
        work: impl FnOnce(&Self) -> Result<T, IopError>,
    ) -> Result<T, FileError> {
        let Some(card) = CARDS.iter().position(|card| path.starts_with(card)) else {
            return work(self).map_err(|error| open_error(path, error));
        };
        if self.is_unformatted[card] {
            return Err(FileError::Unformatted);
        }
        let result = work(self).map_err(file_error);
        self.is_unformatted[card] = matches!(result, Err(FileError::Unformatted));
        result
    }

    fn open(&mut self, path: &str) -> Result<File<'a>, FileError> {
        // Of a device that files were rescued from, those are all that is left.
        let device = path.split_inclusive(':').next().unwrap_or(path);
        if self.rescued.iter().any(|file| file.path.starts_with(device)) {
            return Err(FileError::NotFound);
        }
        self.on_device(path, |drives| File::open(drives.sif, path))
    }
}

fn file_error(error: IopError) -> FileError {
    match error {
        IopError::Refused(number) => match number.wrapping_neg() {
            // Emulators, and some drivers, answer -1 to anything that they cannot open.
            1 | error::NO_SUCH_FILE => FileError::NotFound,
            error::NO_SUCH_DEVICE => FileError::NoDriver,
            error::NO_CARD => FileError::NoCard,
            error::NO_SPACE => FileError::Full,
            error::UNFORMATTED => FileError::Unformatted,
            _ => FileError::Device(number),
        },
        IopError::PathTooLong => FileError::NotFound,
        IopError::Silent | IopError::NoService(_) => FileError::Silent,
    }
}

/// As [`file_error`], for what a driver may say when it opens `path`.
pub fn open_error(path: &str, error: IopError) -> FileError {
    let is_usb = path.starts_with("mass");
    match file_error(error) {
        FileError::Device(number) if is_usb && error::NOT_ON_USB.contains(&-number) => {
            FileError::NotFound
        }
        FileError::Device(number) if path.starts_with("host") && -number == error::NOT_ON_HOST => {
            FileError::NotFound
        }
        FileError::NoCard if is_usb => FileError::NoUsbDrive,
        other => other,
    }
}

impl Machine for Drives<'_> {
    fn facts(&mut self) -> ConsoleFacts {
        let pad = match &self.pad {
            Some(pad) if pad.is_analog() => PadKind::Analog,
            Some(pad) if pad.buttons().is_some() => PadKind::Digital,
            _ => PadKind::Missing,
        };
        ConsoleFacts {
            rom_version: self.rom_version.map(|text| String::from_utf8_lossy(&text).into()),
            inheritance: self.inheritance,
            pad,
        }
    }

    fn drive(&mut self) -> Result<DriveState, FileError> {
        // Play!, which has no ROM, crashes when it is asked for the type of no disc.
        if self.rom_version.is_none() && self.open("cdrom0:\\SYSTEM.CNF;1").is_err() {
            return Ok(DriveState::Empty);
        }
        Ok(match cdvd::disc_type(self.sif).map_err(file_error)? {
            NO_DISC => DriveState::Empty,
            kind if DETECTING.contains(&kind) => DriveState::Busy,
            // Until then the type is a guess.
            _ if !cdvd::is_ready(self.sif).map_err(file_error)? => DriveState::Busy,
            kind if PS1_DISC.contains(&kind) => DriveState::Ps1,
            kind if PS2_DISC.contains(&kind) => DriveState::Ps2,
            _ => DriveState::Other,
        })
    }

    fn size(&mut self, path: &str) -> Result<u32, FileError> {
        if let Some(bytes) = self.rescued(path) {
            return Ok(bytes.len() as u32);
        }
        self.open(path)?.seek_end().map_err(file_error)
    }

    fn read(&mut self, path: &str, offset: u32, buffer: &mut [u8]) -> Result<usize, FileError> {
        if let Some(mut bytes) = self.rescued(path) {
            let Ok(count) = bytes.read_at(offset.into(), buffer);
            return Ok(count);
        }
        let mut file = self.open(path)?;
        file.seek(offset).and_then(|()| file.read(buffer)).map_err(file_error)
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.on_device(path, |drives| File::create(drives.sif, path)?.write_and_close(bytes))
    }

    fn make_folder(&mut self, path: &str) -> Result<(), FileError> {
        self.on_device(path, |drives| file::make_folder(drives.sif, path))
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        self.on_device(path, |drives| file::remove(drives.sif, path))
    }

    fn list(&mut self, path: &str) -> Result<Vec<FolderEntry>, FileError> {
        let mut entries = Vec::new();
        let add = |entry: &ps2cheat_abi::iop::fileio::DirectoryRecord| {
            let name = CStr::from_bytes_until_nul(&entry.name).unwrap_or_default();
            let name = String::from_utf8_lossy(name.to_bytes()).into();
            entries.push(FolderEntry { name, is_folder: entry.is_folder() });
            entries.len() < MOST_ENTRIES
        };
        self.on_device(path, |drives| {
            let list = || file::list(drives.sif, path, add);
            match &drives.pad {
                Some(pad) => pad.paused(list)?,
                None => list(),
            }
        })?;
        Ok(entries)
    }
}
