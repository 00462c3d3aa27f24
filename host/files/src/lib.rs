//! What the command and the window both do on a PC: read folders and discs, and write files
//! without losing any.
//!
//! Nothing here prints or asks. Remarks and progress go to an [`Observer`], and an [`Error`] names no
//! option or button, so that each interface adds its own way out. What takes a [`Drive`] also works in
//! a browser.

/// Returns `error` unless `condition` holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $error:expr $(,)?) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($error.into());
        }
    }};
}

pub mod collection;
pub mod disc;
mod drive;
mod error;
pub mod lists;
mod observer;
pub mod output;
pub mod saves;

pub use drive::{Disk, Drive, Unreachable, start_of};
pub use error::{Attempt, Error, Result};
pub use observer::{Cancelled, Observer, Tone, Transcript};
