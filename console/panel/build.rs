//! Makes the font: for each byte, nine columns of sixteen pixels with the top one in bit 0.
//!
//! The letters are X11's bold 9×15, which is in the public domain. Bytes 1 to 4 are the pad's symbols.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_9X15_BOLD;
use embedded_graphics::prelude::Point;
use std::{env, fs, path::PathBuf};

const WIDTH: i32 = 9;
const HEIGHT: i32 = 15;

/// Whether a pixel of the letter `byte` is set.
fn in_letter(byte: u8, x: i32, y: i32) -> bool {
    let font = FONT_9X15_BOLD;
    let across =
        embedded_graphics::prelude::OriginDimensions::size(&font.image).width as i32 / WIDTH;
    let index = font.glyph_mapping.index(byte.into()) as i32;
    let point = Point::new(index % across * WIDTH + x, index / across * HEIGHT + y);
    font.image.pixel(point).is_some_and(|colour| colour.is_on())
}

/// The same for a symbol, with `x` and `y` counted from its middle.
fn in_symbol(byte: u8, x: i32, y: i32) -> bool {
    let reach = x.abs().max(y.abs());
    reach <= 4
        && match byte {
            1 => (x.abs() - y.abs()).abs() <= 1 && x.abs() + y.abs() < 8,
            2 => (9..=20).contains(&(x * x + y * y)),
            3 => reach >= 3,
            _ => (0..4).contains(&(y + 5 - 2 * x.abs())) || y >= 3,
        }
}

fn main() {
    let mut font = Vec::new();
    for byte in 0..=u8::MAX {
        for x in 0..WIDTH {
            let mut column = 0_u16;
            for y in 0..HEIGHT {
                let is_set = match byte {
                    1..=4 => in_symbol(byte, x - 4, y - 7),
                    _ => in_letter(byte, x, y),
                };
                column |= u16::from(is_set) << (y + 1);
            }
            font.extend(column.to_le_bytes());
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("font.bin"), font).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
