//! From a list to a game that runs with the chosen value.

use anyhow::Result;
use testbed::disc::Disc;
use testbed::emulator::{Buttons, Console, Cpu, Emulator};
use testbed::mailbox::{CAR, CAR_SEEN, FRAMES, STREAK, STREAKS_BROKEN};
use testbed::product::{build, example};
use testbed::rom::Region;

const STINGER: u32 = 0x2404_0084;

fn console() -> Result<Console> {
    Ok(Console::new(build(&[&example()])?, Disc::booting("game")?))
}

fn pick_and_play(emulator: &mut Emulator) -> Result<()> {
    emulator.open_game("Harbour Run")?;
    emulator.choose("Spawn a Car")?;
    emulator.choose("Stinger")?;
    emulator.choose("Earn $1 Every Frame")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;

    emulator.wait("256 frames with one increment each", |e| Ok(e.read(STREAK)? >= 256))?;
    assert_eq!(emulator.read(STREAKS_BROKEN)?, 0);
    assert!(emulator.read(FRAMES)? <= emulator.read(STREAK)? + 2, "the cheat started late");
    assert_eq!(emulator.read(CAR_SEEN)?, STINGER);
    emulator.wait_for_word(CAR, STINGER)
}

#[test]
fn the_third_car_holds_under_the_recompiler() -> Result<()> {
    pick_and_play(&mut console()?.start()?)
}

#[test]
fn the_third_car_holds_under_the_interpreter_with_the_data_cache() -> Result<()> {
    let mut emulator =
        Console { cpu: Cpu::InterpreterWithCache, ..console()?.with_card() }.start()?;
    pick_and_play(&mut emulator)?;
    // What the IOP fetched had been written back from the cache.
    let saved =
        std::fs::read(emulator.folder().join("host/mc0/PS2CHEAT-DATA-SYSTEM/choices0.sav"))?;
    let (body, sum) = saved.split_last_chunk().expect("it is not empty");
    assert!(body.starts_with(b"PS2CSAVE") && crc32fast::hash(body) == u32::from_le_bytes(*sum));
    Ok(())
}

#[test]
fn the_third_car_holds_with_the_whole_stock_list_built_in() -> Result<()> {
    let Some(stock) = testbed::shared("corpus/cheat-device/stock.txt") else { return Ok(()) };
    let mut emulator = Console { elf: build(&[&stock, &example()])?, ..console()? }.start()?;
    pick_and_play(&mut emulator)
}

#[test]
fn the_menu_fills_an_ntsc_and_a_pal_screen() -> Result<()> {
    for (region, height) in [(Region::America, 448), (Region::Europe, 512)] {
        let mut emulator = Console { region, pictures: true, ..console()? }.start()?;
        emulator.open_game("Harbour Run")?;
        let picture = emulator.screenshot(&format!("menu-{region:?}"))?;
        assert_eq!((picture.width, picture.height()), (640, height));
        assert!(picture.bright_pixels() > 1000);
    }
    Ok(())
}
