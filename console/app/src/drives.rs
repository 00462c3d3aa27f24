//! The menu's view of the IOP.

use ps2cheat_abi::iop::cdvd::{DETECTING, NO_DISC, PS1_DISC, PS2_DISC};
use ps2cheat_menu::{Drive, Machine, ReadError};
use ps2cheat_sys::file::File;
use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::sif::Sif;
use ps2cheat_sys::{Error, cdvd};

pub struct Drives<'a>(pub &'a Sif);

impl Drives<'_> {
    /// The console's TV standard, by the region letter in its ROM's version.
    pub fn standard(&mut self) -> Standard {
        let mut version = [0; 16];
        match self.read("rom0:ROMVER", 0, &mut version) {
            Ok(_) if version[4] == b'E' => Standard::Pal,
            _ => Standard::Ntsc,
        }
    }
}

fn read_error(error: Error) -> ReadError {
    /// The IOP's ENOENT.
    const NO_SUCH_FILE: i32 = -2;
    match error {
        Error::Refused(NO_SUCH_FILE) | Error::PathTooLong => ReadError::NotFound,
        Error::Refused(number) => ReadError::Device(number),
        Error::Silent | Error::NoService(_) => ReadError::Silent,
    }
}

impl Machine for Drives<'_> {
    fn drive(&mut self) -> Result<Drive, ReadError> {
        Ok(match cdvd::disc_type(self.0).map_err(read_error)? {
            NO_DISC => Drive::Empty,
            kind if DETECTING.contains(&kind) => Drive::Busy,
            kind if PS1_DISC.contains(&kind) => Drive::Ps1,
            kind if PS2_DISC.contains(&kind) => Drive::Ps2,
            _ => Drive::Other,
        })
    }

    fn read(&mut self, path: &str, offset: u32, buffer: &mut [u8]) -> Result<usize, ReadError> {
        let mut file = File::open(self.0, path).map_err(read_error)?;
        file.seek(offset).and_then(|()| file.read(buffer)).map_err(read_error)
    }
}
