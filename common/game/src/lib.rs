//! A game is all the lists that fit one disc. The command, the window and the console menu share this
//! crate, so they agree on which lists those are, what a tick does and how it is stored.
//!
//! | Step | Use |
//! |---|---|
//! | Say what is known of a disc | [`KnownDisc`] |
//! | Find its lists | [`assemble`], which gives a [`Lineup`] |
//! | Read them | [`Lineup::open`], which gives a [`Game`] |
//! | Restore its ticks | [`Game::recall`] |
//! | Store them | [`Saved::remember`], then [`encode`] |

#![no_std]

extern crate alloc;

mod conflicts;
mod disc;
mod game;
mod lineup;
mod list;
mod recommend;
pub mod rows;
mod saved;
mod variants;

pub use conflicts::WrittenValues;
pub use disc::{Hint, KnownDisc, ProgramFacts};
pub use game::{EntryId, Game, explain};
pub use lineup::{CheatCount, Lineup, ListId, Lists, Member, assemble};
pub use list::GameList;
pub use recommend::{ForAll, PlayedOn};
pub use saved::*;
