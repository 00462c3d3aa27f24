//! The in-game menu, from pad input to pixels.
//!
//! A [`InGameMenu`] turns presses into [`PanelRow`]s of text. [`Pictures`] finds where the game's picture is, and
//! a [`PanelPainter`] puts the rows there and takes them off again. `console/overlay` is its hardware.

#![no_std]

extern crate alloc;

pub mod input;
mod menu;
mod paint;
mod picture;
mod row;

pub use menu::{AfterPress, Bookmark, InGameMenu, Switching, sign};
pub use paint::{Area, BAND_BYTES, KEPT_OF_ROW, PanelPainter, VideoMemory};
pub use picture::{Picture, Pictures};
pub use row::{COLUMNS, LEAST_ROWS, PanelRow, ROWS, RowStyle};
