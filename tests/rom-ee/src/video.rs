//! `SetGsCrt`.

use crate::hardware::write_wide;
use crate::rom;

const SMODE1: u32 = 0xB200_0010;
const SMODE2: u32 = 0xB200_0020;
const SYNCV: u32 = 0xB200_0060;

const NTSC: u64 = 0x7_4081_4504;
const PAL: u64 = 0x7_4081_6504;
const PROGRESSIVE: u64 = 0x17_4289_0504;

/// PCSX2 tells the other modes by the clock's divider, so nothing else of their timing is set.
const fn with_divider(divider: u64) -> u64 {
    PROGRESSIVE & !(0x7F << 3) | divider << 3
}

/// Only the low 16 bits of each argument count.
pub fn set_mode(interlaced: u16, mode: u16, frame_mode: u16) {
    let timing = match mode {
        // As the console is configured.
        0 | 1 if rom::is_european() => PAL,
        0..=2 | 0x72 => NTSC,
        3 | 0x73 => PAL,
        0x1A..=0x4B => with_divider(15),
        0x50 | 0x53 => PROGRESSIVE,
        0x51 | 0x52 => with_divider(22),
        _ => panic!("video mode {mode:X} is not implemented"),
    };
    // An odd number of half lines in the front porch is what makes the fields alternate.
    let lines = match (timing, interlaced != 0) {
        (PAL, true) => 0xA9_0005_0210_1401,
        (PAL, false) => 0xA9_0005_0210_1404,
        (NTSC, true) => 0xC7_8006_01A0_1801,
        _ => 0xC7_8006_01A0_1802,
    };
    write_wide(SYNCV, lines);
    write_wide(SMODE1, timing);
    write_wide(SMODE2, if interlaced == 0 { 0 } else { u64::from(frame_mode & 1) << 1 | 1 });
}
