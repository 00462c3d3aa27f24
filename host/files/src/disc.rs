//! Opening the disc image that the user names.

use crate::collection::{SUFFIXES, has_suffix};
use crate::error::Attempt;
use crate::{Disk, Drive, Error, Result, start_of};
use ps2cheat_compiler::unmarked_encoding;
use ps2cheat_disc::usb_extreme::{Parts, boot_file_of_first_part, title_in_list};
use ps2cheat_disc::{Disc, ReadAt, UnpackedImage, cue_sheet_file};
use ps2cheat_list::Serial;

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

const CUE_SHEET_LIMIT: u64 = 64 << 10;
/// OPL's list of split images takes 64 bytes for each.
const UL_CFG_LIMIT: u64 = 1 << 20;

/// Reads an ELF, a DVD or CD image that may be compressed, or the image that a cue sheet names.
pub fn open(path: &Path) -> Result<Disc> {
    open_on(&Disk, path)
}

/// As [`open`], from any drive.
pub fn open_on(drive: &impl Drive, path: &Path) -> Result<Disc> {
    read(drive, path).or_cannot("identify", path)
}

fn read(drive: &impl Drive, path: &Path) -> Result<Disc> {
    let image = image_of(drive, path)?;
    let name = image.file_name().unwrap_or_default().to_string_lossy();
    let (mut file, _) = drive.open(&image)?;
    if boot_file_of_first_part(&name).is_some() {
        let later =
            (1..=u8::MAX).map(|part| drive.open(&image.with_extension(format!("{part:02x}"))));
        let parts = [file].into_iter().chain(later.map_while(|part| Some(part.ok()?.0)));
        return Ok(Disc::read(&mut Parts(parts.map(ImageFile).collect()), &name)?);
    }
    if let Some(mut unpacked) = UnpackedImage::open(&mut file)? {
        return Ok(Disc::read(&mut unpacked, &name)?);
    }
    Ok(Disc::read(&mut ImageFile(file), &name)?)
}

/// What the user calls the game in `image`: its title in `ul.cfg`, or the file's name without the serial
/// that OPL has at its start.
pub fn title_on(drive: &impl Drive, image: &Path) -> String {
    let name = image.file_name().unwrap_or_default().to_string_lossy();
    if let Some(boot_file) = boot_file_of_first_part(&name) {
        let list =
            start_of(drive, &image.with_file_name("ul.cfg"), UL_CFG_LIMIT).unwrap_or_default();
        let title = title_in_list(&list, boot_file).unwrap_or(boot_file.as_bytes());
        return unmarked_encoding(title).decode(title).0.trim().into();
    }
    if Serial::parse(&name).is_some() {
        return name.into();
    }
    let unzipped = image.with_extension("");
    let image = if has_suffix(image, &["gz"]) && has_suffix(&unzipped, &SUFFIXES) {
        &unzipped
    } else {
        image
    };
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    let after_serial =
        stem.match_indices('.').find(|&(at, _)| Serial::parse(&stem[..at]).is_some());
    after_serial.map_or(&*stem, |(at, _)| &stem[at + 1..]).trim().into()
}

/// The image that `path` names if it is a cue sheet, and otherwise `path`.
pub fn image_of(drive: &impl Drive, path: &Path) -> Result<PathBuf> {
    if !path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("cue")) {
        return Ok(path.into());
    }
    let bytes = start_of(drive, path, CUE_SHEET_LIMIT)?;
    let (sheet, ..) = unmarked_encoding(&bytes).decode(&bytes);
    let named = cue_sheet_file(&sheet).ok_or(Error::EmptyCueSheet)?.replace('\\', "/");
    let as_written = path.with_file_name(&named);
    if !drive.is_folder(&as_written) && drive.open(&as_written).is_ok() {
        return Ok(as_written);
    }
    // A sheet often keeps the folder and the letter case of the PC that made it.
    let name = named.rsplit('/').next().unwrap_or(&named);
    let beside = drive.files_in(path.parent().unwrap_or(path))?;
    let is_named = |file: &PathBuf| {
        file.file_name().unwrap_or_default().to_string_lossy().to_lowercase() == name.to_lowercase()
    };
    beside.into_iter().find(is_named).ok_or_else(|| Error::MissingTrack(name.into()))
}

struct ImageFile<F>(F);

impl<F: Read + Seek> ReadAt for ImageFile<F> {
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
