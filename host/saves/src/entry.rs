//! Directory entries, which cards, folder cards and `.psu` files share.

use super::save::{NAME_LENGTH, USUAL_FOLDER};
use super::{Damage, EntryDetails, Stamp, field, put, put_word, word};

/// The unit of a card, and the size of an entry.
pub const PAGE: usize = 512;
/// Offsets in an entry.
const MODE: usize = 0x00;
pub const LENGTH: usize = 0x04;
const CREATED: usize = 0x08;
const FIRST_CLUSTER: usize = 0x10;
/// In `.`, the number of the folder's own entry within its parent.
pub const INDEX_IN_PARENT: usize = 0x14;
const MODIFIED: usize = 0x18;
const NAME: usize = 0x40;

#[derive(Clone)]
pub struct DirectoryEntry {
    pub details: EntryDetails,
    /// Bytes in a file, or entries in a folder.
    pub length: usize,
    pub cluster: usize,
}

impl DirectoryEntry {
    pub fn parse(page: &[u8]) -> Result<Self, Damage> {
        let details = EntryDetails {
            created: Stamp(field(page, CREATED)?),
            modified: Stamp(field(page, MODIFIED)?),
            ..EntryDetails::new(
                &field::<NAME_LENGTH>(page, NAME)?,
                u16::from_le_bytes(field(page, MODE)?),
            )
        };
        Ok(Self { details, length: word(page, LENGTH)?, cluster: word(page, FIRST_CLUSTER)? })
    }

    /// One that is on no card.
    pub fn loose(details: &EntryDetails, length: usize) -> Self {
        Self { details: details.clone(), length, cluster: 0 }
    }

    /// `.` and `..`, with which `folder` starts.
    pub fn dots(folder: &EntryDetails) -> [Self; 2] {
        [".", ".."].map(|name| {
            let created = folder.created;
            let details =
                EntryDetails { name: name.into(), mode: USUAL_FOLDER, created, modified: created };
            Self { details, length: 0, cluster: 0 }
        })
    }

    pub fn page(&self) -> [u8; PAGE] {
        let mut page = [0; PAGE];
        put(&mut page, MODE, &self.details.mode.to_le_bytes());
        put_word(&mut page, LENGTH, self.length);
        put(&mut page, CREATED, &self.details.created.0);
        put_word(&mut page, FIRST_CLUSTER, self.cluster);
        put(&mut page, MODIFIED, &self.details.modified.0);
        put(&mut page, NAME, &self.details.name);
        page
    }
}

/// Whether `image` has the entry `.` at `start`, and `..` one `stride` later.
pub fn starts_folder(image: &[u8], start: usize, stride: usize) -> bool {
    [(start, "."), (start + stride, "..")].into_iter().all(|(start, name)| {
        DirectoryEntry::parse(image.get(start..).unwrap_or_default())
            .is_ok_and(|entry| entry.details.is_folder() && entry.details.name == name.as_bytes())
    })
}
