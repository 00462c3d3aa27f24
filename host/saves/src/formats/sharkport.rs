//! `.sps` and `.xps` saves: three texts, the folder's entry, each file's entry and contents, and a
//! sum from the first entry on.

use super::{Codec, OpenedSave};
use crate::{Damage, EntryDetails, GameSave, Stamp, field, put, put_word, word};

const MAGIC: &[u8] = b"\x0D\0\0\0SharkPortSave";
/// After the magic and a word come a title, a date and a comment, each after its length.
const TEXTS: usize = 3;
/// Offsets in an entry, which starts with its own size.
const NAME: usize = 2;
const LENGTH: usize = 66;
/// This alone is big-endian.
const MODE: usize = 78;
const CREATED: usize = 82;
const MODIFIED: usize = 90;
const SHORTEST_ENTRY: usize = 98;
const ASCII_TITLE: usize = 114;
const STORED_TITLE: usize = 178;
const TITLE_LENGTH: usize = 64;
const USUAL_ENTRY: usize = 250;

pub struct SharkPort;

impl Codec for SharkPort {
    fn recognises(&self, image: &[u8]) -> bool {
        image.starts_with(MAGIC)
    }

    fn open(&self, image: &[u8]) -> Result<OpenedSave, Damage> {
        let (folder, count, mut next) = entry(image, first_entry(image)?)?;
        let mut opened = OpenedSave::new(image.into(), folder);
        // The folder's count includes `.` and `..`, which are not stored.
        for _ in 2..count {
            let (details, length, start) = entry(image, next)?;
            next = opened.add(details, start, length)?;
        }
        Ok(opened)
    }

    fn close(&self, image: &[u8], mut opened: OpenedSave) -> Result<Vec<u8>, Damage> {
        let start = first_entry(image)?;
        let (_, _, folder_end) = entry(image, start)?;
        let end = opened.files.last().map_or(folder_end, |(_, place)| place.end);
        opened.body.resize(image.len().max(end + 4), 0);
        let sum = sum(&opened.body[start..end]);
        put(&mut opened.body, end, &sum);
        Ok(opened.body)
    }

    fn write(&self, save: &GameSave) -> Vec<u8> {
        let title = save.ascii_title(TITLE_LENGTH);
        let folder = new_entry(&save.folder, save.files.len() + 2, &title, save.stored_title());
        let mut entries = folder.to_vec();
        for file in &save.files {
            let name = &file.details.name;
            entries.extend(new_entry(&file.details, file.contents.len(), name, name));
            entries.extend(&file.contents);
        }
        let mut image = [MAGIC, &[0; 4]].concat();
        for part in [&title[..], save.folder.modified.to_string().as_bytes(), b"", &entries] {
            image.extend((part.len() as u32).to_le_bytes());
            image.extend(part);
        }
        image.extend(sum(&entries));
        image
    }

    fn has_lenient_sum(&self) -> bool {
        true
    }
}

fn first_entry(image: &[u8]) -> Result<usize, Damage> {
    let mut next = MAGIC.len() + 4;
    for _ in 0..TEXTS {
        next = (next + 4).saturating_add(word(image, next)?).min(image.len());
    }
    // A word gives the size of all entries and contents.
    Ok(next + 4)
}

/// The entry at `start`, its length, and where it ends.
fn entry(image: &[u8], start: usize) -> Result<(EntryDetails, usize, usize), Damage> {
    let entry: [u8; SHORTEST_ENTRY] = field(image, start)?;
    let size = usize::from(u16::from_le_bytes(field(&entry, 0)?));
    if size < SHORTEST_ENTRY || start + size > image.len() {
        return Err(Damage::CutShort);
    }
    let details = EntryDetails {
        created: Stamp(field(&entry, CREATED)?),
        modified: Stamp(field(&entry, MODIFIED)?),
        ..EntryDetails::new(&entry[NAME..], u16::from_be_bytes(field(&entry, MODE)?))
    };
    Ok((details, word(&entry, LENGTH)?, start + size))
}

fn new_entry(
    details: &EntryDetails,
    length: usize,
    ascii: &[u8],
    stored: &[u8],
) -> [u8; USUAL_ENTRY] {
    let mut entry = [0; USUAL_ENTRY];
    put(&mut entry, 0, &(USUAL_ENTRY as u16).to_le_bytes());
    put(&mut entry, NAME, &details.name);
    put_word(&mut entry, LENGTH, length);
    put(&mut entry, MODE, &details.mode.to_be_bytes());
    put(&mut entry, CREATED, &details.created.0);
    put(&mut entry, MODIFIED, &details.modified.0);
    put(&mut entry, ASCII_TITLE, ascii);
    put(&mut entry, STORED_TITLE, &stored[..stored.len().min(TITLE_LENGTH)]);
    entry
}

fn sum(bytes: &[u8]) -> [u8; 4] {
    let add = |sum: u32, &byte: &u8| sum.wrapping_add(u32::from(byte) << (sum % 24));
    bytes.iter().fold(0, add).to_le_bytes()
}
