//! `cargo xtask`: everything that plain `cargo` does not do for this project.

mod autotests;
mod bench;
mod cross;
mod demo;
mod dist;
mod image;
mod openings;
mod reproducible;
mod test;
mod web;

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

/// Each task fetches what it needs, into ~/.cache/ps2cheat or PS2CHEAT_CACHE. Missing system
/// programs, such as Xvfb, are installed with apt-get.
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum DevTask {
    /// Build the example list and boot it with the test game in PCSX2
    Demo,
    /// Run every check on all code, then every test
    Test,
    /// Run only the checks: rustfmt, clippy, rustdoc, and clippy for the web page
    Lint,
    /// Make the packages and try them, the one for Windows under Wine
    TestPackages,
    /// Make the packages that users download, in target/dist
    Dist {
        /// The one to make; all if none is named
        package: Option<dist::Package>,
    },
    /// Rebuild the console program that ships inside the linker crate
    Image,
    /// Build the test ROM and the test games; tests do this by themselves
    Programs,
    /// Compare what programs print on the test ROM with what they printed on a console
    Autotests {
        /// A folder of ELFs, each beside its .expected file, as ps2autotests has them
        folder: PathBuf,
        /// Start each from the menu, with a cheat that must hold
        #[arg(long)]
        as_game: bool,
    },
    /// Build the web page
    Web {
        /// Where to put it
        #[arg(default_value = "target/web")]
        folder: PathBuf,
    },
    /// Open the in-game menu fifty times in every video mode, processor and renderer
    Openings {
        /// Only the runs that have this in their names, such as "OpenGL" or "Recompiler, software, 50 times"
        #[arg(default_value = "")]
        part: String,
    },
    /// Measure speed and size
    Bench {
        /// What to measure; everything if none is named
        suite: Option<bench::Suite>,
    },
}

fn main() -> anyhow::Result<ExitCode> {
    if reproducible::is_wrapping() {
        return reproducible::run_compiler();
    }
    match DevTask::parse() {
        DevTask::Autotests { folder, as_game } => autotests::run(&folder, as_game)?,
        DevTask::Bench { suite } => bench::run(suite)?,
        DevTask::Openings { part } => openings::run(&part)?,
        DevTask::Demo => demo::run()?,
        DevTask::Test => test::run()?,
        DevTask::TestPackages => dist::prove()?,
        DevTask::Dist { package } => dist::make(package)?,
        DevTask::Lint => test::lint()?,
        DevTask::Image => image::rebuild()?,
        DevTask::Web { folder } => web::build(&folder)?,
        DevTask::Programs => cross::test_programs()?,
    }
    Ok(ExitCode::SUCCESS)
}
