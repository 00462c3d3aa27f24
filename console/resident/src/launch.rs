//! Moving a staged program into place. It runs from kernel memory, so the program may go anywhere.

use core::ptr::write_bytes;
use ps2cheat_abi::resident::Setup;
use ps2cheat_engine::RAM_SIZE;

/// Leaves the segments at their addresses, and zeros in the rest of the game's memory.
///
/// # Safety
/// The segments ascend within user RAM, their bytes are staged, and no program is still in use.
pub unsafe fn place(setup: &Setup) {
    let total: u32 = setup.segments.iter().map(|segment| segment.length).sum();
    // Packed against the top of RAM, each segment lies at or above its place, so moving them in
    // order overwrites none that is still to move.
    let mut source = RAM_SIZE - total;
    let mut cleared_to = setup.cleared_from;
    // SAFETY: the caller vouches for the segments, and gives up all of user RAM.
    unsafe {
        shift(setup.staged, source, total);
        for segment in setup.segments.iter().filter(|segment| segment.length != 0) {
            shift(source, segment.address, segment.length);
            let gap = segment.address.saturating_sub(cleared_to);
            write_bytes(cleared_to as *mut u8, 0, gap as usize);
            source += segment.length;
            cleared_to = cleared_to.max(segment.address + segment.length);
        }
        write_bytes(cleared_to as *mut u8, 0, (RAM_SIZE - cleared_to) as usize);
    }
}

/// Copies between ranges that may overlap. The library's routine would take a twentieth of the core.
///
/// # Safety
/// Both ranges are in user RAM.
#[inline(never)]
unsafe fn shift(from: u32, to: u32, bytes: u32) {
    let size = if (from | to | bytes).is_multiple_of(4) { 4 } else { 1 };
    let mut offset = if to < from { 0 } else { bytes.wrapping_sub(size) };
    let step = if to < from { size } else { size.wrapping_neg() };
    while offset < bytes {
        // SAFETY: the caller vouches for the ranges, and words are aligned.
        unsafe {
            if size == 4 {
                ((to + offset) as *mut u32).write_volatile(*((from + offset) as *const u32));
            } else {
                ((to + offset) as *mut u8).write_volatile(*((from + offset) as *const u8));
            }
        }
        offset = offset.wrapping_add(step);
    }
}
