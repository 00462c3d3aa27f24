//! A quay with a car on it. The upper line shows the car's word, and the lower the money.

use crate::hardware::{AlignedBuffer, write};
use crate::library::graphics::{self, WIDTH};
use crate::library::kernel;
use crate::mailbox::{CarAndMoney, RetailVideo};

static PACKET: AlignedBuffer<0x2000> = AlignedBuffer::new();

/// The GS's registers.
const PRIM: u64 = 0;
const RGBAQ: u64 = 1;
const XYZ2: u64 = 5;
const XYOFFSET: u64 = 0x18;
const PRMODECONT: u64 = 0x1A;
const SCISSOR: u64 = 0x40;
const TEST: u64 = 0x47;
const FRAME: u64 = 0x4C;
const ZBUF: u64 = 0x4E;

/// Left, top, width and height.
type Rectangle = [u32; 4];

/// Colours are blue, green and red.
const SCENERY: [(u32, Rectangle); 9] = [
    (0xD0_9860, [0, 0, 640, 240]),
    (0x80_5018, [0, 240, 640, 100]),
    (0x58_5858, [0, 340, 640, 172]),
    (0x28_2890, [400, 226, 190, 34]),
    (0xA0_A0A0, [520, 196, 50, 30]),
    (0x20_90C8, [70, 150, 14, 190]),
    (0x20_90C8, [40, 150, 150, 12]),
    (0x30_3030, [170, 162, 3, 60]),
    (0x38_2010, [200, 28, 260, 112]),
];
const BODY: [Rectangle; 2] = [[240, 350, 170, 40], [275, 320, 95, 30]];
const WHEELS: [Rectangle; 2] = [[258, 380, 32, 28], [360, 380, 32, 28]];
const PAINTS: [u32; 8] =
    [0x30_A030, 0x90_9090, 0xC0_6020, 0x20_C0E0, 0x20_20E0, 0x10_70E0, 0xA0_30A0, 0xB0_B020];

/// The seven strokes of a digit, and those that each digit has.
const STROKES: [Rectangle; 7] = [
    [0, 0, 22, 4],
    [18, 0, 4, 20],
    [18, 18, 4, 22],
    [0, 36, 22, 4],
    [0, 18, 4, 22],
    [0, 0, 4, 20],
    [0, 18, 22, 4],
];
const DIGITS: [u8; 16] = [
    0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71,
];

struct GifPacket {
    start: u32,
    writes: u32,
}

impl GifPacket {
    fn set(&mut self, register: u64, value: u64) {
        self.writes += 1;
        write(self.start + 16 * self.writes, [value, register]);
    }

    fn fill(&mut self, colour: u32, areas: impl IntoIterator<Item = Rectangle>) {
        self.set(RGBAQ, 0x8000_0000 | u64::from(colour));
        for [left, top, width, height] in areas {
            self.set(XYZ2, (left << 4 | top << 20).into());
            self.set(XYZ2, ((left + width) << 4 | (top + height) << 20).into());
        }
    }

    fn number(&mut self, colour: u32, line: u32, mut value: u32, base: u32) {
        for column in (0..8).rev() {
            let lit = DIGITS[(value % base) as usize];
            value /= base;
            let strokes = (0..7).filter(|stroke| lit >> stroke & 1 != 0).map(|stroke| {
                let [left, top, width, height] = STROKES[stroke];
                [214 + 30 * column + left, 38 + 52 * line + top, width, height]
            });
            self.fill(colour, strokes);
        }
    }
}

/// Starts drawing into a buffer. A game that makes no call builds its packet around the cache.
pub fn draw(video: RetailVideo, buffer: u32, seen: CarAndMoney, flushes_cache: bool) {
    const SPRITES: u64 = 6;
    const DEPTH_ALWAYS_PASSES: u64 = 3 << 16;
    const DEPTH_IS_NOT_WRITTEN: u64 = 1 << 32;
    let start = if flushes_cache { PACKET.address() } else { PACKET.uncached() };
    let mut packet = GifPacket { start, writes: 0 };
    packet.set(FRAME, graphics::first_page(video, buffer) | u64::from(WIDTH / 64) << 16);
    packet.set(ZBUF, graphics::first_page(video, 2) | DEPTH_IS_NOT_WRITTEN);
    packet.set(XYOFFSET, 0);
    packet.set(SCISSOR, u64::from(WIDTH - 1) << 16 | u64::from(graphics::height(video) - 1) << 48);
    packet.set(PRMODECONT, 1);
    packet.set(TEST, DEPTH_ALWAYS_PASSES);
    packet.set(PRIM, SPRITES);
    for (colour, area) in SCENERY {
        packet.fill(colour, [area]);
    }
    packet.fill(PAINTS[seen.car as usize % PAINTS.len()], BODY);
    packet.fill(0x10_1010, WHEELS);
    packet.number(0xFF_FFFF, 0, seen.car, 16);
    packet.number(0x40_E0FF, 1, seen.money, 10);
    // One tag: the packet's end, and one register, which is "address and data".
    write(start, [u64::from(packet.writes) | 1 << 15 | 1 << 60, 0xE]);
    if flushes_cache {
        kernel::flush_cache(0);
    }
    graphics::send(PACKET.address(), packet.writes + 1);
}
