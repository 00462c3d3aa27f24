//! Painting over video memory so that every bit can be put back.
//!
//! Each colour channel is shifted down by two bits, which are kept. That dims the picture, and frees the
//! top two bits for the panel.

use crate::picture::{BUFFERS, Picture};
use crate::row::{COLUMNS, PanelRow, ROWS, RowStyle};

/// The most pixels across the panel.
pub const WIDTH: usize = 384;
pub const LETTER_WIDTH: usize = 9;
pub const ROW_LINES: usize = 16;
/// Lines that are moved at once.
const BAND_LINES: usize = 4;
const BANDS_IN_ROW: usize = ROW_LINES / BAND_LINES;
/// The most bytes in a transfer.
pub const BAND_BYTES: usize = WIDTH * BAND_LINES * 3;
/// Bytes that are kept of a band: six bits for each pixel.
const KEPT_OF_BAND: usize = WIDTH * BAND_LINES * 6 / 8;
/// Bytes that are kept of a row.
pub const KEPT_OF_ROW: usize = KEPT_OF_BAND * BANDS_IN_ROW * BUFFERS;

static FONT: &[u8; 256 * LETTER_WIDTH * 2] = include_bytes!(concat!(env!("OUT_DIR"), "/font.bin"));

/// A rectangle in a buffer of video memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Where the buffer starts, in pages of 8 KiB.
    pub page: u32,
    /// Its width, in units of 64 pixels.
    pub stride: u32,
    /// The GS's number for the format that it is moved in.
    pub format: u32,
    /// The left edge.
    pub x: u32,
    /// The top.
    pub y: u32,
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Area {
    /// Bytes in its transfer.
    pub fn bytes(&self) -> usize {
        (self.width * self.height) as usize * self.pixel_bytes()
    }

    fn band(&self, y: u32) -> Self {
        Self { y, height: BAND_LINES as u32, ..*self }
    }
}

/// Video memory, which is reached through one buffer of [`BAND_BYTES`].
pub trait VideoMemory {
    /// Why a transfer failed.
    type Error;

    /// Reads an area into the buffer, and returns its pixels there.
    fn download(&mut self, area: Area) -> Result<&mut [u8], Self::Error>;

    /// Writes the buffer to an area.
    fn upload(&mut self, area: Area) -> Result<(), Self::Error>;
}

/// Two bits each of red, green and blue, from the lowest up.
type PackedColour = u32;

const fn colour(red: u32, green: u32, blue: u32) -> PackedColour {
    red | green << 2 | blue << 4
}

/// The colours of a row's paper and ink.
fn colours(row: &PanelRow) -> [PackedColour; 2] {
    const BLACK: PackedColour = colour(0, 0, 0);
    const SLATE: PackedColour = colour(0, 0, 1);
    const WHITE: PackedColour = colour(3, 3, 3);
    match row.style {
        _ if row.is_current != 0 => [colour(0, 1, 2), WHITE],
        style if style == RowStyle::On as u8 => [BLACK, colour(1, 3, 1)],
        style if style == RowStyle::Heading as u8 => [SLATE, colour(3, 3, 1)],
        style if style == RowStyle::Hint as u8 => [SLATE, colour(2, 3, 3)],
        style if style == RowStyle::Warning as u8 => [colour(2, 0, 0), WHITE],
        _ => [BLACK, WHITE],
    }
}

/// Where the channels are in a pixel.
#[derive(Clone, Copy)]
struct Channels {
    /// Bits in each.
    bits: u32,
}

impl Channels {
    fn of(area: &Area) -> Self {
        Self { bits: if area.pixel_bytes() == 2 { 5 } else { 8 } }
    }

    /// A colour in the lowest two bits of each.
    #[inline(always)]
    fn spread(self, colour: PackedColour) -> u32 {
        colour & 3 | (colour & 0xC) << (self.bits - 2) | (colour & 0x30) << (2 * self.bits - 4)
    }

    /// The colour in those bits.
    #[inline(always)]
    fn gather(self, pixel: u32) -> PackedColour {
        pixel & 3 | pixel >> (self.bits - 2) & 0xC | pixel >> (2 * self.bits - 4) & 0x30
    }

    /// A colour in the top two bits of each.
    fn on_top(self, colour: PackedColour) -> u32 {
        self.spread(colour) << (self.bits - 2)
    }

    /// The bits that are not in any, which is the alpha of a 16-bit pixel.
    fn others(self) -> u32 {
        u32::MAX << (3 * self.bits)
    }

    /// The bits that hold the dimmed picture.
    fn dimmed(self) -> u32 {
        !self.others() & !self.on_top(0x3F)
    }
}

/// Changes each pixel of a band. `change` is also given the pixel's number.
#[inline(always)]
fn each_pixel(band: &mut [u8], size: usize, mut change: impl FnMut(usize, u32) -> u32) {
    let mut rest = band;
    let mut index = 0;
    while let [low, middle, high @ ..] = &mut *rest {
        let third = if size == 3 { high.first_mut() } else { None };
        let upper = third.as_deref().map_or(0, |&byte| u32::from(byte) << 16);
        let pixel = change(index, u32::from(*low) | u32::from(*middle) << 8 | upper);
        *low = pixel as u8;
        *middle = (pixel >> 8) as u8;
        if let Some(third) = third {
            *third = (pixel >> 16) as u8;
        }
        rest = &mut core::mem::take(&mut rest)[size..];
        index += 1;
    }
}

