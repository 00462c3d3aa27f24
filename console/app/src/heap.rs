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

/// The bytes that are in use, and the most that ever were.
static mut USED: [usize; 2] = [0; 2];

/// What a block takes, with the allocator's header and rounding.
fn taken(layout: Layout) -> usize {
    (layout.size() + layout.align().max(8)).next_multiple_of(16)
}

/// The most bytes that were ever in use.
pub fn peak() -> usize {
    // SAFETY: there is one thread.
    unsafe { USED[1] }
}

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
        unsafe {
            let Some(block) = (*self.0.get()).allocate(layout) else { return null_mut() };
            USED[0] += taken(layout);
            USED[1] = USED[1].max(USED[0]);
            block.as_ptr()
        }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `alloc`, with this layout.
        unsafe {
            USED[0] -= taken(layout);
            (*self.0.get()).deallocate(NonNull::new_unchecked(pointer), layout.align());
        }
    }
}
