//! What `ps2cheat build` puts behind the program: the blob, and the boot paths.

use crate::heap;
use ps2cheat_menu::Menu;

unsafe extern "C" {
    /// The end of the image.
    safe static _end: u32;
}

/// Where the first part starts.
pub fn start() -> usize {
    &raw const _end as usize
}

/// Starts the heap behind the parts, and the menu on them.
///
/// # Safety
/// Nothing has been allocated yet.
pub unsafe fn menu(own_path: &str) -> Menu {
    // SAFETY: the parts follow one another from the end of the image, and the heap starts beyond them.
    let (blob, boot_paths) = unsafe {
        let blob = part(start());
        let boot_paths = part((blob.as_ptr_range().end as usize).next_multiple_of(4));
        heap::init(boot_paths.as_ptr_range().end as usize);
        (blob, boot_paths)
    };
    let boot_paths = str::from_utf8(boot_paths).unwrap_or_default().lines().map(Into::into);
    Menu::new(blob, boot_paths.collect(), own_path)
}

/// The bytes that follow their length at `address`.
///
/// # Safety
/// `address` is aligned and in RAM, and nothing will write to what follows it.
unsafe fn part(address: usize) -> &'static [u8] {
    const LIMIT: usize = heap::END - (4 << 20);
    // SAFETY: the caller vouches for the start, and the limit keeps the end in RAM. A wrong length
    // makes the blob fail its checks.
    unsafe {
        let length = (*(address as *const usize)).min(LIMIT.saturating_sub(address));
        core::slice::from_raw_parts((address + 4) as _, length)
    }
}
