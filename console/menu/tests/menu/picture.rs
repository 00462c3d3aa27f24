//! A canvas in memory, and comparing it with the snapshots in `tests/snapshots`.

use ps2cheat_menu::{Canvas, Colour, MASK, Rect};
use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

const WIDTH: i32 = 640;

/// What a frame drew.
pub struct Picture {
    height: i32,
    shapes: Vec<(Rect, Colour, Option<[i32; 2]>)>,
    pub text: Vec<String>,
}

impl Canvas for Picture {
    fn height(&self) -> i32 {
        self.height
    }

    /// Every frame of every test keeps to the middle 90% of the screen, but for its backdrop.
    fn paint(&mut self, area: Rect, colour: Colour, mask: Option<[i32; 2]>) {
        let within = |start, size, whole| start >= whole / 20 && start + size <= whole - whole / 20;
        let is_safe = within(area.x, area.width, WIDTH) && within(area.y, area.height, self.height);
        assert!(is_safe || area.width == WIDTH, "{area:?} may be off a TV, in {:?}", self.text);
        assert!(mask.is_some() || area.height > 1, "{area:?} would flicker");
        self.shapes.push((area, colour, mask));
    }

    fn transcribe(&mut self, text: &str) {
        self.text.extend((!text.is_empty()).then(|| text.into()));
    }
}

impl Picture {
    pub fn new(height: i32) -> Self {
        Self { height, shapes: Vec::new(), text: Vec::new() }
    }

    /// Red, green and blue, row by row.
    pub fn pixels(&self) -> Vec<u8> {
        let mut pixels = vec![0; 3 * (WIDTH * self.height) as usize];
        for &(area, Colour(colour), mask) in &self.shapes {
            for (y, x) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (y, x))) {
                let shape = mask.map_or(255, |[u, v]| MASK[((v + y) * 512 + u + x) as usize]);
                let opacity = i32::from(shape) * i32::from(colour[3]) / 255;
                let at = 3 * ((area.y + y) * WIDTH + area.x + x) as usize;
                for (old, new) in pixels[at..at + 3].iter_mut().zip(colour) {
                    *old = ((i32::from(*old) * (255 - opacity) + i32::from(new) * opacity) / 255)
                        as u8;
                }
            }
        }
        pixels
    }

    /// Keeps the picture in `target/tmp`, and says whether it is like the snapshot `name`, which is
    /// grey and half the size. With `UPDATE_SNAPSHOTS` set it replaces that instead.
    pub fn is_like(&self, name: &str) -> bool {
        let pixels = self.pixels();
        let file = format!("{name}.png");
        let size = [WIDTH as usize, self.height as usize];
        // Cargo runs a test in its package's folder.
        let folder = Path::new("../../target/tmp");
        fs::create_dir_all(folder).unwrap();
        write(&folder.join(&file), size, png::ColorType::Rgb, &pixels);
        let grey = |at: usize| {
            let start = 6 * (at / 320 * 640 + at % 320);
            let levels = pixels[start..][..6].iter().chain(&pixels[start + 3 * 640..][..6]);
            (levels.map(|&level| u32::from(level)).sum::<u32>() / 12) as u8 & 0xF8
        };
        let small: Vec<_> = (0..pixels.len() / 12).map(grey).collect();
        let snapshot = Path::new("tests/snapshots").join(file);
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            write(&snapshot, size.map(|side| side / 2), png::ColorType::Grayscale, &small);
        }
        let mut expected = vec![0; small.len()];
        let decoder = png::Decoder::new(Cursor::new(fs::read(snapshot).unwrap()));
        decoder.read_info().unwrap().next_frame(&mut expected).unwrap();
        small.iter().zip(expected).all(|(level, expected)| level.abs_diff(expected) <= 8)
    }
}

fn write(path: &Path, [width, height]: [usize; 2], colour: png::ColorType, pixels: &[u8]) {
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
}
