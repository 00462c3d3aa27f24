//! The allocator, over the memory between the blob and the stack.
//!
//! A list is two small blocks for each cheat, and the R5900 lacks the bit-counting instruction that
//! makes TLSF quick. So small blocks are cut from slabs, and freed ones are kept by size.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::ptr::{NonNull, null_mut, slice_from_raw_parts_mut};
use rlsf::Tlsf;

/// Leaves the top of RAM to the stack.
pub const END: usize = ps2cheat_abi::map::MENU_HEAP_END as usize;

/// What the sizes and addresses of small blocks are multiples of.
const GRAIN: usize = 8;
/// How many sizes of small blocks there are.
const SIZES: usize = 16;
const SLAB: Layout = Layout::new::<[u64; 2048]>();

struct Heap {
    large: Tlsf<'static, u32, u16, 22, 16>,
    /// For each size, a free block that starts with the address of the next; or null.
    freed: [*mut u8; SIZES],
    /// Where the unused part of the latest slab starts, and its length.
    slab: (*mut u8, usize),
    /// The bytes that large blocks and slabs take, and the most that they ever did.
    used: usize,
    peak: usize,
}

struct MenuAllocator(UnsafeCell<Heap>);

// SAFETY: there is one thread, and no interrupt handler of ours.
unsafe impl Sync for MenuAllocator {}

#[global_allocator]
static HEAP: MenuAllocator = MenuAllocator(UnsafeCell::new(Heap::EMPTY));

/// What a large block takes, with the allocator's header and rounding.
fn taken(layout: Layout) -> usize {
    (layout.size() + layout.align().max(8)).next_multiple_of(16)
}

/// The place in [`Heap::freed`] of a block that is small.
fn small(layout: Layout) -> Option<usize> {
    Some((layout.size() - 1) / GRAIN).filter(|&index| index < SIZES && layout.align() <= GRAIN)
}

/// The most bytes that were ever in use.
pub fn peak() -> usize {
    // SAFETY: there is one thread.
    unsafe { (*HEAP.0.get()).peak }
}

/// Starts afresh with the memory from `start` up.
///
/// # Safety
/// `start` lies between the image and [`END`], and nothing from there up is used again.
pub unsafe fn init(start: usize) {
    // SAFETY: the caller vouches for the range.
    unsafe {
        let block = NonNull::new_unchecked(slice_from_raw_parts_mut(start as *mut u8, END - start));
        *HEAP.0.get() = Heap::EMPTY;
        (*HEAP.0.get()).large.insert_free_block_ptr(block);
    }
}

impl Heap {
    const EMPTY: Self = Self {
        large: Tlsf::new(),
        freed: [null_mut(); SIZES],
        slab: (null_mut(), 0),
        used: 0,
        peak: 0,
    };

    #[inline(never)]
    fn take_large(&mut self, layout: Layout) -> Option<*mut u8> {
        let block = self.large.allocate(layout)?;
        self.used += taken(layout);
        self.peak = self.peak.max(self.used);
        Some(block.as_ptr())
    }

    /// # Safety
    /// `block` came from [`Self::take_large`], with this layout.
    #[inline(never)]
    unsafe fn free_large(&mut self, block: *mut u8, layout: Layout) {
        self.used -= taken(layout);
        // SAFETY: the caller vouches for it.
        unsafe { self.large.deallocate(NonNull::new_unchecked(block), layout.align()) }
    }

    fn take_small(&mut self, index: usize) -> Option<*mut u8> {
        let freed = self.freed[index];
        let size = GRAIN * (index + 1);
        if !freed.is_null() {
            // SAFETY: `dealloc` wrote the link, in a block that nothing has used since.
            self.freed[index] = unsafe { freed.cast::<*mut u8>().read() };
            return Some(freed);
        }
        if self.slab.1 < size {
            self.slab = (self.take_large(SLAB)?, SLAB.size());
        }
        let (block, left) = self.slab;
        self.slab = (block.wrapping_add(size), left - size);
        Some(block)
    }
}

// SAFETY: `Tlsf` keeps the allocator's contract, a small block is in one place at a time, and calls
// never overlap.
unsafe impl GlobalAlloc for MenuAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        let heap = unsafe { &mut *self.0.get() };
        let block = match small(layout) {
            Some(index) => heap.take_small(index),
            None => heap.take_large(layout),
        };
        block.unwrap_or_default()
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from `alloc`, with this layout, so a small one can hold a link.
        unsafe {
            let heap = &mut *self.0.get();
            match small(layout) {
                Some(index) => {
                    block.cast::<*mut u8>().write(heap.freed[index]);
                    heap.freed[index] = block;
                }
                None => heap.free_large(block, layout),
            }
        }
    }
}
