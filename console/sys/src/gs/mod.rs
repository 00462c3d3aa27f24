//! Drawing rectangles on the Graphics Synthesizer, plain or through an alpha mask.

mod fields;

use crate::cpu::wait_for;
use crate::idle;
use crate::kernel::{flush_data_cache, syscall};
use crate::register::{
    DMA_CTRL, DisplayRegister, GIF_CHCR, GIF_MADR, GIF_QWC, INTC_STAT, RUNNING, VBLANK_START,
};
use fields::{Payload, PixelFormat, Tagged, gif_tag};
use ps2cheat_abi::Syscall;

/// Pixels across.
pub const WIDTH: u32 = 640;
/// Pixels across the mask.
pub const MASK_WIDTH: u32 = 512;

/// GS pages of 8 KiB in a frame buffer of the larger standard.
const FRAME_PAGES: u64 = 160;
/// GS blocks of 256 bytes at which the palette and the mask lie, after both frame buffers.
const PALETTE_BLOCK: u64 = 2 * FRAME_PAGES * 32;
const MASK_BLOCK: u64 = PALETTE_BLOCK + 32;
/// Added to coordinates, so that shapes may start off screen.
const ORIGIN: i32 = 1024;
/// Sprites sent in one go.
const BATCH: usize = 128;

/// The television standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// 448 lines at 60 Hz.
    Ntsc = 2,
    /// 512 lines at 50 Hz.
    Pal = 3,
}

impl Standard {
    /// Pixels down.
    pub const fn height(self) -> u32 {
        match self {
            Self::Ntsc => 448,
            Self::Pal => 512,
        }
    }

    /// The value of a register DISPLAY that shows so many `lines`.
    fn display(self, lines: u32) -> u64 {
        let (left, top) = if self == Self::Pal { (680, 72) } else { (652, 50) };
        fields::display(left, top, WIDTH, lines.into())
    }

    /// The registers DISPFB and DISPLAY for each buffer of a [`FrameBuffers`], as a game would keep them.
    pub fn display_registers(self) -> [[u64; 2]; 2] {
        [0, FRAME_PAGES].map(|page| [fields::dispfb(page, WIDTH, 0), self.display(self.height())])
    }
}

/// A rectangle to draw.
#[derive(Clone, Copy)]
pub struct Sprite {
    /// Left and top.
    pub position: [i32; 2],
    /// Width and height.
    pub size: [i32; 2],
    /// Red, green, blue and opacity, each up to 255.
    pub colour: [u8; 4],
    /// Where in the mask its shape is, unless it is solid.
    pub mask: Option<[i32; 2]>,
}

/// The drawing registers that we set.
#[derive(Clone, Copy)]
enum Drawing {
    Tex0 = 0x06,
    Clamp = 0x08,
    Tex1 = 0x14,
    Xyoffset = 0x18,
    Prmodecont = 0x1A,
    Texflush = 0x3F,
    Scissor = 0x40,
    Alpha = 0x42,
    Dthe = 0x45,
    Colclamp = 0x46,
    Test = 0x47,
    Pabe = 0x49,
    Fba = 0x4A,
    Frame = 0x4C,
    Zbuf = 0x4E,
    Bitbltbuf = 0x50,
    Trxpos = 0x51,
    Trxreg = 0x52,
    Trxdir = 0x53,
}

#[repr(C, align(16))]
struct Packet<T> {
    tag: [u64; 2],
    body: T,
}

/// Sends the tag of `packet` and `quadwords` of its body.
fn send<T>(packet: &Packet<T>, quadwords: usize) {
    const FROM_MEMORY: u32 = 1;
    GIF_MADR.write(packet as *const _ as u32);
    GIF_QWC.write(1 + quadwords as u32);
    flush_data_cache();
    GIF_CHCR.write(RUNNING | FROM_MEMORY);
    // If the GS has stopped there is no screen to say so on.
    let _ = wait_for(1, || (GIF_CHCR.read() & RUNNING == 0).then_some(()));
}

fn set<const N: usize>(values: [(Drawing, u64); N]) {
    let body = values.map(|(register, value)| [value, register as u64]);
    send(&Packet { tag: gif_tag(N, Payload::Packed, &[Tagged::Addressed]), body }, N);
}

fn upload(block: u64, format: PixelFormat, width: u32, bytes: &[u8]) {
    const CHUNK: usize = 8 << 10;
    let pixels = bytes.len() as u32 / if format == PixelFormat::Rgba { 4 } else { 1 };
    set([
        (Drawing::Bitbltbuf, fields::bitbltbuf(block, width, format)),
        (Drawing::Trxpos, 0),
        (Drawing::Trxreg, fields::trxreg(width, pixels / width)),
        (Drawing::Trxdir, 0),
    ]);
    for chunk in bytes.chunks(CHUNK) {
        let tag = gif_tag(chunk.len() / 16, Payload::Image, &[]);
        let mut packet = Packet { tag, body: [0; CHUNK] };
        packet.body[..chunk.len()].copy_from_slice(chunk);
        send(&packet, chunk.len() / 16);
    }
}

