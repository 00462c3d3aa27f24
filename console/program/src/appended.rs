//! What `ps2cheat build` puts behind the program: the blob, what it was told about loaders, and choices.

use crate::processor::Processor;
use crate::{heap, imitation};
use alloc::{boxed::Box, string::String, vec::Vec};
use ps2cheat_menu::{BuiltInLoaders, Menu, TEST_PATH};
use ps2cheat_sys::start::arguments;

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
    let mut next = start();
    // SAFETY: the parts follow one another from the end of the image, and the heap starts beyond them.
    let [blob, paths, loader_arguments, loader_name, loader, starts_by_itself, choices] = unsafe {
        let parts = core::array::from_fn(|_| take_part(&mut next));
        heap::init(next);
        parts
    };
    if own_path == TEST_PATH {
        imitation::start();
        return Menu::testing(arguments().skip(1).map(Into::into).collect(), Box::new(Processor));
    }
    let loaders = BuiltInLoaders {
        paths: lines(paths),
        built_in: lines(loader_name).pop().map(|name| (name, loader)),
        arguments: lines(loader_arguments),
        starts_by_itself: starts_by_itself == [1],
    };
    Menu::with(blob, loaders, own_path, Box::new(Processor)).with_choices(choices)
}

fn lines(part: &[u8]) -> Vec<String> {
    str::from_utf8(part).unwrap_or_default().lines().map(Into::into).collect()
}

/// The bytes that follow their length at `address`, which is then moved to the next part.
///
/// # Safety
/// `address` is aligned and in RAM, and nothing will write to what follows it.
unsafe fn take_part(address: &mut usize) -> &'static [u8] {
    const LIMIT: usize = heap::END - (4 << 20);
    // SAFETY: the caller vouches for the start, and the limit keeps the end in RAM. A wrong length
    // makes the blob fail its checks.
    let part: &[u8] = unsafe {
        let length = (*(*address as *const usize)).min(LIMIT.saturating_sub(*address));
        core::slice::from_raw_parts((*address + 4) as _, length)
    };
    *address = (part.as_ptr_range().end as usize).next_multiple_of(4);
    part
}
