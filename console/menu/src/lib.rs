//! The console menu: a state machine from pad input to drawing.
//!
//! The hardware is behind [`Machine`] and [`Canvas`], so all of this also runs on a PC.

#![no_std]

extern crate alloc;

mod arming;
mod card;
mod draw;
mod drive;
mod in_game;
mod library;
mod machine;
mod menu;
mod opening;
mod platform;
mod preparing;
mod recognise;
mod releases;
mod screens;
mod state;
mod widgets;

use ps2cheat_panel::input;

pub use draw::atlas::MASK;
pub use draw::{Canvas, Colour, Rect};
pub use machine::*;
pub use menu::{Menu, draw_failure};
pub use platform::{BuiltInLoaders, ConsolePlatform};
pub use screens::TEST_PATH;
