//! Benchmarks. The pages under `docs/` give their results.

mod compiler;
mod engine;
mod menu;
mod search;

use anyhow::Result;
use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Suite {
    Engine,
    Compiler,
    Menu,
    Search,
}

pub fn run(suites: &[Suite]) -> Result<()> {
    let suites = if suites.is_empty() { Suite::value_variants() } else { suites };
    suites.iter().try_for_each(|suite| match suite {
        Suite::Engine => engine::run(),
        Suite::Compiler => compiler::run(),
        Suite::Menu => menu::run(),
        Suite::Search => search::run(),
    })
}
