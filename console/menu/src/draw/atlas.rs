//! The letters and icons that the build script rendered.

/// Their shapes: rows of 512 opacities.
pub static MASK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/mask.bin"));

/// A square of the mask: left, top, width and height.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Icon(pub [i16; 4]);

pub struct Glyph {
    pub area: [i16; 4],
    /// From the pen to its top left.
    pub offset: [i8; 2],
    pub advance: u8,
}

/// A font at one size.
pub struct Face {
    pub size: i32,
    /// In order.
    glyphs: &'static [(char, Glyph)],
}

impl Face {
    /// The glyph of `symbol`, or a question mark.
    pub fn glyph(&self, symbol: char) -> &Glyph {
        let find = |symbol: char| match self.glyphs.get((symbol as usize).wrapping_sub(32)) {
            Some(&(there, _)) if there == symbol => Some(symbol as usize - 32),
            _ => self.glyphs.binary_search_by_key(&symbol, |&(symbol, _)| symbol).ok(),
        };
        let symbol = if symbol.is_control() { ' ' } else { symbol };
        &self.glyphs[find(symbol).or_else(|| find('?')).unwrap_or(0)].1
    }
}

include!(concat!(env!("OUT_DIR"), "/atlas.rs"));
