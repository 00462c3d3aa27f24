//! The scene's video modes, and its picture: a harbour at dusk.

use crate::gs::{FrameBuffer, GIF_CHANNEL, ScenePacket, download, mix};
use ps2cheat_abi::Syscall;
use ps2cheat_sys::kernel::syscall;
use ps2cheat_sys::register::DisplayRegister;
use test_programs::mailbox::scene::SceneVideo;
use test_programs::poke;

/// Where the display structures are, and a decoy's. PCSX2 emulates the data cache there.
const STRUCTURES: u32 = 0x0036_0000;
const DECOY: u32 = 0x0035_0000;
const PAGES: u32 = 512;
/// The page at which the textures start.
pub const TEXTURES: u32 = 320;

pub struct SceneScreen {
    pub width: u32,
    pub height: u32,
    format: u32,
    /// The halves of DISPLAY. They are not neighbours here, so that only the structures have them.
    position: u32,
    pub is_interlaced: bool,
    size: u32,
}

impl SceneScreen {
    pub fn start(video: SceneVideo) -> Self {
        let (mode, [width, height, format], [left, top, clocks, lines]) = match video {
            SceneVideo::Ntsc => ([1, 2, 0], [640, 448, 0], [636, 50, 2560, 448]),
            SceneVideo::Pal => ([1, 3, 0], [640, 512, 1], [656, 72, 2560, 512]),
            SceneVideo::Progressive => ([0, 0x50, 0], [640, 480, 0], [232, 35, 1280, 480]),
            SceneVideo::HalfHeight => ([1, 2, 1], [512, 224, 2], [636, 50, 2560, 448]),
        };
        // SAFETY: it changes only the picture.
        unsafe { syscall(Syscall::SetGsCrt, [mode[0], mode[1], mode[2], 0]) };
        // The test ROM leaves SYNCV alone, and PCSX2 alternates fields only if its lowest bit is set.
        poke(0x1200_0060, mode[0]);
        let position = left | top << 12 | (clocks / width - 1) << 23;
        let size = (clocks - 1) | (lines - 1) << 12;
        let screen = Self { width, height, format, position, is_interlaced: mode[0] == 1, size };
        // Only the second circuit is on.
        DisplayRegister::Pmode.write(0xFF66);
        screen
    }

    /// The lines of a buffer, up to a whole row of pages.
    fn padded_height(&self) -> u32 {
        self.height.next_multiple_of(if self.format == 2 { 64 } else { 32 })
    }

    fn pages(&self) -> u32 {
        self.width * self.padded_height() / if self.format == 2 { 4096 } else { 2048 }
    }

    pub fn buffer(&self, number: u32) -> FrameBuffer {
        FrameBuffer { page: number * self.pages(), width: self.width, format: self.format }
    }

    fn dispfb(&self, page: u32) -> u32 {
        page | (self.width / 64) << 9 | self.format << 15
    }

    /// Leaves in RAM the structures of its buffers, those of a decoy, both or neither.
    pub fn describe(&self, is_described: bool, has_decoy: bool) {
        for number in 0..2 {
            let own = [self.dispfb(self.buffer(number).page), 0, self.position, self.size];
            // 16-bit buffers of 512×256 where the textures are.
            let decoy = [
                (TEXTURES + 64 * number) | 8 << 9 | 2 << 15,
                0,
                636 | 50 << 12 | 4 << 23,
                2559 | 447 << 12,
            ];
            for (start, words, is_wanted) in
                [(STRUCTURES, own, is_described), (DECOY, decoy, has_decoy)]
            {
                for (address, word) in (start + 40 * number + 16..).step_by(4).zip(words) {
                    poke(address, if is_wanted { word } else { 0 });
                }
            }
        }
    }

    pub fn show(&self, number: u32) {
        DisplayRegister::Dispfb2.write(self.dispfb(self.buffer(number).page).into());
        DisplayRegister::Display2.write(u64::from(self.position) | u64::from(self.size) << 32);
    }

    /// Adds a rectangle whose place is given in a picture of 640×448.
    pub fn rectangle(
        &self,
        packet: &mut ScenePacket,
        [x, y, width, height]: [u32; 4],
        colour: u32,
    ) {
        let across = |x| x * self.width / 640;
        let down = |y| y * self.height / 448;
        let area = [across(x), down(y), across(x + width) - across(x), down(y + height) - down(y)];
        packet.rectangle(area, colour);
    }

    /// Fills all of video memory: the textures with noise, and both buffers with the harbour.
    pub fn fill(&self, random: &mut impl FnMut() -> u32) {
        for page in 0..PAGES {
            let mut packet = ScenePacket::new(0);
            packet.transfer(page_at(page), [0, 0, 64, 32], 0).image(512, random).send(GIF_CHANNEL);
        }
        for number in 0..2 {
            let mut packet = ScenePacket::new(0);
            packet.draw_to(self.buffer(number), self.height);
            self.harbour(&mut packet);
            packet.close().send(GIF_CHANNEL);
        }
    }

    fn harbour(&self, packet: &mut ScenePacket) {
        let rgb = |red: u32, green: u32, blue: u32| red | green << 8 | blue << 16 | 0x55 << 24;
        let mut fill = |area, colour| self.rectangle(packet, area, colour);
        for band in 0..60 {
            fill([0, 4 * band, 640, 4], rgb(61 + 3 * band, 70 + 3 * band / 2, 171 - band));
        }
        for line in 0..32_u32 {
            let half = (32 * 32 - (2 * line).abs_diff(31).pow(2)).isqrt();
            fill([548 - half, 60 + 2 * line, 2 * half, 2], rgb(255, 233 - line, 163));
        }
        for tower in 0..20 {
            let height = 30 + mix(7, tower) % 130;
            fill([32 * tower, 240 - height, 30, height], rgb(45 + tower % 3 * 9, 41, 79));
            fill([32 * tower + 8, 250 - height, 5, 6], rgb(253, 215, 121));
        }
        for band in 0..26 {
            fill([0, 240 + 4 * band, 640, 4], rgb(107 - 3 * band, 111 - band, 161 - band));
        }
        fill([0, 344, 640, 104], rgb(59, 57, 67));
        for dash in 0..8 {
            fill([80 * dash + 20, 416, 44, 4], rgb(231, 227, 201));
        }
    }

    /// A hash of all of video memory.
    pub fn hash(&self) -> u32 {
        let mut hash = 0;
        for number in 0..2 {
            // A 24-bit buffer is read with the bytes between its pixels.
            let buffer = FrameBuffer { format: self.format & 2, ..self.buffer(number) };
            for y in (0..self.padded_height()).step_by(32) {
                hash = mix(hash, download(buffer, [0, y, self.width, 32]));
            }
        }
        (2 * self.pages()..PAGES)
            .map(|page| download(page_at(page), [0, 0, 64, 32]))
            .fold(hash, mix)
    }
}

/// One page, as a buffer of 64×32.
pub fn page_at(page: u32) -> FrameBuffer {
    FrameBuffer { page, width: 64, format: 0 }
}
