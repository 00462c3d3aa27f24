//! Moving a staged program into place. It runs from kernel memory, so the program may go anywhere.

use core::ptr::{copy, write_bytes};
use ps2cheat_abi::resident::Setup;
use ps2cheat_engine::{LOW_MEMORY, RAM_SIZE};

/// Leaves the segments at their addresses, and zeros in the rest of the game's memory.
///
/// # Safety
/// The segments ascend within user RAM, their bytes are staged, and no program is still in use.
pub unsafe fn place(setup: &Setup) {
    let total: u32 = setup.segments.iter().map(|segment| segment.length).sum();
    // Packed against the top of RAM, each segment lies at or above its place, so moving them in
    // order overwrites none that is still to move.
    let mut source = RAM_SIZE - total;
    let mut cleared_to = LOW_MEMORY.end;
    // SAFETY: the caller vouches for the segments, and gives up all of user RAM.
    unsafe {
        copy(setup.staged as *const u8, source as *mut u8, total as usize);
        for segment in setup.segments.iter().filter(|segment| segment.length != 0) {
            copy(source as *const u8, segment.address as *mut u8, segment.length as usize);
            let gap = segment.address.saturating_sub(cleared_to);
            write_bytes(cleared_to as *mut u8, 0, gap as usize);
            source += segment.length;
            cleared_to = cleared_to.max(segment.address + segment.length);
        }
        write_bytes(cleared_to as *mut u8, 0, (RAM_SIZE - cleared_to) as usize);
    }
}
