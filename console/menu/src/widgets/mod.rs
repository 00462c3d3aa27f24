//! Controls that several screens use.

mod catalogue;
mod cursor;
mod finder;
mod keyboard;
mod meter;

pub use catalogue::{jump_to_letter, list_row};
pub use cursor::Cursor;
pub use finder::{Finder, Found};
pub use keyboard::{KeyLayout, Keyboard, Typed};
pub use meter::meter;
