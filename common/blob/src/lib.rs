//! The blob: many lists in one compact file, which the console opens one list at a time.
//! `docs/internals/blob.md` has the bytes.

#![no_std]

extern crate alloc;

mod codec;
mod format;
mod read;
mod releases;
#[cfg(feature = "write")]
mod stored;
#[cfg(feature = "write")]
mod write;

pub use format::{LIST_SIZE_LIMIT, is_blob};
pub use read::{Blob, BlobError};
#[cfg(feature = "write")]
pub use releases::shelve;
pub use releases::{Attribution, Release};
#[cfg(feature = "write")]
pub use stored::{Listed, Stored};
#[cfg(feature = "write")]
pub use write::write;
