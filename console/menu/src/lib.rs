//! The console menu: a state machine from pad input to drawing.
//!
//! The hardware is behind [`Machine`] and [`Canvas`], so all of this also runs on a PC.

#![no_std]

extern crate alloc;

mod canvas;
mod disc;
mod executable;
mod font;
pub mod handover;
mod machine;
mod state;
mod view;

pub use canvas::{Canvas, Colour, Rect};
pub use executable::Executable;
pub use font::MASK;
pub use handover::Launch;
pub use machine::{Drive, Machine, ReadError};
pub use state::Menu;
pub use view::draw_failure;
