//! Showing the player that something happened, without touching what the game draws.
//!
//! The GS's registers cannot be read back, so only a value that we know can be disturbed and
//! restored. `SetGsCrt` tells us one: whether lines are read by field or by frame. Flipping it
//! makes an interlaced picture jump to twice or half its height. The border is coloured as well.

use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::register::Display;

const INTERLACED: u32 = 1;
const FRAME_MODE: u32 = 2;

// The standards that `SetGsCrt` takes. The rest have 480 progressive lines, or are for monitors.
const NTSC: u32 = Standard::Ntsc as u32;
const PAL: u32 = Standard::Pal as u32;
const DTV_1080I: u32 = 0x51;
const DTV_720P: u32 = 0x52;
const DTV_576P: u32 = 0x53;
const DVD_NTSC: u32 = 0x72;
const DVD_PAL: u32 = 0x73;

/// The shortest frame, which is also what a game is taken to have until it sets a mode.
const NTSC_HALF_LINES: u16 = 525;

/// The game's video mode. All zeros mean that it has set none.
#[derive(Clone, Copy)]
pub struct Video {
    smode2: u32,
    pub is_pal: bool,
    half_lines: u16,
}

impl Video {
    pub fn new(interlaced: u32, standard: u32, frame_mode: u32) -> Self {
        let smode2 = interlaced & INTERLACED | (frame_mode & 1) << 1;
        let is_interlaced = smode2 & INTERLACED != 0;
        let half_lines = match standard {
            NTSC | DVD_NTSC if is_interlaced => NTSC_HALF_LINES,
            NTSC | DVD_NTSC => 526,
            PAL | DVD_PAL if is_interlaced => 625,
            PAL | DVD_PAL => 628,
            DTV_1080I => 1125,
            DTV_720P => 1500,
            DTV_576P => 1250,
            _ => 1050,
        };
        Self { smode2, is_pal: matches!(standard, PAL | DVD_PAL | DTV_576P), half_lines }
    }

    /// Whether both fields are read from the same lines.
    pub fn is_half_height(self) -> bool {
        self.smode2 == INTERLACED | FRAME_MODE
    }

    /// Halves of a scan line from one vblank to the next.
    pub fn half_lines(self) -> u32 {
        self.half_lines.max(NTSC_HALF_LINES).into()
    }
}

/// A sign in progress. All zeros mean none.
#[derive(Clone, Copy)]
pub struct Sign {
    /// Whether it shows, one bit for every four frames, and a last bit that ends it.
    pattern: u32,
    frames: u32,
    colour: u32,
}

impl Sign {
    /// One green jump.
    pub const ON: Self = Self::new(0b1_0111, 0x00_C000);
    /// Two red jumps.
    pub const OFF: Self = Self::new(0b1_0111_0111, 0x00_00C0);
    /// Three amber jumps: a cheat stays off, because a loader has the memory it needs.
    pub const CROWDED_OUT: Self = Self::new(0b1_0111_0111_0111, 0x00_A0FF);
    /// One long amber jump: the in-game menu cannot open.
    pub const DECLINED: Self = Self::new(0b1_0111_1111, 0x00_A0FF);
    /// No jump: it puts back a picture that is about to be paused in the middle of one.
    pub const ENDING: Self = Self::new(0b10, 0);

    const fn new(pattern: u32, colour: u32) -> Self {
        Self { pattern, frames: 0, colour }
    }

    pub fn is_showing(&self) -> bool {
        self.pattern > 1
    }

    /// Shows one frame of it.
    pub fn advance(&mut self, video: Video) {
        let lit = self.pattern & 1 != 0;
        Display::Bgcolor.write(if lit { self.colour.into() } else { 0 });
        if video.smode2 & INTERLACED != 0 {
            Display::Smode2.write((video.smode2 ^ if lit { FRAME_MODE } else { 0 }).into());
        }
        self.frames += 1;
        if self.frames.is_multiple_of(4) {
            self.pattern >>= 1;
        }
    }
}
