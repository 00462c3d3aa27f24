//! The scene's own way to the GS. It shares nothing with the overlay's.

use ps2cheat_sys::register::DisplayRegister;
use test_programs::{peek, poke};

pub const VIF1_CHANNEL: u32 = 0x1000_9000;
pub const GIF_CHANNEL: u32 = 0x1000_A000;
pub const VIF1_STAT: u32 = 0x1000_3C00;
pub const CSR: u32 = 0x1200_1000;
const RUNNING: u32 = 0x100;
/// What starts a channel: on a block from memory, and on a chain.
pub const SEND_BLOCK: u32 = 0x101;
pub const SEND_CHAIN: u32 = 0x105;

/// Packets are written around the cache.
const PACKETS: u32 = 0x2040_0000;
const DOWNLOADED: u32 = 0x2050_0000;

/// VIF1's commands.
pub const DIRECT: u32 = 0x50 << 24;
pub const FLUSH: u32 = 0x11 << 24;

pub const END_OF_PACKET: u64 = 1 << 15;

/// A buffer in video memory.
#[derive(Clone, Copy)]
pub struct FrameBuffer {
    pub page: u32,
    pub width: u32,
    pub format: u32,
}

impl FrameBuffer {
    fn fields(self) -> u64 {
        ((self.page * 32) | (self.width / 64) << 16 | self.format << 24).into()
    }
}

/// Quadwords that are being written.
pub struct ScenePacket {
    pub start: u32,
    end: u32,
}

impl ScenePacket {
    /// One in the place with this `number`.
    pub fn new(number: u32) -> Self {
        let start = PACKETS + number * 0x2_0000;
        Self { start, end: start }
    }

    /// Starts the next packet `quadwords` after this one.
    pub fn skip(&mut self, quadwords: u32) -> &mut Self {
        self.end += 16 * quadwords;
        self.start = self.end;
        self
    }

    pub fn words(&mut self, words: [u32; 4]) -> &mut Self {
        for word in words {
            poke(self.end, word);
            self.end += 4;
        }
        self
    }

    pub fn quadword(&mut self, low: u64, high: u64) -> &mut Self {
        self.words([low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32])
    }

    /// A GIF tag with the bits `end`, and each register with its value.
    pub fn set(&mut self, end: u64, values: &[(u64, u64)]) -> &mut Self {
        self.quadword(values.len() as u64 | end | 1 << 60, 0xE);
        for &(register, value) in values {
            self.quadword(value, register);
        }
        self
    }

    /// Makes a 32-bit or 16-bit buffer the one that is drawn to.
    pub fn draw_to(&mut self, buffer: FrameBuffer, height: u32) -> &mut Self {
        let frame = buffer.page | (buffer.width / 64) << 16 | buffer.format << 24;
        let scissor = u64::from(buffer.width - 1) << 16 | u64::from(height - 1) << 48;
        // FRAME, SCISSOR, XYOFFSET, ZBUF with no writes, TEST that passes all, and PRMODECONT.
        let values = [
            (0x4C, frame.into()),
            (0x40, scissor),
            (0x18, 0),
            (0x4E, 1 << 32),
            (0x47, 3 << 16),
            (0x1A, 1),
        ];
        self.set(0, &values)
    }

    pub fn rectangle(&mut self, [x, y, width, height]: [u32; 4], colour: u32) -> &mut Self {
        let point = |x: u32, y: u32| u64::from(x << 4 | y << 20);
        // PRIM, RGBAQ and XYZ2 twice.
        self.set(
            0,
            &[(0, 6), (1, colour.into()), (5, point(x, y)), (5, point(x + width, y + height))],
        )
    }

    pub fn close(&mut self) -> &mut Self {
        self.set(END_OF_PACKET, &[(0x7F, 0)])
    }

    /// Starts a transfer, whose `direction` is 0 for up and 1 for down.
    pub fn transfer(
        &mut self,
        buffer: FrameBuffer,
        [x, y, width, height]: [u32; 4],
        direction: u64,
    ) -> &mut Self {
        let both = |fields: u64| fields | fields << 32;
        let size = u64::from(width) | u64::from(height) << 32;
        // BITBLTBUF, TRXPOS, TRXREG, FINISH and TRXDIR.
        let values = [
            (0x50, both(buffer.fields())),
            (0x51, both((x | y << 16).into())),
            (0x52, size),
            (0x61, 0),
            (0x53, direction),
        ];
        self.set(END_OF_PACKET, &values)
    }

    /// A whole packet of pixels.
    pub fn image(&mut self, quadwords: u32, random: &mut impl FnMut() -> u32) -> &mut Self {
        self.quadword(u64::from(quadwords) | END_OF_PACKET | 2 << 58, 0);
        for _ in 0..quadwords {
            self.words([random(); 4]);
        }
        self
    }

    /// Adds what `fill` writes, behind the quadword that `header` makes of its length.
    pub fn wrap(
        &mut self,
        header: impl FnOnce(u32) -> [u32; 4],
        fill: impl FnOnce(&mut Self),
    ) -> &mut Self {
        let at = self.end;
        self.end += 16;
        fill(self);
        Self { start: at, end: at }.words(header((self.end - at) / 16 - 1));
        self
    }

    /// The same, for VIF1 to pass on.
    pub fn direct(&mut self, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.wrap(|length| [0, 0, 0, DIRECT | length], fill)
    }

    /// Sets a channel's address and count.
    pub fn prepare(&self, channel: u32) {
        poke(channel + 0x10, self.start & 0x0FFF_FFFF);
        poke(channel + 0x20, (self.end - self.start) / 16);
    }

    pub fn send(&self, channel: u32) {
        self.prepare(channel);
        run(channel, SEND_BLOCK);
    }
}

/// Starts a channel, and waits for its end.
pub fn run(channel: u32, control: u32) {
    poke(channel, control);
    while peek(channel) & RUNNING != 0 {}
}

pub fn mix(hash: u32, word: u32) -> u32 {
    (hash ^ word).wrapping_mul(0x0100_0193).rotate_left(13)
}

/// A hash of the pixels in `area`.
pub fn download(buffer: FrameBuffer, area: [u32; 4]) -> u32 {
    const FINISH: u32 = 2;
    let bytes = area[2] * area[3] * if buffer.format == 2 { 2 } else { 4 };
    DisplayRegister::Csr.write(FINISH.into());
    ScenePacket::new(3).direct(|packet| _ = packet.transfer(buffer, area, 1)).send(VIF1_CHANNEL);
    while peek(CSR) & FINISH == 0 || peek(VIF1_STAT) >> 24 != 0 {}
    poke(VIF1_STAT, 1 << 23);
    DisplayRegister::Busdir.write(1);
    ScenePacket { start: DOWNLOADED, end: DOWNLOADED + bytes }.prepare(VIF1_CHANNEL);
    run(VIF1_CHANNEL, RUNNING);
    poke(VIF1_STAT, 0);
    DisplayRegister::Busdir.write(0);
    (DOWNLOADED..DOWNLOADED + bytes).step_by(4).map(peek).fold(0, mix)
}
