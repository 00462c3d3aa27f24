//! Text.

use crate::{Canvas, Colour, Rect};
use alloc::{string::String, vec::Vec};

/// The shapes of the letters: rows of 512 opacities.
pub static MASK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/mask.bin"));

/// Position and size in the mask, offset from the pen, and the pen's advance.
#[derive(Clone, Copy)]
struct Glyph([i16; 7]);

static GLYPHS: &[(char, Glyph)] = include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

fn glyph(symbol: char) -> [i32; 7] {
    let found = GLYPHS.binary_search_by_key(&symbol, |&(symbol, _)| symbol);
    GLYPHS[found.unwrap_or(usize::from(b'?' - b' '))].1.0.map(i32::from)
}

pub fn width(text: &str) -> i32 {
    text.chars().map(|symbol| glyph(symbol)[6]).sum()
}

/// Draws as much of `text` as fits between `left` and `right`.
pub fn draw(
    canvas: &mut dyn Canvas,
    text: &str,
    [left, right]: [i32; 2],
    baseline: i32,
    colour: Colour,
) {
    canvas.transcribe(text);
    let mut pen = left;
    for [u, v, width, height, x, y, advance] in text.chars().map(glyph) {
        if pen + advance > right {
            break;
        }
        canvas.paint(Rect { x: pen + x, y: baseline + y, width, height }, colour, Some([u, v]));
        pen += advance;
    }
}

/// Breaks `text` into lines no wider than `limit`.
pub fn wrap(text: &str, limit: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= limit => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
