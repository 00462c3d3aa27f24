//! Files in an ISO 9660 image, with plain sectors or a CD's raw ones.

use crate::ReadAt;
use alloc::{string::String, vec, vec::Vec};
use thiserror::Error;

/// Bytes of data in a sector.
const SECTOR: usize = 2048;
/// The sector that describes the volume, how it starts, and where in it the root folder's record is.
const DESCRIPTOR: u32 = 16;
const DESCRIPTOR_MAGIC: &[u8] = b"\x01CD001";
const ROOT_RECORD: usize = 156;
/// Offsets in a folder's record of a file.
const RECORD_SECTOR: usize = 2;
const RECORD_LENGTH: usize = 10;
const RECORD_NAME: usize = 33;
/// More than any real disc has, which bounds the work on a forged one.
const FOLDER_SIZE_LIMIT: u32 = 16 << 20;
const DEPTH_LIMIT: usize = 16;

/// Why a file cannot be had from an image. `E` is why the image could not be read at all.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum IsoError<E> {
    #[error("{0}")]
    Read(E),
    #[error("it is neither a disc image nor an ELF")]
    NotAnImage,
    #[error("the image is damaged")]
    Damaged,
    #[error("the image is cut off")]
    CutOff,
    #[error("the image has no file {0}")]
    NoSuchFile(String),
    #[error("{0} is too large to be what it claims")]
    TooLarge(String),
}

/// How an image stores each sector.
#[derive(Clone, Copy)]
struct SectorFormat {
    /// Bytes from one sector to the next.
    size: u64,
    /// Bytes before its data.
    header: u64,
}

const SECTOR_FORMATS: [SectorFormat; 7] = [
    SectorFormat { size: 2048, header: 0 },
    SectorFormat { size: 2352, header: 24 },
    SectorFormat { size: 2352, header: 16 },
    SectorFormat { size: 2336, header: 8 },
    SectorFormat { size: 2448, header: 24 },
    SectorFormat { size: 2448, header: 16 },
    // A CHD that was made of plain sectors as if they were a CD's.
    SectorFormat { size: 2448, header: 0 },
];

/// Where a file or a folder lies.
#[derive(Clone, Copy)]
struct Extent {
    sector: u32,
    length: u32,
}

impl Extent {
    fn of(record: &[u8]) -> Option<Self> {
        let number = |at: usize| Some(u32::from_le_bytes(*record.get(at..)?.first_chunk()?));
        Some(Self { sector: number(RECORD_SECTOR)?, length: number(RECORD_LENGTH)? })
    }
}

pub struct Iso<'a, F> {
    image: &'a mut F,
    format: SectorFormat,
}

impl<'a, F: ReadAt> Iso<'a, F> {
    pub fn open(image: &'a mut F) -> Result<Self, IsoError<F::Error>> {
        let mut iso = Self { image, format: SECTOR_FORMATS[0] };
        for format in SECTOR_FORMATS {
            iso.format = format;
            match iso.read(Extent { sector: DESCRIPTOR, length: DESCRIPTOR_MAGIC.len() as u32 }) {
                Ok(start) if start == DESCRIPTOR_MAGIC => return Ok(iso),
                Err(IsoError::Read(error)) => return Err(IsoError::Read(error)),
                _ => {}
            }
        }
        Err(IsoError::NotAnImage)
    }

    /// The file at `path`, in any letter case, with or without its `;1`.
    pub fn file(&mut self, path: &str, size_limit: u32) -> Result<Vec<u8>, IsoError<F::Error>> {
        let descriptor = self.read(Extent { sector: DESCRIPTOR, length: SECTOR as u32 })?;
        let mut extent = Extent::of(&descriptor[ROOT_RECORD..]).ok_or(IsoError::Damaged)?;
        for name in path.split(['\\', '/']).filter(|name| !name.is_empty()).take(DEPTH_LIMIT) {
            if extent.length > FOLDER_SIZE_LIMIT {
                return Err(IsoError::Damaged);
            }
            let folder = self.read(extent)?;
            let found = folder.chunks(SECTOR).find_map(|records| find(records, name));
            extent = found.ok_or_else(|| IsoError::NoSuchFile(path.into()))?;
        }
        if extent.length > size_limit {
            return Err(IsoError::TooLarge(path.into()));
        }
        self.read(extent)
    }

    fn read(&mut self, extent: Extent) -> Result<Vec<u8>, IsoError<F::Error>> {
        let mut bytes = vec![0; extent.length as usize];
        // Plain sectors lie end to end, so they take one read.
        let is_plain = self.format.size == SECTOR as u64;
        let piece_length = if is_plain { bytes.len().max(1) } else { SECTOR };
        for (sector, piece) in (u64::from(extent.sector)..).zip(bytes.chunks_mut(piece_length)) {
            let offset = sector * self.format.size + self.format.header;
            if self.image.read_at(offset, piece).map_err(IsoError::Read)? < piece.len() {
                return Err(IsoError::CutOff);
            }
        }
        Ok(bytes)
    }
}

/// Looks through one sector of a folder. Each record starts with its length, and so does its name.
fn find(mut records: &[u8], wanted: &str) -> Option<Extent> {
    loop {
        let record = records.split_off(..usize::from(*records.first()?))?;
        let name_length = usize::from(*record.get(RECORD_NAME - 1)?);
        let name = record.get(RECORD_NAME..RECORD_NAME + name_length)?;
        if bare(name).eq_ignore_ascii_case(bare(wanted.as_bytes())) {
            return Extent::of(record);
        }
    }
}

/// A name without its version, or the full stop of an empty suffix.
fn bare(name: &[u8]) -> &[u8] {
    let name = name.split(|&byte| byte == b';').next().unwrap_or(name);
    name.strip_suffix(b".").unwrap_or(name)
}
