//! USBExtreme's way to keep a disc on a FAT32 drive: parts of a gigabyte, and their titles in `ul.cfg`.

use crate::ReadAt;
use alloc::vec::Vec;

/// Bytes in a record of `ul.cfg`, and in its fields: a title, `ul.`, and the boot file's name.
const RECORD_SIZE: usize = 64;
const TITLE_SIZE: usize = 32;
const BOOT_FILE_PLACE: usize = TITLE_SIZE + 3;
const BOOT_FILE_SIZE: usize = 12;

/// For a file called `ul.CRC.BOOT_FILE.00`, the name of its disc's boot file.
pub fn boot_file_of_first_part(name: &str) -> Option<&str> {
    let (prefix, rest) = name.strip_suffix(".00")?.split_once('.')?;
    let (_checksum, boot_file) = rest.split_once('.')?;
    prefix.eq_ignore_ascii_case("ul").then_some(boot_file)
}

/// The title that the contents of a `ul.cfg` give to the disc with this boot file.
pub fn title_in_list<'a>(list: &'a [u8], boot_file: &str) -> Option<&'a [u8]> {
    let text = |field: &'a [u8]| field.split(|&byte| byte == 0).next().unwrap_or(field);
    let is_wanted = |record: &&'a [u8]| {
        text(&record[BOOT_FILE_PLACE..][..BOOT_FILE_SIZE])
            .eq_ignore_ascii_case(boot_file.as_bytes())
    };
    list.chunks_exact(RECORD_SIZE).find(is_wanted).map(|record| text(&record[..TITLE_SIZE]))
}

/// Files that are one image when put end to end.
pub struct Parts<F>(pub Vec<F>);

impl<F: ReadAt> ReadAt for Parts<F> {
    type Error = F::Error;

    fn size(&mut self) -> Result<u64, F::Error> {
        self.0.iter_mut().map(F::size).sum()
    }

    fn read_at(&mut self, mut offset: u64, buffer: &mut [u8]) -> Result<usize, F::Error> {
        let mut done = 0;
        for part in &mut self.0 {
            let size = part.size()?;
            if offset < size && done < buffer.len() {
                done += part.read_at(offset, &mut buffer[done..])?;
            }
            offset = offset.saturating_sub(size);
        }
        Ok(done)
    }
}
