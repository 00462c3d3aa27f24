//! The allocator. Each part of a visit starts it afresh, on the memory that it can spare.

use core::alloc::{GlobalAlloc, Layout};
use core::mem::MaybeUninit;
use core::ops::Range;
use core::ptr::{NonNull, null_mut, slice_from_raw_parts_mut};
use rlsf::Tlsf;

type OverlayHeap = Tlsf<'static, u16, u8, 14, 8>;

static mut HEAP: MaybeUninit<OverlayHeap> = MaybeUninit::uninit();

struct OverlayAllocator;

#[global_allocator]
static GLOBAL: OverlayAllocator = OverlayAllocator;

/// # Safety
/// [`start`] has been called, and the result is not kept.
unsafe fn heap() -> &'static mut OverlayHeap {
    // SAFETY: the caller vouches for it, and there is one thread.
    unsafe { &mut *(&raw mut HEAP).cast() }
}

/// Starts afresh on `memory`.
///
/// # Safety
/// Nothing else uses that, and nothing that was allocated before is used again.
pub unsafe fn start(memory: Range<u32>) {
    // SAFETY: the caller vouches for it.
    unsafe {
        HEAP = MaybeUninit::new(OverlayHeap::new());
        let block = slice_from_raw_parts_mut(memory.start as *mut u8, memory.len());
        heap().insert_free_block_ptr(NonNull::new_unchecked(block));
    }
}

// SAFETY: `Tlsf` keeps the allocator's contract, and a visit starts the heap before it allocates.
unsafe impl GlobalAlloc for OverlayAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { heap() }.allocate(layout).map_or(null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `alloc`, with this layout.
        unsafe { heap().deallocate(NonNull::new_unchecked(block), layout.align()) }
    }
}
