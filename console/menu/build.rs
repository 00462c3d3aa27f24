//! Renders the font into the mask that the menu draws text through.

use fontdue::{Font, FontSettings};
use std::fmt::Write;
use std::{env, fs, path::PathBuf};

const WIDTH: usize = 512;
const SIZE: f32 = 19.0;

fn main() {
    let font =
        Font::from_bytes(ttf_noto_sans::BOLD, FontSettings::default()).expect("a valid font");
    let (mut mask, mut table) = (Vec::new(), String::new());
    let (mut x, mut y, mut row_height) = (1, 1, 0);
    for symbol in (' '..='~').chain('\u{A0}'..='ÿ') {
        let (metrics, pixels) = font.rasterize(symbol, SIZE);
        let (width, height) = (metrics.width, metrics.height);
        if x + width >= WIDTH {
            (x, y, row_height) = (1, y + row_height + 1, 0);
        }
        row_height = row_height.max(height);
        mask.resize(mask.len().max((y + height + 1).next_multiple_of(16) * WIDTH), 0);
        for (row, pixels) in pixels.chunks(width.max(1)).enumerate() {
            mask[(y + row) * WIDTH + x..][..width].copy_from_slice(pixels);
        }
        let (left, top) = (metrics.xmin, -metrics.ymin - height as i32);
        let advance = metrics.advance_width.round();
        writeln!(
            table,
            "({symbol:?}, Glyph([{x}, {y}, {width}, {height}, {left}, {top}, {advance}])),"
        )
        .expect("writing to a string");
        x += width + 1;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("mask.bin"), mask).expect("OUT_DIR is writable");
    fs::write(out.join("glyphs.rs"), format!("&[{table}]")).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
