//! Screenshots, taken by PCSX2 itself.

use super::Emulator;
use super::keyboard::SCREENSHOT;
use crate::root;
use anyhow::{Context, Result};
use std::fs;
use std::io::Cursor;
use std::path::PathBuf;

/// A picture of the TV.
pub struct Screenshot {
    /// Where it is kept, for people to look at.
    pub file: PathBuf,
    /// Pixels across.
    pub width: usize,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    /// Pixels down.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// How many pixels are near white, as text is.
    pub fn bright_pixels(&self) -> usize {
        self.pixels.iter().filter(|pixel| pixel.iter().all(|&level| level > 170)).count()
    }

    fn decode(bytes: &[u8], file: PathBuf) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
        let mut buffer = vec![0; reader.output_buffer_size().context("the picture is too large")?];
        let frame = reader.next_frame(&mut buffer)?;
        reader.finish()?;
        let pixels =
            buffer.chunks(frame.color_type.samples()).map(|p| [p[0], p[1], p[2]]).collect();
        Ok(Self { file, width: frame.width as usize, pixels })
    }
}

impl Emulator {
    /// Takes a screenshot, and keeps it as `target/screenshots/NAME.png`.
    pub fn screenshot(&mut self, name: &str) -> Result<Screenshot> {
        let snaps = self.folder().join("PCSX2/snaps");
        let kept = root().join("target/screenshots");
        fs::create_dir_all(&kept)?;
        let file = kept.join(name).with_extension("png");
        self.keyboard.set(SCREENSHOT, true)?;
        self.keyboard.set(SCREENSHOT, false)?;
        let mut picture = None;
        self.wait("a screenshot", |_| {
            for entry in fs::read_dir(&snaps)? {
                let path = entry?.path();
                let bytes = fs::read(&path)?;
                // Until PCSX2 has written all of it, it does not decode.
                if let Ok(whole) = Screenshot::decode(&bytes, file.clone()) {
                    fs::write(&file, bytes)?;
                    fs::remove_file(path)?;
                    picture = Some(whole);
                }
            }
            Ok(picture.is_some())
        })?;
        picture.context("there is no screenshot")
    }
}