/// Waits for vertical blanking to start.
pub fn wait_for_vsync() {
    INTC_STAT.write(1 << VBLANK_START);
    idle::during(|| while INTC_STAT.read() & 1 << VBLANK_START == 0 {});
}

/// The display, double-buffered.
pub struct FrameBuffers {
    standard: Standard,
    /// The buffer being drawn: 0 or 1.
    back: u64,
    sprites: Packet<[[u64; 6]; BATCH]>,
    queued: usize,
}

impl FrameBuffers {
    /// Starts an interlaced picture.
    pub fn new(standard: Standard) -> Self {
        const DMA_ENABLED: u32 = 1;
        const INTERLACED: u32 = 1;
        DMA_CTRL.write(DMA_ENABLED);
        DisplayRegister::Csr.write(fields::CSR_RESET);
        // SAFETY: these mask interrupts and set the video timing.
        unsafe {
            // If the launcher left it on, the kernel would take each vsync before we saw it.
            syscall(Syscall::DisableIntc, [VBLANK_START, 0, 0, 0]);
            syscall(Syscall::GsPutImr, [fields::IMR_MASK_ALL, 0, 0, 0]);
            syscall(Syscall::SetGsCrt, [INTERLACED, standard as u32, 0, 0]);
        }
        let height = u64::from(standard.height());
        // Both circuits show the frame, one line apart and half each, so that no line flickers.
        DisplayRegister::Pmode.write(fields::PMODE_BLEND_BOTH);
        DisplayRegister::Display1.write(standard.display(standard.height()));
        DisplayRegister::Display2.write(standard.display(standard.height() - 1));
        DisplayRegister::Bgcolor.write(0);
        set([
            (Drawing::Frame, fields::frame(0, WIDTH)),
            (Drawing::Zbuf, fields::ZBUF_UNUSED),
            (Drawing::Test, fields::TEST_NOTHING),
            (Drawing::Xyoffset, fields::xyoffset(ORIGIN)),
            (Drawing::Scissor, fields::scissor(WIDTH, height)),
            (Drawing::Prmodecont, 1),
            (Drawing::Colclamp, 1),
            (Drawing::Dthe, 0),
            (Drawing::Pabe, 0),
            (Drawing::Fba, 0),
            (Drawing::Alpha, fields::ALPHA_OVER),
            (Drawing::Tex1, 0),
            (Drawing::Clamp, fields::CLAMP_TO_EDGE),
        ]);
        Self {
            standard,
            back: 0,
            sprites: Packet { tag: [0; 2], body: [[0; 6]; BATCH] },
            queued: 0,
        }
    }

    /// Its standard.
    pub fn standard(&self) -> Standard {
        self.standard
    }

    /// Loads the mask: up to 512 rows of [`MASK_WIDTH`] opacities.
    pub fn load_mask(&mut self, mask: &[u8]) {
        let palette: [[u8; 4]; 256] = core::array::from_fn(|slot| {
            // The GS swaps bits 3 and 4 of an index. For it 128 is full strength.
            let index = slot & !0x18 | (slot & 0x08) << 1 | (slot & 0x10) >> 1;
            [128, 128, 128, index.div_ceil(2) as u8]
        });
        upload(PALETTE_BLOCK, PixelFormat::Rgba, 16, palette.as_flattened());
        upload(MASK_BLOCK, PixelFormat::Indexed, MASK_WIDTH, mask);
        let texture = fields::tex0(MASK_BLOCK, MASK_WIDTH, PALETTE_BLOCK);
        set([(Drawing::Texflush, 0), (Drawing::Tex0, texture)]);
    }

    /// Draws over what was drawn before.
    pub fn draw(&mut self, Sprite { position: [x, y], size: [w, h], colour, mask }: Sprite) {
        let corner = |x: i32, y: i32| fields::point(16 * (x + ORIGIN), 16 * (y + ORIGIN));
        let texel = |u: i32, v: i32| fields::point(16 * u + 4, 16 * v + 4);
        let [u, v] = mask.unwrap_or_default();
        self.sprites.body[self.queued] = [
            fields::prim(mask.is_some()),
            fields::rgbaq(colour),
            texel(u, v),
            corner(x, y),
            texel(u + w, v + h),
            corner(x + w, y + h),
        ];
        self.queued += 1;
        if self.queued == BATCH {
            self.flush();
        }
    }

    /// Shows what was drawn, from the next vsync.
    pub fn present(&mut self) {
        self.flush();
        wait_for_vsync();
        DisplayRegister::Dispfb1.write(fields::dispfb(self.back * FRAME_PAGES, WIDTH, 0));
        DisplayRegister::Dispfb2.write(fields::dispfb(self.back * FRAME_PAGES, WIDTH, 1));
        self.back ^= 1;
        set([(Drawing::Frame, fields::frame(self.back * FRAME_PAGES, WIDTH))]);
    }

    fn flush(&mut self) {
        use Tagged::{Prim, Rgbaq, Uv, Xyz2};
        let registers = [Prim, Rgbaq, Uv, Xyz2, Uv, Xyz2];
        self.sprites.tag = gif_tag(self.queued, Payload::RegisterList, &registers);
        send(&self.sprites, self.queued * registers.len() / 2);
        self.queued = 0;
    }
}
