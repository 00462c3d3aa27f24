//! `cargo xtask`: everything that plain `cargo` does not do for this project.

mod bench;
mod demo;
mod image;
mod test;

use clap::Parser;

/// Each task fetches what it needs, into ~/.cache/ps2cheat or PS2CHEAT_CACHE.
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Build the example list and boot it with the test game in PCSX2
    Demo,
    /// Run rustfmt and clippy on all code, then every test
    Test,
    /// Run only rustfmt and clippy
    Lint,
    /// Rebuild the console program that ships inside the linker crate
    Image,
    /// Measure speed and size
    Bench {
        /// What to measure; everything if none is named
        suite: Option<bench::Suite>,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench { suite } => bench::run(suite),
        Task::Demo => demo::run(),
        Task::Test => test::lint().and_then(|()| test::run()),
        Task::Lint => test::lint(),
        Task::Image => image::rebuild(),
    }
}
