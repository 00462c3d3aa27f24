//! Memory cards, USB drives and loaders.

use anyhow::Result;
use std::fs;
use testbed::cross::test_program;
use testbed::disc::Disc;
use testbed::emulator::{Buttons, Console};
use testbed::mailbox::CAR_SEEN;
use testbed::product::{build, example, ps2cheat};
use testbed::{output, root};

/// What a command makes of the showcase.
fn made(arguments: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let (list, file) = (root().join("examples/showcase.txt"), folder.path().join("output"));
    output(ps2cheat()?.args(arguments).arg(list).arg("-o").arg(&file))?;
    Ok(fs::read(file)?)
}

/// A second copy of the menu stands in for a program on USB, since it says what it finds.
#[test]
fn usb_is_read_through_the_launchers_driver_until_the_iop_is_reset() -> Result<()> {
    let second = made(&["build", "--boot", r"MASS:\APPS\MENU.ELF"])?;
    let console = Console::new(build(&[&example()])?, Disc::booting("game")?)
        .with_file("mass:/APPS/MENU.ELF", second)
        .with_file("mc0:/PS2CHEAT/cheats.blob", made(&["compile"])?);
    let mut emulator = console.start()?;
    emulator.wait_for_text("Harbour Run Showcase")?;
    emulator.start_loader("mass:/APPS/MENU.ELF")?;

    // The second finds the loader remembered, and its driver gone.
    emulator.wait_for_text("{START} Loader")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_text("Copy the loader to the memory card")?;
    emulator.press(Buttons::CROSS)?;
    emulator.choose("The disc")?;
    emulator.wait_for_game()
}

#[test]
fn a_full_card_and_a_launchers_useless_drivers_do_not_stop_the_game() -> Result<()> {
    let console = Console::new(build(&[&example()])?, Disc::booting("game")?)
        .with_file("host:cheats.blob", made(&["compile"])?)
        .with_file("mass:/APPS/OPNPS2LD.ELF", test_program("loader")?)
        .with_file("host:launcher.padless", "")
        .with_card()
        .with_file("host:mc0.full", "");
    let mut emulator = console.start()?;
    emulator.choose("Spawn a Car")?;
    emulator.choose("Stinger")?;
    emulator.option("Save now")?;
    emulator.wait_for_text("the memory card is full")?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(CAR_SEEN, 0x2404_0084)
}
