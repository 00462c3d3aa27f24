//! Opening the disc image that the user names.

use anyhow::{Context, Result};
use ps2cheat_disc::{Disc, ReadAt};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const CUE_SHEET_LIMIT: u64 = 64 << 10;

/// Reads an ELF, a DVD or CD image, or the image that a cue sheet names.
pub fn open(path: &Path) -> Result<Disc> {
    read(path).with_context(|| format!("cannot identify {}", path.display()))
}

fn read(path: &Path) -> Result<Disc> {
    let is_cue_sheet = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("cue"));
    let image = if is_cue_sheet { image_of_cue_sheet(path)? } else { path.into() };
    let name = image.file_name().unwrap_or_default().to_string_lossy();
    Ok(Disc::read(&mut ImageFile(File::open(&image)?), &name)?)
}

fn image_of_cue_sheet(path: &Path) -> Result<PathBuf> {
    let mut sheet = Vec::new();
    File::open(path)?.take(CUE_SHEET_LIMIT).read_to_end(&mut sheet)?;
    let sheet = String::from_utf8_lossy(&sheet);
    let mut files = sheet.lines().filter_map(|line| line.split_once("FILE ")?.1.rsplit_once(' '));
    let (name, _kind) = files.next().context("the cue sheet names no file")?;
    Ok(path.with_file_name(name.trim().trim_matches('"')))
}

struct ImageFile(File);

impl ReadAt for ImageFile {
    type Error = io::Error;

    fn size(&mut self) -> io::Result<u64> {
        self.0.seek(SeekFrom::End(0))
    }

    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.seek(SeekFrom::Start(offset))?;
        let mut filled = 0;
        loop {
            match self.0.read(&mut buffer[filled..])? {
                0 => return Ok(filled),
                count => filled += count,
            }
        }
    }
}
