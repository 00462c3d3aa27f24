//! What the ROM says about the console that it stands for.

use crate::hardware::read;

const START: u32 = 0xBFC0_0000;
/// The last word of the reset code's room.
const READING: u32 = START + 0x3FC;

/// Which description to follow, where those of Sony's kernel differ or are silent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KernelReading {
    First,
    Second,
}

pub fn reading() -> KernelReading {
    if read(READING) == 0 { KernelReading::First } else { KernelReading::Second }
}

/// The address of `ROMVER`, found through the directory, whose entries are a name and a size.
fn version() -> u32 {
    let is_named = |entry: u32, name: &[u8; 8]| {
        [read(entry), read(entry + 4)].map(u32::to_le_bytes).as_flattened() == name
    };
    let mut entries = (START..START + 0x1_0000).step_by(16);
    let directory = entries.find(|&entry| is_named(entry, b"RESET\0\0\0"));
    let before = (directory.expect("the ROM has no directory")..).step_by(16);
    let before = before.take_while(|&entry| !is_named(entry, b"ROMVER\0\0"));
    START + before.map(|entry| read(entry + 12).next_multiple_of(16)).sum::<u32>()
}

/// Whether it is version 1.00 or 1.01.
pub fn is_early() -> bool {
    matches!(&read(version()).to_le_bytes(), b"0100" | b"0101")
}

pub fn is_european() -> bool {
    read(version() + 4) as u8 == b'E'
}
