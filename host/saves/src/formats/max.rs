//! `.max` saves: a header with a CRC-32, then the files' lengths, names and contents under LZARI.
//! They keep no times or modes.

use super::{Codec, OpenedSave, lzari};
use crate::save::{NAME_LENGTH, USUAL_FILE, USUAL_FOLDER};
use crate::{Damage, EntryDetails, GameSave, LARGEST_SAVE, field, put, put_word, word};

const MAGIC: &[u8] = b"Ps2PowerSave";
/// Offsets in the header.
const CRC: usize = 0x0C;
const FOLDER: usize = 0x10;
const TITLE: usize = 0x30;
/// Counts from [`UNPACKED_SIZE`] on. Some writers count from [`HEADER`], and some repeat that size here.
const PACKED_SIZE: usize = 0x50;
const FILE_COUNT: usize = 0x54;
const UNPACKED_SIZE: usize = 0x58;
const HEADER: usize = 0x5C;
/// A file's length and name.
const ENTRY: usize = 4 + NAME_LENGTH;

pub struct Max;

impl Codec for Max {
    fn recognises(&self, image: &[u8]) -> bool {
        image.starts_with(MAGIC)
    }

    fn open(&self, image: &[u8]) -> Result<OpenedSave, Damage> {
        let size = word(image, UNPACKED_SIZE)?;
        let own = without_padding(image)?;
        if size > LARGEST_SAVE {
            return Err(Damage::Packing);
        }
        let body = lzari::unpack(&own[HEADER..], size).ok_or(Damage::Packing)?;
        let mut opened = OpenedSave::new(body, EntryDetails::new(&image[FOLDER..], USUAL_FOLDER));
        let mut next = 0;
        for _ in 0..word(image, FILE_COUNT)? {
            let entry: [u8; ENTRY] = field(&opened.body, next)?;
            let details = EntryDetails::new(&entry[4..], USUAL_FILE);
            next = padded(opened.add(details, next + ENTRY, word(&entry, 0)?)?);
        }
        Ok(opened)
    }

    fn close(&self, image: &[u8], opened: OpenedSave) -> Result<Vec<u8>, Damage> {
        Ok(packed(field(image, 0)?, &opened.body))
    }

    fn write(&self, save: &GameSave) -> Vec<u8> {
        let mut header = [0; HEADER];
        put(&mut header, 0, MAGIC);
        put(&mut header, FOLDER, &save.folder.name);
        put(&mut header, TITLE, &save.ascii_title(PACKED_SIZE - TITLE));
        put_word(&mut header, FILE_COUNT, save.files.len());
        let mut body = Vec::new();
        for file in &save.files {
            let mut entry = [0; ENTRY];
            put_word(&mut entry, 0, file.contents.len());
            put(&mut entry, 4, &file.details.name);
            body.extend(entry);
            body.extend(&file.contents);
            body.resize(padded(body.len()), 0);
        }
        packed(header, &body)
    }
}

/// `image` as far as its CRC reaches. LZARI unpacks anything, so only that tells a damaged save.
fn without_padding(image: &[u8]) -> Result<&[u8], Damage> {
    let packed = word(image, PACKED_SIZE)?;
    let ends = [UNPACKED_SIZE, HEADER].map(|start| packed.saturating_add(start).max(HEADER));
    if packed != word(image, UNPACKED_SIZE)? && ends[0] > image.len() {
        return Err(Damage::CutShort);
    }
    let stated = word(image, CRC)?;
    let mut readings = [image.len()].into_iter().chain(ends).filter_map(|end| image.get(..end));
    readings.find(|own| stated == 0 || stated == crc(own)).ok_or(Damage::Packing)
}

/// Each entry but the first starts 8 bytes past a multiple of 16.
fn padded(end: usize) -> usize {
    (end + 8).next_multiple_of(16) - 8
}

fn packed(header: [u8; HEADER], body: &[u8]) -> Vec<u8> {
    let mut image = [&header[..], &lzari::pack(body)].concat();
    let packed_size = image.len() - UNPACKED_SIZE;
    put_word(&mut image, PACKED_SIZE, packed_size);
    put_word(&mut image, UNPACKED_SIZE, body.len());
    let crc = crc(&image);
    put_word(&mut image, CRC, crc);
    image
}

/// The CRC-32 of `image` with zeros in its own field.
fn crc(image: &[u8]) -> usize {
    crc32fast::hash(&[&image[..CRC], &[0; 4], &image[FOLDER..]].concat()) as usize
}
