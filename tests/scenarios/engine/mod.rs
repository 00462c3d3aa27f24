//! The resident engine.

mod alarms;
mod beside_loader;
mod capacity;
mod compilation;
mod forgetting;
mod launchers;
mod loader;
mod meaning;
#[path = "../../../engine/tests/engine/random.rs"]
mod random;
mod rewriting;
mod safety;
mod second_reading;
mod self_test;
mod sharing;
mod survival;
mod switching;
mod unseen;

use anyhow::Result;
use testbed::disc::TestDisc;
use testbed::emulator::{Console, Emulator};
use testbed::mailbox::{self, *};
use testbed::product::build_text;
use testbed::programs::test_program;

const STINGER: u32 = 0x2404_0084;
/// The cheats whose work the test game reports.
const CAR_AND_MONEY: &str = "Car\n20275FB4 24040084\nMoney\n30400000 00276000\n00000001 00000000\n";

fn master_code([first, second]: [u32; 2]) -> String {
    format!("Master Code\n{first:08X} {second:08X}\n")
}

/// The test game's disc, with a list for it that holds `cheats`.
fn console(cheats: &str) -> Result<Console> {
    let disc = TestDisc::booting("game")?
        .with("OTHER.ELF", test_program("other")?)
        .with("CORE.ELF", test_program("loader_core")?)
        .with("PAD.IRX", "the test ROM only looks for it");
    Ok(Console::new(build_text(&format!("\"Test /ID TEST_000.01\"\n{cheats}"))?, disc))
}

fn with_loader(console: Console) -> Result<Console> {
    Ok(console.with_file("host:LOADER.ELF", test_program("loader")?))
}

/// Has the loader that is starting start the game, under the serial that ends in `number`.
fn load_game(emulator: &mut Emulator, number: u32) -> Result<()> {
    emulator.wait_for_word(PROGRAM, mailbox::loader::FRONT)?;
    go_to(emulator, mailbox::loader::MODULES + 0x1000, mailbox::loader::CORE)?;
    go_to(emulator, number, GAME)
}

/// Switches it on, and ticks every cheat.
fn tick_all(console: &Console) -> Result<Emulator> {
    let mut emulator = console.start()?;
    emulator.open_game("Test")?;
    emulator.switch_all()?;
    Ok(emulator)
}

/// Has the running program carry out a request that leaves it running.
fn ask(emulator: &mut Emulator, request: u32) -> Result<()> {
    emulator.write(&[[REQUEST, request]])?;
    emulator.wait_for_word(REQUEST, 0)?;
    wait_frames(emulator, 2)
}

/// Has it carry out a request that starts `program`.
fn go_to(emulator: &mut Emulator, request: u32, program: u32) -> Result<()> {
    emulator.write(&[[REQUEST, request]])?;
    emulator.wait_for_word(PROGRAM, program)
}

fn wait_frames(emulator: &mut Emulator, frames: u32) -> Result<()> {
    let start = emulator.read(FRAMES)?;
    emulator.wait("some frames", |e| Ok(e.read(FRAMES)? >= start + frames))
}

/// Asserts that [`CAR_AND_MONEY`] comes to be applied, and then is, exactly once in each frame.
fn assert_applied(emulator: &mut Emulator) -> Result<()> {
    wait_frames(emulator, 8)?;
    let broken = emulator.read(STREAKS_BROKEN)?;
    wait_frames(emulator, 20)?;
    assert_eq!(emulator.read(CAR_SEEN)?, STINGER);
    assert!(emulator.read(STREAK)? >= 20);
    assert_eq!(emulator.read(STREAKS_BROKEN)?, broken);
    Ok(())
}

fn assert_dormant(emulator: &mut Emulator) -> Result<()> {
    wait_frames(emulator, 2)?;
    let money = emulator.read(MONEY)?;
    wait_frames(emulator, 20)?;
    assert_eq!((emulator.read(CAR_SEEN)?, emulator.read(MONEY)?), (OWN_CAR, money));
    Ok(())
}
