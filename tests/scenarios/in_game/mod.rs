//! The menu over the running game.

mod changing;
mod harmless;
