//! PCSX2's savestates, which are ZIP files with the console's RAM as one member.

use ruzstd::decoding::StreamingDecoder;
use std::io::{Cursor, Error, Read, Result};
use zip::{CompressionMethod, ZipArchive};

const MEMORY: &str = "eeMemory.bin";
/// With PCSX2's option for more RAM, the member has this size.
const LARGEST: u64 = 128 << 20;

/// The RAM in `file`, if that is a savestate.
pub fn memory(file: &[u8]) -> Option<Result<Vec<u8>>> {
    let mut archive =
        ZipArchive::new(Cursor::new(file.starts_with(b"PK").then_some(file)?)).ok()?;
    let index = archive.index_for_name(MEMORY)?;
    Some(unpack(&mut archive, index))
}

fn unpack(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> Result<Vec<u8>> {
    let raw = archive.by_index_raw(index)?;
    let (size, crc) = (raw.size().min(LARGEST), raw.crc32());
    let mut memory = Vec::with_capacity(size as usize);
    if raw.compression() == CompressionMethod::ZSTD {
        // The ZIP library would do this with C code, which `cargo install` should not need.
        StreamingDecoder::new(raw).map_err(Error::other)?.take(size).read_to_end(&mut memory)?;
    } else {
        drop(raw);
        let advice = "set PCSX2's savestate compression to Zstandard and save again";
        let member = archive.by_index(index).map_err(|e| Error::other(format!("{e}; {advice}")))?;
        member.take(size).read_to_end(&mut memory)?;
    }
    if crc32fast::hash(&memory) == crc { Ok(memory) } else { Err(Error::other("it is damaged")) }
}
