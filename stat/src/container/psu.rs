//! `.psu` saves: the entries of a folder, `.` and `..`, then each file's entry and contents.

use super::entry::Entry;
use super::pages::{PAGE, PagedFile};
use super::{Container, Damage, Member};

/// Contents are padded to a multiple of this.
const CLUSTER: usize = 1024;

pub struct Psu;

impl Container for Psu {
    fn recognises(&self, image: &[u8]) -> bool {
        let folder = |index| entry(image, index * PAGE).ok().filter(Entry::is_folder);
        folder(0).is_some()
            && folder(1).is_some_and(|entry| entry.name == ".")
            && folder(2).is_some_and(|entry| entry.name == "..")
    }

    fn unpack(&self, image: &[u8]) -> Result<Vec<Member>, Damage> {
        Ok(files(image)?.into_iter().map(|file| file.unpack(image)).collect())
    }

    fn repack(&self, image: &[u8], member: usize, contents: &[u8]) -> Result<Vec<u8>, Damage> {
        files(image)?[member].repack(image, contents)
    }
}

fn entry(image: &[u8], start: usize) -> Result<Entry, Damage> {
    image.get(start..).and_then(<[u8]>::first_chunk).map(Entry::parse).ok_or(Damage::CutShort)
}

fn files(image: &[u8]) -> Result<Vec<PagedFile>, Damage> {
    let folder = entry(image, 0)?;
    let mut files = Vec::new();
    let mut next = 3 * PAGE;
    // The folder's count includes `.` and `..`.
    for _ in 2..folder.length {
        let Entry { name, length, .. } = entry(image, next)?;
        let start = next + PAGE;
        if length > image.len() - start {
            return Err(Damage::CutShort);
        }
        next = start + length.next_multiple_of(CLUSTER);
        files.push(PagedFile {
            name: format!("{}/{name}", folder.name),
            length,
            pages: Ok((start..start + length).step_by(PAGE).collect()),
            has_ecc: false,
        });
    }
    Ok(files)
}
