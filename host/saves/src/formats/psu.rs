//! `.psu` saves: the entries of a folder, `.` and `..`, then each file's entry and contents.

use super::{Codec, OpenedSave};
use crate::entry::{DirectoryEntry, PAGE, starts_folder};
use crate::save::CLUSTER;
use crate::{Damage, GameSave, field};

pub struct Psu;

impl Codec for Psu {
    fn recognises(&self, image: &[u8]) -> bool {
        entry(image, 0).is_ok_and(|own| own.details.is_folder()) && starts_folder(image, PAGE, PAGE)
    }

    fn open(&self, image: &[u8]) -> Result<OpenedSave, Damage> {
        let folder = entry(image, 0)?;
        let mut opened = OpenedSave::new(image.into(), folder.details);
        let mut next = 3 * PAGE;
        // The folder's count includes `.` and `..`.
        for _ in 2..folder.length {
            let DirectoryEntry { details, length, .. } = entry(image, next)?;
            opened.add(details, next + PAGE, length)?;
            next += PAGE + length.next_multiple_of(CLUSTER);
        }
        Ok(opened)
    }

    fn close(&self, _: &[u8], opened: OpenedSave) -> Result<Vec<u8>, Damage> {
        Ok(opened.body)
    }

    fn write(&self, save: &GameSave) -> Vec<u8> {
        let mut image = DirectoryEntry::loose(&save.folder, save.files.len() + 2).page().to_vec();
        image.extend(DirectoryEntry::dots(&save.folder).iter().flat_map(DirectoryEntry::page));
        for file in &save.files {
            let length = file.contents.len();
            image.extend(DirectoryEntry::loose(&file.details, length).page());
            image.extend(&file.contents);
            image.resize(image.len() + length.next_multiple_of(CLUSTER) - length, 0);
        }
        image
    }
}

fn entry(image: &[u8], start: usize) -> Result<DirectoryEntry, Damage> {
    DirectoryEntry::parse(&field::<PAGE>(image, start)?)
}
