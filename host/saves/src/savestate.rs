//! PCSX2's savestates, which are ZIP files with the console's RAM as one member.

use ps2cheat_archive::{Zip, ZipError, is_zip};
use thiserror::Error;

const MEMORY: &[u8] = b"eeMemory.bin";
/// With PCSX2's option for more RAM, the member has this size.
const LARGEST: u64 = 128 << 20;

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
    if !is_zip(file) {
        return None;
    }
    let zip = Zip::open(file).ok()?;
    let member = zip.members.iter().find(|member| member.name == MEMORY)?;
    if member.size > LARGEST {
        return Some(Err(Unreadable::Damaged));
    }
    Some(match zip.read(member) {
        Ok(memory) => Ok(memory.into_owned()),
        Err(ZipError::UnknownMethod(method)) => Err(Unreadable::Packing(method)),
        Err(ZipError::Damaged | ZipError::Encrypted) => Err(Unreadable::Damaged),
    })
}
