//! The example list, booted with the test game.

use anyhow::Result;
use std::{env, fs};
use testbed::disc::Disc;
use testbed::emulator::{Buttons, Console};
use testbed::{mailbox, product, root};

pub fn run() -> Result<()> {
    let elf = product::build(&[&product::example()])?;
    let console = Console { pictures: true, ..Console::new(elf, Disc::booting("game")?) };
    let folder = root().join("target/demo");
    fs::create_dir_all(&folder)?;
    let mut pcsx2 = console.prepare(&folder)?;
    println!("The ELF and the disc are in {}", folder.display());
    if env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return scripted(&console);
    }
    println!("Keys: arrows, X cross, C circle, Z square, S triangle, Enter START, Q L1, W R1");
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
    emulator.wait_for_text("Harbour Run")?;
    emulator.choose("Harbour Run")?;
    emulator.choose("Spawn a Car")?;
    show(&mut emulator, "demo-1-values")?;
    emulator.choose("Stinger")?;
    emulator.choose("Earn $1 Every Frame")?;
    show(&mut emulator, "demo-2-cheats")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait("the game", |e| Ok(e.read(mailbox::STREAK)? >= 60))?;
    show(&mut emulator, "demo-3-game")?;
    println!("The game's car is {:08X}: the Stinger is 84.", emulator.read(mailbox::CAR_SEEN)?);
    Ok(())
}
