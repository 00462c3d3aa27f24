//! Showing the player that something happened, without touching what the game draws.
//!
//! The GS's registers cannot be read back, so only a value that we know can be disturbed and
//! restored. `SetGsCrt` tells us one: whether lines are read by field or by frame. Flipping it
//! makes an interlaced picture jump to twice or half its height. The border is coloured as well.

use ps2cheat_sys::gs::Standard;
use ps2cheat_sys::register::Display;

const INTERLACED: u32 = 1;
const FRAME_MODE: u32 = 2;

/// The game's video mode. All zeros mean that it has set none.
#[derive(Clone, Copy)]
pub struct Video {
    smode2: u32,
    pub is_pal: bool,
}

impl Video {
    pub fn new(interlaced: u32, standard: u32, frame_mode: u32) -> Self {
        let smode2 = interlaced & INTERLACED | (frame_mode & 1) << 1;
        Self { smode2, is_pal: standard == Standard::Pal as u32 }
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
