//! Memory that the DMA controller also uses.

use bytemuck::Pod;
use core::cell::UnsafeCell;
use ps2cheat_abi::UNCACHED;

/// A buffer with cache lines to itself, which the processor reaches only around the cache.
#[repr(C, align(64))]
pub struct UncachedBuffer<const WORDS: usize>(UnsafeCell<[u32; WORDS]>);

// SAFETY: programs have one thread, and every access is volatile.
unsafe impl<const WORDS: usize> Sync for UncachedBuffer<WORDS> {}

impl<const WORDS: usize> UncachedBuffer<WORDS> {
    pub const fn new() -> Self {
        Self(UnsafeCell::new([0; WORDS]))
    }

    pub fn address(&self) -> u32 {
        self.0.get() as u32
    }

    fn uncached<T>(&self) -> *mut T {
        const { assert!(size_of::<T>() <= 4 * WORDS) };
        (self.address() | UNCACHED) as *mut T
    }

    /// Reads the start of the buffer.
    pub fn read<T: Pod>(&self) -> T {
        // SAFETY: `T` fits, the buffer is aligned for it, and any bytes are a valid `T`.
        unsafe { self.uncached::<T>().read_volatile() }
    }

    /// Writes the start of the buffer.
    pub fn write<T: Pod>(&self, value: T) {
        // SAFETY: as for `read`.
        unsafe { self.uncached::<T>().write_volatile(value) }
    }
}
