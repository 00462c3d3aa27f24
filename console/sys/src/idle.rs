//! Telling time spent waiting for other hardware from time spent working.

use crate::IopError;
use crate::cpu::{self, count};

static mut WAITED: u32 = 0;

/// A clock like [`count`] that stands still during waits for the IOP and for vsync.
pub fn worked() -> u32 {
    // SAFETY: there is one thread.
    count().wrapping_sub(unsafe { WAITED })
}

/// Counts what `wait` takes as waiting.
pub(crate) fn during<T>(wait: impl FnOnce() -> T) -> T {
    let before = worked();
    let result = wait();
    // SAFETY: there is one thread.
    unsafe { WAITED = count().wrapping_sub(before) };
    result
}

/// [`cpu::wait_for`], counted as waiting.
pub(crate) fn wait_for<T>(seconds: u32, ready: impl FnMut() -> Option<T>) -> Result<T, IopError> {
    during(|| cpu::wait_for(seconds, ready))
}
