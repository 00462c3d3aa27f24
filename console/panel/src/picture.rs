//! Finding the picture that the TV shows.
//!
//! The GS's display registers cannot be read. But a game that flips buffers keeps their values in RAM,
//! nearly always as a DISPFB followed by a DISPLAY, which is how Sony's library has them.

use crate::paint::{Area, ROW_LINES, WIDTH};
use crate::row::{COLUMNS, ROWS};
use core::ops::Range;
use heapless::Vec;

/// The buffers that are painted together.
pub const BUFFERS: usize = 2;
/// Pages of 8 KiB in video memory.
const PAGES: u32 = 512;
const PAGE_WIDTH: u32 = 64;
/// What the upper word of a DISPLAY can be: at least 160 lines, and nothing above that field.
const DISPLAY_SIZES: Range<u32> = 159 << 12..1 << 23;

const PSMCT32: u32 = 0x00;
const PSMCT24: u32 = 0x01;
const PSMCT16: u32 = 0x02;
const PSMCT16S: u32 = 0x0A;

/// Buffers of one size and format, which a game probably shows in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Where the panel goes in each: all of it, in the middle. No two share any memory.
    pub areas: Vec<Area, BUFFERS>,
    /// The size that the TV shows.
    size: [u32; 2],
}

/// Every picture that RAM describes.
#[derive(Default)]
pub struct Pictures {
    found: Vec<Picture, 8>,
}

fn field(word: u32, lowest: u32, bits: u32) -> u32 {
    word >> lowest & ((1 << bits) - 1)
}

impl Pictures {
    /// Looks at each pair of neighbours among `doublewords`. With `is_half_height` the TV shows each
    /// line of a buffer twice, unless the registers before a pair say otherwise.
    pub fn scan(&mut self, doublewords: &[[u32; 2]], is_half_height: bool) {
        let Some(mut rest) = doublewords.get(1..) else { return };
        while let Some(skipped) = next_display(rest) {
            let index = doublewords.len() - rest.len() + skipped;
            let own_mode = doublewords[..index - 1].last_chunk().and_then(is_read_by_frame);
            let is_half_height = own_mode.unwrap_or(is_half_height);
            self.consider(doublewords[index - 1], doublewords[index], is_half_height);
            rest = &rest[skipped + 1..];
        }
    }

    /// The picture with this `number`, counted round. Those that have two buffers come first.
    pub fn get(&self, number: usize) -> Option<&Picture> {
        let having = |count| self.found.iter().filter(move |picture| picture.areas.len() == count);
        having(BUFFERS).chain(having(1)).nth(number.checked_rem(self.found.len())?)
    }

    fn consider(&mut self, dispfb: [u32; 2], display: [u32; 2], is_half_height: bool) {
        let Some((area, size)) = describe(dispfb, display, is_half_height) else { return };
        let is_alike = |picture: &Picture| {
            let first = picture.areas[0];
            // The second of two circuits that filter flicker shows a line or two less.
            (first.format, first.stride, picture.size[0]) == (area.format, area.stride, size[0])
                && picture.size[1].abs_diff(size[1]) <= 4
        };
        let mut known =
            self.found.iter().filter(|picture| is_alike(picture)).flat_map(|p| &p.areas);
        if known.any(|other| overlaps(pages(other), pages(&area))) {
            return;
        }
        // Past the limits, the rest are left out.
        match self.found.iter_mut().find(|picture| is_alike(picture) && !picture.areas.is_full()) {
            Some(picture) => _ = picture.areas.push(area),
            None => _ = self.found.push(Picture { areas: Vec::from_array([area]), size }),
        }
    }
}

impl Picture {
    /// Letters in a row of the panel.
    pub fn columns(&self) -> usize {
        (self.areas[0].width as usize / crate::paint::LETTER_WIDTH).min(COLUMNS)
    }
}

