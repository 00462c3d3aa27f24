//! The allocator, over the memory between the blob and the stack.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{NonNull, null_mut, slice_from_raw_parts_mut};
use rlsf::Tlsf;

/// Leaves the top of RAM to the stack.
pub const END: usize = 0x01FD_0000;

struct Heap(UnsafeCell<Tlsf<'static, u32, u16, 22, 16>>);

// SAFETY: there is one thread, and no interrupt handler of ours.
unsafe impl Sync for Heap {}

#[global_allocator]
static HEAP: Heap = Heap(UnsafeCell::new(Tlsf::new()));

/// Starts afresh with the memory from `start` up.
pub fn init(start: usize) {
    // SAFETY: the callers use nothing in that range again, and `start` is not null.
    unsafe {
        let block = NonNull::new_unchecked(slice_from_raw_parts_mut(start as *mut u8, END - start));
        *HEAP.0.get() = Tlsf::new();
        (*HEAP.0.get()).insert_free_block_ptr(block);
    }
}

// SAFETY: `Tlsf` keeps the allocator's contract, and calls never overlap.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { (*self.0.get()).allocate(layout) }.map_or(null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc`, with this layout.
        unsafe { (*self.0.get()).deallocate(NonNull::new_unchecked(pointer), layout.align()) }
    }
}
