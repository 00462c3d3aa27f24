//! Files in an ISO 9660 image, with plain sectors or a CD's raw ones.

use crate::ReadAt;
use alloc::{string::String, vec, vec::Vec};
use core::iter;
use thiserror::Error;

/// Bytes of data in a sector.
const SECTOR: usize = 2048;
/// Bytes in a CD's raw sector.
const RAW_SECTOR: u64 = 2352;
/// The sector that describes the volume, how it starts, and where in it the volume's size and the root
/// folder's record are.
const DESCRIPTOR: u32 = 16;
const DESCRIPTOR_MAGIC: &[u8] = b"\x01CD001";
const VOLUME_SECTORS: usize = 80;
const ROOT_RECORD: usize = 156;
/// Offsets in a folder's record of a file.
const RECORD_SECTOR: usize = 2;
const RECORD_LENGTH: usize = 10;
const RECORD_FLAGS: usize = 25;
const RECORD_NAME: usize = 33;
const IS_FOLDER: u8 = 2;
/// How each raw sector of a CD starts.
const SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];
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
struct IsoExtent {
    sector: u32,
    length: u32,
}

impl IsoExtent {
    fn of(record: &[u8]) -> Option<Self> {
        Some(Self {
            sector: number(record, RECORD_SECTOR)?,
            length: number(record, RECORD_LENGTH)?,
        })
    }

    /// The sector after its last.
    fn end(self) -> u64 {
        u64::from(self.sector) + u64::from(self.length.div_ceil(SECTOR as u32))
    }
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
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
            match iso.read(IsoExtent { sector: DESCRIPTOR, length: DESCRIPTOR_MAGIC.len() as u32 })
            {
                Ok(start) if start == DESCRIPTOR_MAGIC => return iso.check_whole().map(|()| iso),
                Err(IsoError::Read(error)) => return Err(IsoError::Read(error)),
                _ => {}
            }
        }
        let mut start = [0; SYNC.len()];
        iso.image.read_at(0, &mut start).map_err(IsoError::Read)?;
        let size = iso.image.size().map_err(IsoError::Read)?;
        let is_stump = start == SYNC && size < u64::from(DESCRIPTOR + 1) * RAW_SECTOR;
        Err(if is_stump { IsoError::CutOff } else { IsoError::NotAnImage })
    }

    /// Fails if the image is shorter than its volume, and ends within a sector or before a file does.
    /// One that only lacks its padding, or audio tracks that are kept in other files, is whole.
    fn check_whole(&mut self) -> Result<(), IsoError<F::Error>> {
        let (volume_sectors, root) = self.volume()?;
        let size = self.image.size().map_err(IsoError::Read)?;
        let sectors = size / self.format.size;
        if sectors >= volume_sectors.into() {
            return Ok(());
        }
        if !size.is_multiple_of(self.format.size) {
            return Err(IsoError::CutOff);
        }
        let mut folders = vec![root];
        let mut allowance = FOLDER_SIZE_LIMIT;
        while let Some(folder) = folders.pop() {
            allowance = allowance.checked_sub(folder.length).ok_or(IsoError::Damaged)?;
            // The first two records are the folder itself and its parent.
            for record in records(&self.read(folder)?).skip(2).filter(|record| !is_audio(record)) {
                let extent = IsoExtent::of(record).ok_or(IsoError::Damaged)?;
                if extent.length > 0 && extent.end() > sectors {
                    return Err(IsoError::CutOff);
                }
                if record[RECORD_FLAGS] & IS_FOLDER != 0 {
                    folders.push(extent);
                }
            }
        }
        Ok(())
    }

    /// How many sectors the volume has, and its root folder.
    fn volume(&mut self) -> Result<(u32, IsoExtent), IsoError<F::Error>> {
        let descriptor = self.read(IsoExtent { sector: DESCRIPTOR, length: SECTOR as u32 })?;
        let root = IsoExtent::of(&descriptor[ROOT_RECORD..]);
        number(&descriptor, VOLUME_SECTORS).zip(root).ok_or(IsoError::Damaged)
    }

    /// The file at `path`, in any letter case, with or without its `;1`.
    pub fn file(&mut self, path: &str, size_limit: u32) -> Result<Vec<u8>, IsoError<F::Error>> {
        let (_, mut extent) = self.volume()?;
        for name in path.split(['\\', '/']).filter(|name| !name.is_empty()).take(DEPTH_LIMIT) {
            if extent.length > FOLDER_SIZE_LIMIT {
                return Err(IsoError::Damaged);
            }
            let folder = self.read(extent)?;
            let found =
                records(&folder).find(|record| is_called(record, name)).and_then(IsoExtent::of);
            extent = found.ok_or_else(|| IsoError::NoSuchFile(path.into()))?;
        }
        if extent.length > size_limit {
            return Err(IsoError::TooLarge(path.into()));
        }
        self.read(extent)
    }

    fn read(&mut self, extent: IsoExtent) -> Result<Vec<u8>, IsoError<F::Error>> {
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

/// The records in a folder. Each starts with its length, and lies within one sector.
fn records(folder: &[u8]) -> impl Iterator<Item = &[u8]> {
    folder.chunks(SECTOR).flat_map(|mut rest| {
        iter::from_fn(move || {
            let record = rest.split_off(..usize::from(*rest.first()?))?;
            (record.len() >= RECORD_NAME).then_some(record)
        })
    })
}

fn name_length(record: &[u8]) -> usize {
    record[RECORD_NAME - 1].into()
}

fn is_called(record: &[u8], wanted: &str) -> bool {
    let name = record[RECORD_NAME..].get(..name_length(record));
    name.is_some_and(|name| bare(name).eq_ignore_ascii_case(bare(wanted.as_bytes())))
}

/// Whether a record stands for an audio track, as the CD-ROM XA attributes after its name say.
fn is_audio(record: &[u8]) -> bool {
    const IS_AUDIO: u8 = 0x40;
    let extension = record.get((RECORD_NAME + name_length(record)).next_multiple_of(2)..);
    matches!(extension, Some([_, _, _, _, attributes, _, b'X', b'A', ..]) if attributes & IS_AUDIO != 0)
}

/// A name without its version, or the full stop of an empty suffix.
fn bare(name: &[u8]) -> &[u8] {
    let name = name.split(|&byte| byte == b';').next().unwrap_or(name);
    name.strip_suffix(b".").unwrap_or(name)
}