/// Dims a band, and keeps the bits that this loses. Four pixels share three bytes.
fn dim(band: &mut [u8], area: &Area, kept: &mut [u8]) {
    let channels = Channels::of(area);
    let others = channels.others();
    let dimmed = channels.dimmed();
    let mut bits = 0;
    each_pixel(band, area.pixel_bytes(), |index, pixel| {
        bits = bits >> 6 | channels.gather(pixel) << 18;
        if index % 4 == 3 {
            kept[index / 4 * 3..][..3].copy_from_slice(&bits.to_le_bytes()[..3]);
        }
        pixel & others | pixel >> 2 & dimmed
    });
}

fn undim(band: &mut [u8], area: &Area, kept: &[u8]) {
    let channels = Channels::of(area);
    let others = channels.others();
    let dimmed = channels.dimmed();
    let mut bits = 0;
    each_pixel(band, area.pixel_bytes(), |index, pixel| {
        bits >>= 6;
        if index % 4 == 0 {
            let group = &kept[index / 4 * 3..];
            bits = u32::from_le_bytes([group[0], group[1], group[2], 0]);
        }
        pixel & others | (pixel & dimmed) << 2 | channels.spread(bits)
    });
}

/// Draws the lines of `row` from `first_line` down over a dimmed band.
fn draw(band: &mut [u8], area: &Area, row: &PanelRow, first_line: usize) {
    let width = area.width as usize;
    let mut columns = [0_u16; WIDTH];
    let letters = (width / LETTER_WIDTH).min(COLUMNS);
    let margin = (width - letters * LETTER_WIDTH) / 2;
    for (place, &letter) in
        columns[margin..].chunks_exact_mut(LETTER_WIDTH).zip(&row.text[..letters])
    {
        let glyph = &FONT[usize::from(letter) * LETTER_WIDTH * 2..][..LETTER_WIDTH * 2];
        bytemuck::cast_slice_mut(place).copy_from_slice(glyph);
    }
    let channels = Channels::of(area);
    let [paper, ink] = colours(row).map(|colour| channels.on_top(colour));
    let below = !channels.on_top(0x3F);
    for (line, pixels) in (first_line..).zip(band.chunks_exact_mut(width * area.pixel_bytes())) {
        each_pixel(pixels, area.pixel_bytes(), |x, pixel| {
            pixel & below | if columns[x] >> line & 1 != 0 { ink } else { paper }
        });
    }
}

/// A panel on a picture. It must be [erased](Self::erase).
pub struct PanelPainter<'a> {
    picture: Picture,
    /// What it shows.
    rows: &'a mut [PanelRow],
    kept: &'a mut [u8],
    /// How many bands are dimmed, counting each buffer's in turn and from the top.
    dimmed: usize,
}

impl<'a> PanelPainter<'a> {
    /// Gets ready to paint as many rows as `rows` has, up to [`ROWS`], in the middle of `picture`.
    /// `kept` has [`KEPT_OF_ROW`] bytes for each.
    pub fn new(picture: &Picture, rows: &'a mut [PanelRow], kept: &'a mut [u8]) -> Self {
        Self { picture: picture.clone(), rows, kept, dimmed: 0 }
    }

    /// Whether video memory reads as anything but zeros, as it does not in an emulator that is set to
    /// ignore downloads. The picture may be black, so this looks far beyond it.
    pub fn can_read<M: VideoMemory>(&self, memory: &mut M) -> Result<bool, M::Error> {
        let first = self.picture.areas[0];
        for y in (first.y..2048).step_by(ROW_LINES).chain((0..first.y).step_by(ROW_LINES)) {
            if memory.download(first.band(y & !3))?.iter().any(|&byte| byte != 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shows `rows`, by painting those that differ from what is there.
    pub fn show<M: VideoMemory>(
        &mut self,
        rows: &[PanelRow],
        memory: &mut M,
    ) -> Result<(), M::Error> {
        let bands_in_row = BANDS_IN_ROW * self.picture.areas.len();
        for (number, row) in rows.iter().enumerate() {
            let bands = number * bands_in_row..(number + 1) * bands_in_row;
            if bands.end <= self.dimmed && *row == self.rows[number] {
                continue;
            }
            for index in bands {
                let (area, first_line) = self.band(index);
                let band = memory.download(area)?;
                if index == self.dimmed {
                    dim(band, &area, &mut self.kept[index * KEPT_OF_BAND..]);
                }
                draw(band, &area, row, first_line);
                memory.upload(area)?;
                self.dimmed = self.dimmed.max(index + 1);
            }
            self.rows[number] = *row;
        }
        Ok(())
    }

    /// Puts back what was there.
    pub fn erase<M: VideoMemory>(&mut self, memory: &mut M) -> Result<(), M::Error> {
        while let Some(index) = self.dimmed.checked_sub(1) {
            let (area, _) = self.band(index);
            undim(memory.download(area)?, &area, &self.kept[index * KEPT_OF_BAND..]);
            memory.upload(area)?;
            self.dimmed = index;
        }
        self.rows.fill(PanelRow::BLANK);
        Ok(())
    }

    /// The area of a band, and its first line within its row.
    fn band(&self, index: usize) -> (Area, usize) {
        let areas = &self.picture.areas;
        let whole = areas[index % areas.len()];
        let line = index / areas.len() * BAND_LINES;
        let top = (ROWS - self.rows.len()) * ROW_LINES / 2;
        (whole.band(whole.y + (top + line) as u32), line % ROW_LINES)
    }
}
