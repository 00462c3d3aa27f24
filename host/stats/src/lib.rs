//! Finds and edits stats in saves and memory. Nothing here opens a file or a socket.
//!
//! A [`Search`] narrows down where a number is kept, a [`Trial`] tells the last candidates apart,
//! and an [`editor::Editor`] names what was found. A [`checksum::Checksum`] keeps an edited save
//! acceptable to its game.

mod bytes;
pub mod checksum;
pub mod editor;
mod kind;
mod number;
mod search;
mod store;
mod trial;

pub use bytes::Bytes;
pub use kind::{Encoding, Kind, Order, UnknownKind};
pub use number::{NotANumber, Number, Shown};
pub use search::{
    BadPattern, Bounds, Candidate, File, Match, Origin, Pattern, Reading, Search, Source, Spelling,
    Test,
};
pub use trial::{Mark, Patch, Trial};
