//! Controls that several screens use.

mod catalogue;
mod cursor;
mod finder;
mod keyboard;

pub use catalogue::Catalogue;
pub use cursor::Cursor;
pub use finder::{Finder, Found};
pub use keyboard::{Keyboard, Layout, Typed};
