//! A [`CheatList`], which every format is read into, and the [`Choice`]s that turn it into lines for the
//! engine. A [`Checklist`] keeps a list's rules while cheats are ticked in it.

#![no_std]

extern crate alloc;

mod checklist;
mod counted;
pub mod decimal;
mod fit;
mod found_in;
mod model;
mod needs;
mod order;
mod outline;
mod parameter;
mod patch;
mod repeats;
pub mod search;
mod selection;
mod serial;
pub mod size;
mod stepping;

pub use checklist::Checklist;
pub use counted::counted;
pub use found_in::FoundIn;
pub use model::{Cheat, CheatList, Entry, Group, Identity, Item, Origin, Unread};
pub use order::plain_letter;
pub use outline::Outline;
pub use parameter::{MapEntry, NumberKind, NumberRange, Parameter, Pick, Values};
pub use patch::PatchKind;
pub use repeats::{remove_repeats, repeats};
pub use selection::{Choice, Expanded};
pub use serial::Serial;
pub use stepping::{Dial, Steps, Towards};
