//! `.psu` saves: the entries of a folder, `.` and `..`, then each file's entry and contents.

use super::{Damage, Entry, Member, PAGE};

/// Contents are padded to a multiple of this.
const CLUSTER: usize = 1024;

fn entry(image: &[u8], start: usize) -> Result<Entry, Damage> {
    image.get(start..).and_then(<[u8]>::first_chunk).map(Entry::parse).ok_or(Damage::CutShort)
}

pub fn is_psu(image: &[u8]) -> bool {
    let folder = |index| entry(image, index * PAGE).ok().filter(Entry::is_folder).map(|e| e.name);
    folder(0).is_some() && [folder(1), folder(2)] == [Some(".".into()), Some("..".into())]
}

pub fn members(image: &[u8]) -> Result<Vec<Member>, Damage> {
    let folder = entry(image, 0)?;
    let mut next = 3 * PAGE;
    let member = |_| {
        let (Entry { name, length, .. }, start) = (entry(image, next)?, next + PAGE);
        if length > image.len() - start {
            return Err(Damage::CutShort);
        }
        next = start + length.next_multiple_of(CLUSTER);
        let pages = Ok((start..start + length).step_by(PAGE).collect());
        Ok(Member { name: format!("{}/{name}", folder.name), length, pages, has_ecc: false })
    };
    (2..folder.length).map(member).collect()
}
