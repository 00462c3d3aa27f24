//! The product in real PCSX2, worked by key presses.

mod failures;
mod main_job;
mod rom;
