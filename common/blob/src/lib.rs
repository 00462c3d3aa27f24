//! The cheat database: the [`Game`] model that every list is read into, the blob that stores it,
//! and the [`Choice`]s that turn it into lines for the engine. `docs/blob-format.md` has the bytes.

#![no_std]

extern crate alloc;

mod checklist;
mod codec;
mod counted;
mod fit;
mod format;
mod model;
mod needs;
mod order;
mod outline;
mod parameter;
mod read;
mod repeats;
pub mod search;
mod selection;
mod serial;
mod shelf;
#[cfg(feature = "write")]
mod stored;
#[cfg(feature = "write")]
mod write;

pub use checklist::Checklist;
pub use counted::counted;
pub use format::{GAME_SIZE_LIMIT, is_blob};
pub use model::{Cheat, Entry, Game, Group, Identity, Item, Origin, Unread};
pub use order::plain_letter;
pub use outline::Outline;
pub use parameter::{MapEntry, NumberKind, NumberRange, Parameter, Pick, Values};
pub use read::{Blob, BlobError};
pub use repeats::{remove_repeats, repeats};
pub use selection::{Choice, Expanded};
pub use serial::Serial;
#[cfg(feature = "write")]
pub use shelf::shelve;
pub use shelf::{Attribution, Release};
#[cfg(feature = "write")]
pub use stored::{Listed, Stored};
#[cfg(feature = "write")]
pub use write::write;
