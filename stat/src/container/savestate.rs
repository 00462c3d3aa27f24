//! PCSX2's savestates, which are ZIP files with the console's RAM as one member.

use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive};
use ruzstd::decoding::FrameDecoder;
use thiserror::Error;

const MEMORY: &[u8] = b"eeMemory.bin";
/// With PCSX2's option for more RAM, the member has this size.
const LARGEST: usize = 128 << 20;

/// Why a savestate's RAM cannot be had.
#[derive(Debug, Error)]
pub enum Unreadable {
    /// It does not unpack to what its checksum says.
    #[error("it is damaged")]
    Damaged,
    /// It is packed in some other way.
    #[error("it is packed with {0}; set PCSX2's savestate compression to Zstandard and save again")]
    Packing(String),
}

/// The RAM in `file`, if that is a savestate.
pub fn memory(file: &[u8]) -> Option<Result<Vec<u8>, Unreadable>> {
    let archive = ZipArchive::from_slice(file.starts_with(b"PK").then_some(file)?).ok()?;
    let member = archive
        .entries()
        .map_while(Result::ok)
        .find(|member| member.file_path().as_ref() == MEMORY)?;
    let packed = archive.get_entry(member.wayfinder()).ok()?.data();
    let memory = match member.compression_method() {
        CompressionMethod::STORE => Some(packed.into()),
        CompressionMethod::DEFLATE => decompress_to_vec_with_limit(packed, LARGEST).ok(),
        CompressionMethod::ZSTD => {
            let mut memory =
                Vec::with_capacity(LARGEST.min(member.uncompressed_size_hint() as usize));
            FrameDecoder::new().decode_all_to_vec(packed, &mut memory).ok().map(|()| memory)
        }
        other => return Some(Err(Unreadable::Packing(other.to_string()))),
    };
    Some(
        memory
            .filter(|memory| crc32fast::hash(memory) == member.crc32())
            .ok_or(Unreadable::Damaged),
    )
}
