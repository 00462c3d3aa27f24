//! The menu on a PC, worked by button presses on a console that is made of plain data.

mod choosing;
mod console;
mod finding;
mod folded;
mod games;
mod loaders;
mod looks;
mod patches;
mod picture;
mod player;
mod remembering;
mod starting;
mod stepping;
