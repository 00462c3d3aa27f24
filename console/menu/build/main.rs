//! Renders the fonts and icons into the one mask that the menu draws through.

mod icons;

use fontdue::{Font, FontSettings};
use std::fmt::Write;
use std::{env, fs, path::PathBuf};

/// Pixels across the mask, and the most that it may have down.
const SIDE: usize = 512;

/// The mask, filled in shelves from the top.
#[derive(Default)]
struct Mask {
    pixels: Vec<u8>,
    x: usize,
    y: usize,
    shelf: usize,
}

impl Mask {
    /// Finds room for a picture, with a clear pixel around it.
    fn add(&mut self, width: usize, pixels: &[u8]) -> [usize; 4] {
        let height = pixels.len() / width.max(1);
        if self.x + width + 1 >= SIDE {
            self.x = 0;
            self.y = self.y + self.shelf + 1;
            self.shelf = 0;
        }
        let x = self.x + 1;
        let y = self.y + 1;
        self.shelf = self.shelf.max(height);
        assert!(y + height < SIDE, "the mask is full");
        let size = (y + height + 1).next_multiple_of(16) * SIDE;
        self.pixels.resize(self.pixels.len().max(size), 0);
        for (row, pixels) in pixels.chunks(width.max(1)).enumerate() {
            self.pixels[(y + row) * SIDE + x..][..width].copy_from_slice(pixels);
        }
        self.x += width + 1;
        [x, y, width, height]
    }
}

fn main() {
    let font = |bytes| Font::from_bytes(bytes, FontSettings::default()).expect("a valid font");
    let regular = font(ttf_noto_sans::REGULAR);
    let bold = font(ttf_noto_sans::BOLD);
    let latin: String =
        (' '..='~').chain('\u{A0}'..='ÿ').chain("ŌōŒœŪū–—‘’“”•…€™".chars()).collect();
    // Light strokes fade on a TV, so the regular weight is thickened by a gamma.
    let faces = [
        ("TITLE", &bold, 24.0, 0.9, latin.as_str()),
        ("STRONG", &bold, 18.0, 0.9, &latin),
        ("BODY", &regular, 19.0, 0.62, &latin),
        ("SMALL", &regular, 16.0, 0.6, &latin),
        ("BADGE", &bold, 13.0, 0.8, "123ACELRST"),
        ("HUGE", &bold, 52.0, 1.0, "-.0123456789"),
    ];
    let mut mask = Mask::default();
    let mut code = String::new();
    let mut line = |text: String| writeln!(code, "{text}").expect("writing to a string");
    for (name, font, size, gamma, symbols) in faces {
        line(format!("pub static {name}: Face = Face {{ size: {size}, glyphs: &["));
        for symbol in symbols.chars() {
            let (metrics, mut pixels) = font.rasterize(symbol, size);
            for pixel in &mut pixels {
                *pixel = (255.0 * (f32::from(*pixel) / 255.0).powf(gamma)) as u8;
            }
            let area = mask.add(metrics.width, &pixels);
            let offset = [metrics.xmin, -metrics.ymin - metrics.height as i32];
            let advance = (metrics.advance_width + 0.15).round();
            line(format!(
                "({symbol:?}, Glyph {{ area: {area:?}, offset: {offset:?}, advance: {advance} }}),"
            ));
        }
        line("] };".into());
    }
    for (name, size, shape) in icons::ICONS {
        let area = mask.add(size, &icons::render(size, shape));
        line(format!("pub const {name}: Icon = Icon({area:?});"));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("mask.bin"), mask.pixels).expect("OUT_DIR is writable");
    fs::write(out.join("atlas.rs"), code).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build");
}
