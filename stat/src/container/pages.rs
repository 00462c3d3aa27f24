//! Files that lie in their container as they are, a page at a time.

use super::{Damage, Member, ecc};

/// The unit of a card, and the size of a directory entry.
pub const PAGE: usize = 512;

pub struct PagedFile {
    pub name: String,
    pub length: usize,
    /// Where each of its pages starts in the container.
    pub pages: Result<Vec<usize>, Damage>,
    pub has_ecc: bool,
}

impl PagedFile {
    pub fn unpack(self, image: &[u8]) -> Member {
        Member { contents: self.read(image), name: self.name }
    }

    /// A copy of `image` in which it has `contents`. Only pages that differ are touched.
    pub fn repack(&self, image: &[u8], contents: &[u8]) -> Result<Vec<u8>, Damage> {
        let old = self.read(image)?;
        assert_eq!(old.len(), contents.len(), "a file in a container keeps its length");
        let mut image = image.to_vec();
        let pages = old.chunks(PAGE).zip(contents.chunks(PAGE));
        for (&start, (old, new)) in self.pages.iter().flatten().zip(pages) {
            if old == new {
                continue;
            }
            if self.has_ecc {
                ecc::write(&mut image, start, new)?;
            } else {
                image[start..][..new.len()].copy_from_slice(new);
            }
        }
        Ok(image)
    }

    /// Its contents, with single wrong bits put right as the console would.
    fn read(&self, image: &[u8]) -> Result<Vec<u8>, Damage> {
        let mut bytes = Vec::new();
        for &start in self.pages.as_ref().map_err(Damage::clone)? {
            let length = PAGE.min(self.length - bytes.len());
            if self.has_ecc {
                bytes.extend(&ecc::read(image, start)?[..length]);
            } else {
                bytes.extend(image.get(start..start + length).ok_or(Damage::CutShort)?);
            }
        }
        Ok(bytes)
    }
}
