//! The console's ROM, read directly, so that nothing has to wait for the IOP.

use crate::cpu::kernel_copy;
use bytemuck::{Pod, Zeroable};

const ROM: u32 = 0xBFC0_0000;
/// The directory follows the reset code, which is shorter than this.
const SEARCHED: u32 = 0x1_0000;
/// Entries and files start at multiples of this.
const ALIGNMENT: u32 = 16;

/// One file in the directory. The files follow one another from the start of the ROM.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RomEntry {
    name: [u8; 10],
    details_size: u16,
    size: u32,
}

impl RomEntry {
    fn is_named(&self, name: &str) -> bool {
        self.name.strip_prefix(name.as_bytes()).is_some_and(|rest| rest.first() == Some(&0))
    }
}

fn read<T: Pod>(offset: u32) -> T {
    let mut words = [0_u32; 4];
    // SAFETY: the source is an aligned place in the ROM, and the destination is ours.
    unsafe { kernel_copy(words.as_mut_ptr() as u32, ROM + offset, size_of_val(&words)) };
    bytemuck::cast(words)
}

/// Where the file `name` starts.
fn find(name: &str) -> Option<u32> {
    let places = (0..SEARCHED).step_by(ALIGNMENT as usize);
    let entries = places.map(read::<RomEntry>).skip_while(|entry| !entry.is_named("RESET"));
    let mut offset = 0;
    for entry in entries.take_while(|entry| entry.name[0] != 0) {
        if entry.is_named(name) {
            return Some(offset);
        }
        offset += entry.size.next_multiple_of(ALIGNMENT);
    }
    None
}

/// Whether `rom0:` has the file `name`.
pub fn has_file(name: &str) -> bool {
    find(name).is_some()
}

/// The version, region, kind and date, as in `0200EC20040614`. An emulator that has no ROM has none.
pub fn version() -> Option<[u8; 14]> {
    find("ROMVER").map(read::<[u8; 16]>)?.first_chunk().copied()
}
