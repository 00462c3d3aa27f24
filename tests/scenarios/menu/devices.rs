//! Memory cards, USB drives and loaders.

use anyhow::Result;
use std::fs;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console};
use testbed::mailbox::CAR_SEEN;
use testbed::product::{build, example, ps2cheat};
use testbed::programs::test_program;
use testbed::{output, root};

/// What a command makes of the showcase.
fn made(arguments: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let list = root().join("examples/showcase.txt");
    let file = folder.path().join("output");
    output(ps2cheat()?.args(arguments).arg(list).arg("-o").arg(&file))?;
    Ok(fs::read(file)?)
}

/// A second copy of the menu stands in for a program on USB, since it says what it finds.
#[test]
fn usb_is_read_through_the_launchers_driver_until_the_iop_is_reset() -> Result<()> {
    let second = made(&["build", "--boot", r"MASS:\APPS\MENU.ELF"])?;
    let console = Console::new(build(&[&example()])?, TestDisc::booting("game")?)
        .with_file("mass:/APPS/MENU.ELF", second)
        .with_file("mass:/OPL/OPNPS2LD.ELF", "")
        .with_card()
        .with_file("host:mc0.ps1", "")
        .with_file("mc1:/PS2CHEAT/cheats.blob", made(&["compile"])?);
    let mut emulator = console.start()?;
    emulator.wait_for_text("Harbour Run Showcase")?;
    emulator.option("Start with")?;
    emulator.wait_for_text("mass:/OPL/OPNPS2LD.ELF")?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.start_loader("mass:/APPS/MENU.ELF")?;

    // The second finds the loader remembered beside the PS1 card, and its driver gone.
    emulator.wait_for_text("{START} Loader")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_text("Copy the loader to the memory card")?;
    emulator.press(Buttons::CROSS)?;
    emulator.choose("The disc")?;
    emulator.wait_for_game()
}

#[test]
fn a_full_card_and_a_launchers_useless_drivers_do_not_stop_the_game() -> Result<()> {
    let console = Console::new(build(&[&example()])?, TestDisc::booting("game")?)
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

#[test]
fn a_program_loads_below_the_menu_over_it_and_at_the_top_of_ram() -> Result<()> {
    const ENTRY: u32 = 0x01FF_FF00;
    let segments = [(0x9_0000, 0x1000), (0x50_2000, 3 << 20), (ENTRY, 0x100)];
    let mut elf = vec![0x464C_457F, 0x1_0101, 0, 0, 0x8_0002, 1, ENTRY, 52, 0, 0, 0x20_0034, 3, 0];
    let mut contents = Vec::new();
    for (address, size) in segments {
        elf.extend([1, 4 * (37 + contents.len() as u32), address, address, size, size, 7, 4]);
        contents.extend((address..address + size).step_by(4));
    }
    // Each word is its address, but for the code: it stores to the first segment, and spins.
    let code = [0x3C08_2009, 0xAD08_0000, 0x1000_FFFF, 0];
    let entry = contents.len() - 0x100 / 4;
    contents[entry..][..code.len()].copy_from_slice(&code);
    let elf: Vec<_> = elf.into_iter().chain(contents).flat_map(u32::to_le_bytes).collect();

    let console = Console { elf: build(&[&example()])?, ..Console::default() };
    let mut emulator = console.with_file("mc1:/APPS/OPL.ELF", elf).start()?;
    emulator.press(Buttons::START)?;
    emulator.choose("mc1:/APPS/OPL.ELF")?;
    emulator.wait_for_word(0x9_0000, 0x2009_0000)?;
    for address in [0x9_0FFC, 0x50_2000, 0x68_0000, 0x80_1FFC, 0x01FF_FFFC] {
        assert_eq!(emulator.read(address)?, address);
    }
    Ok(())
}