/// Whether these ask for each line to be shown twice, if they are a PMODE and an SMODE2. Sony's library keeps
/// those before a DISPFB, and they stay the game's own when a mode selector forces another video mode.
fn is_read_by_frame(&[[pmode, above], smode2]: &[[u32; 2]; 2]) -> Option<bool> {
    let has_circuit_on = field(pmode, 0, 2) != 0;
    let is_pmode = has_circuit_on && field(pmode, 2, 3) == 1 && pmode >> 16 == 0 && above == 0;
    (is_pmode && matches!(smode2, [0..=3, 0])).then_some(smode2[0] == 3)
}

/// How many doublewords come before the first that has a DISPLAY's size. This is the scan's inner loop.
#[inline(never)]
fn next_display(doublewords: &[[u32; 2]]) -> Option<usize> {
    const SPAN: u32 = DISPLAY_SIZES.end - DISPLAY_SIZES.start;
    #[inline(always)]
    fn is_one(doubleword: &[u32; 2]) -> bool {
        doubleword[1].wrapping_sub(DISPLAY_SIZES.start) < SPAN
    }
    let mut rest = doublewords;
    while let [a, b, c, d, later @ ..] = rest
        && !(is_one(a) | is_one(b) | is_one(c) | is_one(d))
    {
        rest = later;
    }
    Some(doublewords.len() - rest.len() + rest.iter().position(is_one)?)
}

/// The panel's place and the picture's size, if these are the registers of a picture with room for it.
fn describe(dispfb: [u32; 2], display: [u32; 2], is_half_height: bool) -> Option<(Area, [u32; 2])> {
    let has_spare_bits = dispfb[0] >> 20 != 0 || dispfb[1] >> 22 != 0 || display[0] >> 29 != 0;
    let format = match field(dispfb[0], 15, 5) {
        _ if has_spare_bits => return None,
        // Moved as 24 bits, a pixel keeps its alpha.
        PSMCT32 | PSMCT24 => PSMCT24,
        format @ (PSMCT16 | PSMCT16S) => format,
        _ => return None,
    };
    let stride = field(dispfb[0], 9, 6);
    let left = field(dispfb[1], 0, 11);
    let top = field(dispfb[1], 11, 11);
    let clocks = field(display[1], 0, 12) + 1;
    let lines = field(display[1], 12, 11) + 1;
    let width = clocks / (field(display[0], 23, 4) + 1);
    let height = (lines / (field(display[0], 27, 2) + 1)) >> u32::from(is_half_height);
    let is_on_tv = (100..1600).contains(&field(display[0], 0, 12))
        && (8..400).contains(&field(display[0], 12, 11))
        && (1024..=2880).contains(&clocks)
        && lines <= 1088
        && matches!(width, 256..=1024 | 1280 | 1920)
        && stride <= 32;
    let panel_height = (ROWS * ROW_LINES) as u32;
    // A picture may be a pixel wider than its buffer, where a game has forgotten to take one off.
    if !is_on_tv || left + width > stride * PAGE_WIDTH + 1 || safe(height) < panel_height {
        return None;
    }
    // Transfers are whole quadwords, and start on a multiple of eight pixels.
    let panel_width = (safe(width) - 8).min(WIDTH as u32) & !31;
    let area = Area {
        page: field(dispfb[0], 0, 9),
        stride,
        format,
        x: (left + (width - panel_width) / 2 + 4) & !7,
        y: top + (height - panel_height) / 2,
        width: panel_width,
        height: panel_height,
    };
    (pages(&area).end <= PAGES && area.y + area.height <= 2048).then_some((area, [width, height]))
}

/// How much of a side a TV is sure to show.
fn safe(side: u32) -> u32 {
    side * 9 / 10
}

/// The pages of video memory from an area's first line to its last.
fn pages(area: &Area) -> Range<u32> {
    let page_height = if area.pixel_bytes() == 2 { 64 } else { 32 };
    let rows = area.y / page_height..(area.y + area.height).div_ceil(page_height);
    area.page + rows.start * area.stride..area.page + rows.end * area.stride
}

fn overlaps(one: Range<u32>, other: Range<u32>) -> bool {
    one.start < other.end && other.start < one.end
}

impl Area {
    /// Bytes of a pixel in a transfer.
    pub fn pixel_bytes(&self) -> usize {
        if self.format == PSMCT24 { 3 } else { 2 }
    }
}
