//! The showcase list, booted with the retail-like game.

use anyhow::Result;
use std::{env, fs};
use testbed::emulator::{Buttons, Console};
use testbed::retail::{Generation, RetailGame, RetailRelease};
use testbed::{product, root};

pub fn run() -> Result<()> {
    let elf = product::build(&[&root().join("examples/showcase.txt")])?;
    let console = RetailRelease::from(Generation::Middle).console_booting(elf)?.with_card();
    let console = Console { pictures: true, ..console };
    let folder = root().join("target/demo");
    fs::create_dir_all(&folder)?;
    let mut pcsx2 = console.prepare(&folder)?;
    println!("The ELF and the disc are in {}", folder.display());
    if env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return scripted(&console);
    }
    println!(
        "Keys: arrows, X cross, C circle, Z square, S triangle, Enter START, Backspace SELECT,"
    );
    println!("      Q L1, W R1, 1 L2, 2 R2, 3 L3, 4 R3");
    // The demo has a home of its own, in which X would not find the user's credentials.
    if let (None, Some(home)) = (env::var_os("XAUTHORITY"), env::home_dir()) {
        pcsx2.env("XAUTHORITY", home.join(".Xauthority"));
    }
    testbed::run(&mut pcsx2)
}

fn scripted(console: &Console) -> Result<()> {
    let mut emulator = console.start()?;
    let show = |emulator: &mut testbed::emulator::Emulator, name| -> Result<()> {
        println!("{}", emulator.screenshot(name)?.file.display());
        Ok(())
    };
    emulator.choose("Spawn a Car")?;
    emulator.move_to("Stinger")?;
    show(&mut emulator, "demo-1-values")?;
    emulator.press(Buttons::CROSS)?;
    emulator.choose("Simulation")?;
    emulator.assign_switch("Simulation", Buttons::L1 | Buttons::TRIANGLE)?;
    emulator.pick_number("Slot Holds Item", 3)?;
    emulator.enter_number(25)?;
    emulator.choose("Flare")?;
    emulator.choose("Set Money")?;
    emulator.search("650000")?;
    show(&mut emulator, "demo-2-number")?;
    emulator.press(Buttons::CROSS)?;
    emulator.press(Buttons::SQUARE)?;
    emulator.type_text("set")?;
    show(&mut emulator, "demo-3-search")?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.move_to("Spawn a Car")?;
    show(&mut emulator, "demo-4-cheats")?;
    emulator.press(Buttons::START)?;
    let mut game = RetailGame::join(emulator)?;
    game.wait_frames(60)?;
    show(&mut game, "demo-5-game")?;
    println!("The game's car is {:08X}: the Stinger is 84.", game.latest()?.car);
    Ok(())
}
