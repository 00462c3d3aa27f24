//! Showing the player that something happened, without touching what the game draws.
//!
//! The GS's registers cannot be read back, so only a value that we know can be disturbed and
//! restored. `SetGsCrt` tells us one: whether lines are read by field or by frame. Changing it
//! makes the picture jump to twice or half its height. The border is coloured as well. Many games write
//! both registers at each flip, so the engine writes them again every few scan lines.

use crate::video::Video;
use ps2cheat_sys::register::DisplayRegister;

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
    pub const NONE: Self = Self::new(0, 0);

    const fn new(pattern: u32, colour: u32) -> Self {
        Self { pattern, frames: 0, colour }
    }

    pub fn is_showing(&self) -> bool {
        self.pattern > 1
    }

    /// Writes the registers, if it is in progress.
    #[inline(never)]
    pub fn show(&self, video: Video) {
        if self.is_showing() {
            let is_lit = self.pattern & 1 != 0;
            DisplayRegister::Bgcolor.write(if is_lit { self.colour.into() } else { 0 });
            DisplayRegister::Smode2
                .write(if is_lit { video.disturbed() } else { video.smode2() }.into());
        }
    }

    /// Shows one frame of it.
    pub fn advance(&mut self, video: Video) {
        self.show(video);
        self.frames += 1;
        if self.frames.is_multiple_of(4) {
            self.pattern >>= 1;
        }
    }

    /// Puts the picture back at once.
    pub fn end(&mut self, video: Video) {
        self.pattern &= !1;
        self.show(video);
        *self = Self::NONE;
    }
}
