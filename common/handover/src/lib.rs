//! The one way from a selection to what the engine runs, for the menu and the PC alike.
//!
//! [`plan`] gives the plan alone. [`Armed`] adds the rules by which the resident engine tells the
//! game's programs apart. A [`Launch`] has one or more such games and the program to start, and
//! [`Launch::memory_image`] lays it all out in the console's memory. A game that has the in-game menu
//! also gets a [`catalogue`], from which that menu makes a [`Revision`] of its plan.
//!
//! ```
//! use ps2cheat_list::{Cheat, Choice, Entry, CheatList, Item};
//! use ps2cheat_engine::{Conditions, Line, RAM_SIZE, RamImage};
//! use ps2cheat_handover::{Picked, plan};
//!
//! let cheat = Cheat { lines: vec![Line::new(0x0030_0000, 99)], ..Cheat::default() };
//! let game = CheatList { entries: vec![Entry::new("Lives", 0, Item::Cheat(cheat))], ..CheatList::default() };
//! let mut plan = plan(&[Picked { list: &game, choices: &[Choice::new(0)] }])?;
//!
//! let mut ram = vec![0; RAM_SIZE as usize];
//! plan.runner().pass(&mut RamImage::new(&mut ram).unwrap(), &Conditions::default());
//! assert_eq!(ram[0x30_0000], 99);
//! # Ok::<(), ps2cheat_handover::Refusal>(())
//! ```

#![no_std]

extern crate alloc;

mod armed;
pub mod catalogue;
mod executable;
mod image;
mod launch;
mod loader;
mod menus;
mod programs;
mod replacement;
mod revise;
mod selection;

pub use armed::{Armed, Caution, Controls, Crowding, Route};
pub use executable::{Executable, ExecutableError};
pub use image::{Kernel, PlacedWords, ResidentCode};
pub use launch::{Launch, Room, arguments_fit};
pub use loader::Loader;
pub use menus::{MenuContents, NoMenu};
pub use replacement::replacement;
pub use revise::{Plans, Revision, Unfit};
pub use selection::{Picked, Refusal, plan, plan_with_cheats};
