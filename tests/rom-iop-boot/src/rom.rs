//! The ROM's files.

const START: usize = 0xBFC0_0000;
const SIZE: usize = 4 << 20;

/// The file `name`. An entry of the directory has ten bytes of name, and the size in its last word.
/// Files follow one another from the start of the ROM, each padded to 16 bytes.
pub fn file(name: &[u8]) -> Option<&'static [u8]> {
    // SAFETY: the ROM is there, and never changes.
    let rom = unsafe { core::slice::from_raw_parts(START as *const u8, SIZE) };
    let entries = rom.as_chunks::<16>().0.iter().skip_while(|entry| !entry.starts_with(b"RESET\0"));
    let mut offset = 0;
    for entry in entries.take_while(|entry| entry[0] != 0) {
        let size = u32::from_le_bytes(*entry.last_chunk()?) as usize;
        if entry[..10].split(|&byte| byte == 0).next() == Some(name) {
            return rom.get(offset..offset + size);
        }
        offset += size.next_multiple_of(16);
    }
    None
}
