//! The values of the GS's registers, field by field, under the hardware manual's names.

/// Pixels in the unit in which the width of a buffer is given.
const WIDTH_UNIT: u32 = 64;

/// How pixels are stored (PSM).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PixelFormat {
    /// PSMCT32.
    Rgba = 0x00,
    /// PSMT8: indices into a palette.
    Indexed = 0x13,
}

/// CSR: RESET.
pub const CSR_RESET: u64 = 1 << 9;
/// IMR with every one of the GS's interrupts masked.
pub const IMR_MASK_ALL: u32 = 0xFF00;

/// PMODE that shows both circuits, half and half.
pub const PMODE_BLEND_BOTH: u64 = {
    let en1 = 1;
    let en2 = 1 << 1;
    let crtmd = 1 << 2;
    let mmod_by_alp = 1 << 5;
    let alp_half = 0x80 << 8;
    en1 | en2 | crtmd | mmod_by_alp | alp_half
};

/// DISPLAY: `width` pixels by `lines`, from `left` video clocks and `top` lines into the TV's picture.
pub fn display(left: u64, top: u64, width: u32, lines: u64) -> u64 {
    const CLOCKS_PER_PIXEL: u64 = 4;
    let dx = left;
    let dy = top << 12;
    let magh = (CLOCKS_PER_PIXEL - 1) << 23;
    let dw = (CLOCKS_PER_PIXEL * u64::from(width) - 1) << 32;
    let dh = (lines - 1) << 44;
    dx | dy | magh | dw | dh
}

/// DISPFB: the buffer at `page` that a circuit shows, from `first_line` down.
pub fn dispfb(page: u64, width: u32, first_line: u64) -> u64 {
    let fbw = u64::from(width / WIDTH_UNIT) << 9;
    let dby = first_line << 43;
    page | fbw | dby
}

/// FRAME: the buffer at `page` that is drawn to.
pub fn frame(page: u64, width: u32) -> u64 {
    let fbw = u64::from(width / WIDTH_UNIT) << 16;
    page | fbw
}

/// ZBUF with ZMSK, so that no depth is written.
pub const ZBUF_UNUSED: u64 = 1 << 32;
/// TEST with ZTE, which must be set, and with ZTST passing every pixel.
pub const TEST_NOTHING: u64 = 1 << 16 | 1 << 17;
/// CLAMP with WMS and WMT clamping to the texture's edge.
pub const CLAMP_TO_EDGE: u64 = 1 | 1 << 2;

/// ALPHA for the usual blend: (A − B) × C + D, with A the new colour and C its opacity.
pub const ALPHA_OVER: u64 = {
    let b_frame_colour = 1 << 2;
    let d_frame_colour = 1 << 6;
    b_frame_colour | d_frame_colour
};

/// XYOFFSET: the same `origin` on both axes, in pixels.
pub fn xyoffset(origin: i32) -> u64 {
    let sixteenths = 16 * origin as u64;
    sixteenths | sixteenths << 32
}

/// SCISSOR: all of a buffer.
pub fn scissor(width: u32, height: u64) -> u64 {
    let scax1 = u64::from(width - 1) << 16;
    let scay1 = (height - 1) << 48;
    scax1 | scay1
}

/// BITBLTBUF: an upload goes to the buffer at `block`.
pub fn bitbltbuf(block: u64, width: u32, format: PixelFormat) -> u64 {
    let dbp = block << 32;
    let dbw = u64::from(width.div_ceil(WIDTH_UNIT)) << 48;
    let dpsm = (format as u64) << 56;
    dbp | dbw | dpsm
}

/// TRXREG: the size of an upload.
pub fn trxreg(width: u32, height: u32) -> u64 {
    u64::from(width) | u64::from(height) << 32
}

/// TEX0: a square indexed texture at `block`, whose palette is loaded from `palette_block`.
pub fn tex0(block: u64, side: u32, palette_block: u64) -> u64 {
    let tbw = u64::from(side / WIDTH_UNIT) << 14;
    let psm = (PixelFormat::Indexed as u64) << 20;
    let tw = u64::from(side.ilog2()) << 26;
    let th = u64::from(side.ilog2()) << 30;
    let tcc_with_alpha = 1 << 34;
    let cbp = palette_block << 37;
    let cld_load = 1 << 61;
    block | tbw | psm | tw | th | tcc_with_alpha | cbp | cld_load
}

/// PRIM: a blended rectangle.
pub fn prim(is_textured: bool) -> u64 {
    let sprite = 6;
    let tme = u64::from(is_textured) << 4;
    let abe = 1 << 6;
    let fst_by_uv = 1 << 8;
    sprite | tme | abe | fst_by_uv
}

/// RGBAQ. For the GS an opacity of 128 is full.
pub fn rgbaq([red, green, blue, opacity]: [u8; 4]) -> u64 {
    let rgba = u32::from_le_bytes([red, green, blue, opacity.div_ceil(2)]);
    let q = u64::from(1_f32.to_bits()) << 32;
    u64::from(rgba) | q
}

/// UV or XYZ2: a point in sixteenths of a pixel.
pub fn point(x: i32, y: i32) -> u64 {
    u64::from(x as u16) | u64::from(y as u16) << 16
}

/// What follows a GIF tag (FLG).
#[derive(Clone, Copy)]
pub enum Payload {
    /// A quadword for each register.
    Packed = 0,
    /// A doubleword for each.
    RegisterList = 1,
    /// Pixels.
    Image = 2,
}

/// The registers that a GIF tag can name (REGS).
#[derive(Clone, Copy)]
pub enum Tagged {
    Prim = 0x0,
    Rgbaq = 0x1,
    Uv = 0x3,
    Xyz2 = 0x5,
    /// A+D: each value comes with its register's number.
    Addressed = 0xE,
}

/// The only tag of a packet: `count` items, each of which writes `registers`.
pub fn gif_tag(count: usize, payload: Payload, registers: &[Tagged]) -> [u64; 2] {
    let nloop = count as u64;
    let eop = 1 << 15;
    let flg = (payload as u64) << 58;
    let nreg = (registers.len() as u64) << 60;
    let regs = registers.iter().rev().fold(0, |list, &register| list << 4 | register as u64);
    [nloop | eop | flg | nreg, regs]
}
