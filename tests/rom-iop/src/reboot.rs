//! What a request to reboot may say, and how long the reboot then takes.

use crate::files::ReadableFile;
use crate::loadfile::Modules;

/// Frames that UDNL takes to read an image from the disc and start its modules.
const UPDATING: u32 = 20;

/// Checks the request as REBOOT and UDNL would, and returns the frames that it adds to a boot.
pub fn frames_for(packet: &[u32; 32], modules: &Modules) -> u32 {
    assert!(packet[0] == 104, "a reset packet has 104 bytes");
    let text: &[u8] = bytemuck::cast_slice(&packet[6..26]);
    let text = text.get(..packet[4] as usize).expect("a reboot's argument is too long");
    let text = core::str::from_utf8(text).expect("a reboot's argument is not text");
    match text.trim_end_matches('\0').split_once(' ') {
        None if text.trim_end_matches('\0').is_empty() => 0,
        Some(("rom0:UDNL", "rom0:EELOADCNF")) => {
            ReadableFile::open("rom0:EELOADCNF", modules).expect("this ROM has no EELOADCNF");
            0
        }
        Some(("rom0:UDNL", path)) => {
            let mut image = ReadableFile::open(path, modules).expect("UDNL cannot open its image");
            assert!(has_directory(&mut image), "{path} is no image of modules");
            UPDATING
        }
        _ => panic!("a reboot with {text:?}"),
    }
}

/// An image's directory starts with an entry for what lies before it.
fn has_directory(image: &mut ReadableFile) -> bool {
    (0..image.size().min(0x4000)).step_by(16).any(|offset| {
        let mut entry = [0_u32; 4];
        image.read(bytemuck::cast_slice_mut(&mut entry));
        let name: &[u8] = bytemuck::cast_slice(&entry);
        name.starts_with(b"RESET\0\0\0\0\0") && entry[3].next_multiple_of(16) == offset
    })
}
