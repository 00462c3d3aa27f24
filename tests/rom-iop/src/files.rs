//! Files on the devices that the ROM has drivers for.

use crate::hardware::read;
use crate::loadfile::Modules;
use crate::{devices, disc, host};

pub const NO_SUCH_FILE: i32 = -2;

const ROM: u32 = 0xBFC0_0000;
/// Where the ROM's directory is: entries of a 10-byte name, 2 spare bytes and a size.
const ROM_DIRECTORY: u32 = ROM + 0x400;

enum FileLocation {
    Rom { address: u32 },
    Disc { sector: u32 },
    Host(host::HostFile),
}

pub struct ReadableFile {
    place: FileLocation,
    size: u32,
    position: u32,
}

impl ReadableFile {
    pub fn open(path: &str, modules: &Modules) -> Result<Self, i32> {
        let found = match path.split_once(':') {
            Some(("rom0", name)) => find_in_rom(name),
            Some(("cdrom0", name)) => {
                disc::find(name).map(|(sector, size)| (FileLocation::Disc { sector }, size))
            }
            _ => {
                let place = devices::locate(path, modules)?;
                let (file, size) = host::HostFile::open(&place.path, 1).ok_or(place.missing)?;
                Some((FileLocation::Host(file), size))
            }
        };
        found.map(|(place, size)| Self { place, size, position: 0 }).ok_or(NO_SUCH_FILE)
    }

    pub fn is_on_disc(&self) -> bool {
        matches!(self.place, FileLocation::Disc { .. })
    }

    pub fn size(&self) -> u32 {
        self.size
    }

    pub fn position(&self) -> u32 {
        self.position
    }

    pub fn seek(&mut self, position: u32) {
        self.position = position;
    }

    /// Fills `buffer`, as far as the file goes.
    pub fn read(&mut self, buffer: &mut [u8]) {
        let count = buffer.len().min(self.size.saturating_sub(self.position) as usize);
        let buffer = &mut buffer[..count];
        match &self.place {
            FileLocation::Rom { address } => {
                for (byte, at) in buffer.iter_mut().zip(address + self.position..) {
                    *byte = read(at);
                }
            }
            FileLocation::Disc { sector } => disc::read_bytes(*sector, self.position, buffer),
            FileLocation::Host(file) => file.read(self.position, buffer),
        }
        self.position += count as u32;
    }

    /// Reads `size` bytes, passing each piece to `take` with the count of bytes before it.
    pub fn read_chunks(&mut self, size: u32, mut take: impl FnMut(u32, &[u8])) {
        let mut words = [0_u32; 0x2000];
        let buffer: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        for done in (0..size).step_by(buffer.len()) {
            let count = buffer.len().min((size - done) as usize);
            self.read(&mut buffer[..count]);
            take(done, &buffer[..count]);
        }
    }
}

fn find_in_rom(name: &str) -> Option<(FileLocation, u32)> {
    let mut address = ROM;
    for entry in (ROM_DIRECTORY..).step_by(16).take_while(|&entry| read::<u8>(entry) != 0) {
        let size: u32 = read(entry + 12);
        if crate::hardware::c_string(&read::<[u8; 10]>(entry)) == name {
            return Some((FileLocation::Rom { address }, size));
        }
        address += size.next_multiple_of(16);
    }
    None
}
