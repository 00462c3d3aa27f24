//! The product in real PCSX2, worked by key presses.

mod engine;
mod exports;
mod failures;
mod in_game;
mod main_job;
mod menu;
mod real_loader;
mod retail;
mod rom;
mod running;
mod stats;
