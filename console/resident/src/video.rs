//! The game's video mode, as `SetGsCrt` gives it. Under a mode selector such as GSM, that is the forced one.

use ps2cheat_sys::gs::Standard;

/// The bits of the GS's register SMODE2.
const INTERLACED: u8 = 1;
const FRAME_MODE: u8 = 2;

// The standards that `SetGsCrt` takes. The rest have 480 progressive lines, or are for monitors.
const CONFIGURED_NTSC: u16 = 0;
const CONFIGURED_PAL: u16 = 1;
const NTSC: u16 = Standard::Ntsc as u16;
const PAL: u16 = Standard::Pal as u16;
const DTV_1080I: u16 = 0x51;
const DTV_720P: u16 = 0x52;
const DTV_576P: u16 = 0x53;
const DVD_NTSC: u16 = 0x72;
const DVD_PAL: u16 = 0x73;

/// Halves of a scan line in an interlaced field.
pub const NTSC_HALF_LINES: u16 = 525;
pub const PAL_HALF_LINES: u16 = 625;

#[derive(Clone, Copy)]
pub struct Video {
    smode2: u8,
    pub is_pal: bool,
    /// Halves of a scan line from one vblank to the next.
    pub half_lines: u16,
}

impl Video {
    /// The mode in which the kernel starts a program.
    pub const AT_START: Self =
        Self { smode2: INTERLACED | FRAME_MODE, is_pal: false, half_lines: NTSC_HALF_LINES };

    /// The mode for a call's arguments. What the first two standards are depends on the console's settings,
    /// so an interlaced field counts as the shorter kind until it has been measured.
    pub fn new([interlaced, standard, frame_mode]: [u16; 3]) -> Self {
        let is_interlaced = interlaced & 1 != 0;
        let half_lines = match standard {
            CONFIGURED_NTSC | CONFIGURED_PAL | NTSC | DVD_NTSC if is_interlaced => NTSC_HALF_LINES,
            CONFIGURED_NTSC | NTSC | DVD_NTSC => 526,
            PAL | DVD_PAL if is_interlaced => PAL_HALF_LINES,
            CONFIGURED_PAL | PAL | DVD_PAL => 628,
            DTV_1080I => 1125,
            DTV_720P => 1500,
            DTV_576P => 1250,
            _ => 1050,
        };
        Self {
            smode2: if is_interlaced { INTERLACED | (frame_mode as u8 & 1) << 1 } else { 0 },
            is_pal: matches!(standard, CONFIGURED_PAL | PAL | DVD_PAL | DTV_576P),
            half_lines,
        }
    }

    /// Whether it is an ordinary interlaced mode. In others the GS's field bit stands still, or is made up by a
    /// mode selector, which may flip it at each read.
    pub fn has_fields(self) -> bool {
        matches!(self.half_lines, NTSC_HALF_LINES | PAL_HALF_LINES)
    }

    /// What the kernel has put in SMODE2.
    pub fn smode2(self) -> u8 {
        self.smode2
    }

    /// A value for SMODE2 that shows the picture at another height.
    pub fn disturbed(self) -> u8 {
        (self.smode2 ^ FRAME_MODE) | INTERLACED
    }

    /// Whether both fields are read from the same lines.
    pub fn is_half_height(self) -> bool {
        self.smode2 == INTERLACED | FRAME_MODE
    }
}
