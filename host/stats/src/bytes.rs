//! A buffer for a file's contents.

use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};

/// From this size on, the system's work of handing out memory page by page would be most of the
/// time that a search takes.
const LARGE: usize = 4 << 20;

/// Bytes of a fixed number, in huge pages if they are many and the system has those.
#[derive(Debug)]
pub struct PagedBytes(Storage);

#[derive(Debug)]
enum Storage {
    Heap(Vec<u8>),
    Mapped(MmapMut),
}

impl PagedBytes {
    /// `length` zeros.
    pub fn zeroed(length: usize) -> Self {
        let Some(map) = (length >= LARGE).then(|| MmapMut::map_anon(length).ok()).flatten() else {
            return vec![0; length].into();
        };
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Self(Storage::Mapped(map))
    }
}

impl From<Vec<u8>> for PagedBytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Storage::Heap(bytes))
    }
}

impl Default for PagedBytes {
    fn default() -> Self {
        Self::zeroed(0)
    }
}

impl Clone for PagedBytes {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for PagedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Storage::Heap(bytes) => bytes,
            Storage::Mapped(bytes) => bytes,
        }
    }
}

impl DerefMut for PagedBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Heap(bytes) => bytes,
            Storage::Mapped(bytes) => bytes,
        }
    }
}
