//! Files in an ISO 9660 image, with plain sectors or a CD's raw ones.

use anyhow::{Context, Result, bail, ensure};
use std::io::{Read, Seek, SeekFrom};

const SECTOR: u64 = 2048;
/// The bytes of each sector in the image, and how many come before its data.
const LAYOUTS: [(u64, u64); 6] =
    [(2048, 0), (2352, 24), (2352, 16), (2336, 8), (2448, 24), (2448, 16)];
/// The sector that describes the volume, and where in it the root folder's record is.
const DESCRIPTOR: u64 = 16;
const ROOT_RECORD: usize = 156;
const FOLDER_LIMIT: u64 = 16 << 20;

pub struct Image<R> {
    file: R,
    layout: (u64, u64),
}

/// A file or a folder.
#[derive(Clone, Copy)]
struct Extent {
    sector: u64,
    length: u64,
}

impl Extent {
    fn of(record: &[u8]) -> Option<Self> {
        let number = |at: usize| Some(u32::from_le_bytes(*record.get(at..)?.first_chunk()?).into());
        Some(Self { sector: number(2)?, length: number(10)? })
    }
}

impl<R: Read + Seek> Image<R> {
    pub fn open(file: R) -> Result<Self> {
        let mut image = Self { file, layout: LAYOUTS[0] };
        for layout in LAYOUTS {
            image.layout = layout;
            if image
                .read(Extent { sector: DESCRIPTOR, length: 6 })
                .is_ok_and(|start| start == b"\x01CD001")
            {
                return Ok(image);
            }
        }
        bail!("it is neither a disc image nor an ELF")
    }

    /// The file at `path`, in any letter case, with or without its `;1`.
    pub fn file(&mut self, path: &str, limit: u64) -> Result<Vec<u8>> {
        let descriptor = self.read(Extent { sector: DESCRIPTOR, length: SECTOR })?;
        let mut extent = Extent::of(&descriptor[ROOT_RECORD..]).context("the image is damaged")?;
        for name in path.split(['\\', '/']).filter(|name| !name.is_empty()).take(16) {
            ensure!(extent.length <= FOLDER_LIMIT, "the image is damaged");
            let folder = self.read(extent)?;
            let found = folder.chunks(SECTOR as usize).find_map(|sector| find(sector, name));
            extent = found.with_context(|| format!("the image has no file {path}"))?;
        }
        ensure!(extent.length <= limit, "{path} is too large to be what it claims");
        self.read(extent)
    }

    fn read(&mut self, Extent { sector, length }: Extent) -> Result<Vec<u8>> {
        let (stride, offset) = self.layout;
        let mut bytes = Vec::new();
        for index in 0..length.div_ceil(SECTOR) {
            self.file.seek(SeekFrom::Start((sector + index) * stride + offset))?;
            let wanted = SECTOR.min(length - index * SECTOR);
            let read = self.file.by_ref().take(wanted).read_to_end(&mut bytes)?;
            ensure!(read as u64 == wanted, "the image is cut off");
        }
        Ok(bytes)
    }
}

/// Looks through one sector of a folder's records.
fn find(mut records: &[u8], wanted: &str) -> Option<Extent> {
    fn bare(name: &[u8]) -> &[u8] {
        let name = name.split(|&byte| byte == b';').next().unwrap_or(name);
        name.strip_suffix(b".").unwrap_or(name)
    }
    loop {
        let record = records.split_off(..usize::from(*records.first()?))?;
        let name = record.get(33..33 + usize::from(*record.get(32)?))?;
        if bare(name).eq_ignore_ascii_case(bare(wanted.as_bytes())) {
            return Extent::of(record);
        }
    }
}
