//! The in-game menu on a PC, from a launch's memory image to pixels.

mod fitting;
mod launch;
mod meaning;
mod painting;
mod revising;
mod working;
