//! The one ZIP reader, for packs of lists and for PCSX2's savestates.

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::borrow::Cow;
use thiserror::Error;

/// Why a ZIP, or one member of it, cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum ZipError {
    #[error("it is damaged")]
    Damaged,
    #[error("it has a password; unpack it first")]
    Encrypted,
    #[error("it is packed with {0}; unpack it first")]
    UnknownMethod(String),
}

/// Whether `bytes` start as a ZIP does: with a member, or with the directory of an empty one.
pub fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

/// A ZIP whose directory has been read.
pub struct Zip<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    /// Its files, without its folders.
    pub members: Vec<ZipMember>,
}

/// A file in a [`Zip`].
pub struct ZipMember {
    /// Its path, in whatever encoding the ZIP's maker used.
    pub name: Vec<u8>,
    /// The length that it claims to have. Reading it takes that much memory, and no more.
    pub size: u64,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    crc: u32,
    is_encrypted: bool,
}

impl<'a> Zip<'a> {
    /// Reads the directory.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ZipError> {
        let archive = ZipArchive::from_slice(bytes).or(Err(ZipError::Damaged))?;
        let mut members = Vec::new();
        for entry in archive.entries() {
            let entry = entry.or(Err(ZipError::Damaged))?;
            if !entry.is_dir() {
                members.push(ZipMember {
                    name: entry.file_path().as_ref().to_vec(),
                    size: entry.uncompressed_size_hint(),
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    crc: entry.crc32(),
                    is_encrypted: entry.flags().is_encrypted(),
                });
            }
        }
        Ok(Self { archive, members })
    }

    /// Unpacks and checks a member. The caller has seen that its [`ZipMember::size`] is bearable.
    pub fn read(&self, member: &ZipMember) -> Result<Cow<'_, [u8]>, ZipError> {
        if member.is_encrypted {
            return Err(ZipError::Encrypted);
        }
        let packed = self.archive.get_entry(member.place).or(Err(ZipError::Damaged))?.data();
        let size = usize::try_from(member.size).or(Err(ZipError::Damaged))?;
        let bytes = match member.method {
            CompressionMethod::STORE => Cow::from(packed),
            CompressionMethod::DEFLATE => {
                let limit = size.saturating_add(1);
                decompress_to_vec_with_limit(packed, limit).or(Err(ZipError::Damaged))?.into()
            }
            CompressionMethod::ZSTD => {
                zrip::decompress_with_limit(packed, size).or(Err(ZipError::Damaged))?.into()
            }
            other => return Err(ZipError::UnknownMethod(other.to_string())),
        };
        if bytes.len() > size || crc32fast::hash(&bytes) != member.crc {
            return Err(ZipError::Damaged);
        }
        Ok(bytes)
    }
}
