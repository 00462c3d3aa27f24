//! Benchmarks. `docs/internals/figures.md` gives their results.

mod checksums;
mod compiler;
mod drives;
mod engine;
mod menu;
mod planted;
mod search;

use anyhow::Result;
use clap::ValueEnum;
use std::env;
use std::process::Command;

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    Engine,
    Compiler,
    Menu,
    Search,
    Checksums,
    App,
}

pub fn run(suite: Option<Suite>) -> Result<()> {
    match suite {
        Some(Suite::Engine) => engine::run(),
        Some(Suite::Compiler) => compiler::run(),
        Some(Suite::Menu) => menu::run(),
        Some(Suite::Search) => search::run(),
        Some(Suite::Checksums) => {
            checksums::run();
            Ok(())
        }
        // It is in the app's package, so that no other task waits for that to build.
        Some(Suite::App) => {
            testbed::run(testbed::cargo().args(["bench", "--quiet", "--package", "ps2cheat-app"]))
        }
        // Each gets a process of its own: scanmem would also search what an earlier one left.
        None => {
            for suite in Suite::value_variants().iter().filter_map(Suite::to_possible_value) {
                testbed::run(Command::new(env::current_exe()?).args(["bench", suite.get_name()]))?;
            }
            Ok(())
        }
    }
}
