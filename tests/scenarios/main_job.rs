//! From a list to a game that runs with the chosen value.

use anyhow::{Context, Result};
use testbed::emulator::{Buttons, Console, Cpu};
use testbed::product::{build, build_text_with, build_with, example};
use testbed::retail::layout::{CAR, SMALL};
use testbed::retail::{GENERATIONS, Generation, RetailGame, RetailRelease, STINGER, fast};
use testbed::rom::RomRegion;

fn console_of(generation: Generation) -> Result<Console> {
    RetailRelease::from(generation).console_booting(build(&[&example()])?)
}

fn console() -> Result<Console> {
    console_of(Generation::Middle)
}

fn pick_and_play(console: Console, frames: u32) -> Result<RetailGame> {
    let mut game = RetailGame::start(&fast(console), |emulator| {
        emulator.choose("Spawn a Car")?;
        emulator.choose("Stinger")?;
        emulator.choose("Earn $1 Every Frame")
    })?;
    game.wait_frames(frames)?;
    let tally = game.tally()?;
    assert!(tally.patched >= tally.frames, "some frames were not patched: {tally:?}");
    // The first frame follows a part of one.
    assert!(tally.paid_once + 1 >= tally.frames, "some frames had not one pass: {tally:?}");
    assert_eq!(game.latest()?.car, STINGER);
    Ok(game)
}

#[test]
fn the_third_car_holds_in_each_generation() -> Result<()> {
    for generation in GENERATIONS {
        pick_and_play(console_of(generation)?, 256)
            .with_context(|| format!("in {generation:?}"))?;
    }
    Ok(())
}

#[test]
fn a_selection_that_is_built_in_needs_only_start() -> Result<()> {
    let elf = build_with(&[&example()], &["--cheat", "Spawn a Car", "--pick", "Car=Stinger"])?;
    let console = RetailRelease::from(Generation::Middle).console_booting(elf)?;
    let mut game = RetailGame::start(&fast(console), |_| Ok(()))?;
    game.wait_frames(30)?;
    assert_eq!(game.latest()?.car, STINGER);
    Ok(())
}

#[test]
fn a_car_from_a_real_list_holds_in_every_frame() -> Result<()> {
    const CHEETAH: u32 = 0x2404_0091;
    let Some(stock) = testbed::shared("corpus/cheat-device/stock.txt") else { return Ok(()) };
    let list = String::from_utf8_lossy(&std::fs::read(stock)?).into_owned();
    // The menu finds the game's list among all the others by this master code.
    let release = RetailRelease {
        boot_file: "SLUS_205.52".into(),
        master_code: Some([0x9012_2214, 0x0C04_1F54]),
        ..Generation::Middle.into()
    };
    let console = release.console_booting(build_text_with(&list, &["--fold"])?)?;
    let mut emulator = fast(Console { pictures: true, ..console }).start()?;
    emulator.wait_for_text("Grand Theft Auto-Vice City")?;
    emulator.search("for car")?;
    emulator.choose("Press Select For Car")?;
    emulator.choose("Cheetah")?;
    emulator.press(Buttons::START)?;
    let mut game = RetailGame::join(emulator)?;
    game.wait_frames(256)?;
    let tally = game.tally()?;
    assert!(tally.patched >= tally.frames, "some frames were not patched: {tally:?}");
    assert_eq!(game.latest()?.car, CHEETAH);
    assert_eq!(game.read(CAR - 4)?, 0x0C09_E528);
    game.screenshot("real-list").map(drop)
}

#[test]
fn the_third_car_holds_under_the_interpreter_with_the_data_cache() -> Result<()> {
    // The interpreter is slow to load a large program.
    let release = RetailRelease { program: SMALL, ..Generation::Middle.into() };
    let console = release.console_booting(build(&[&example()])?)?.with_card();
    let game = pick_and_play(Console { cpu: Cpu::InterpreterWithCache, ..console }, 60)?;
    // What the IOP fetched had been written back from the cache.
    let saved = std::fs::read(game.folder().join("host/mc0/PS2CHEAT-DATA-SYSTEM/choices0.sav"))?;
    let (body, sum) = saved.split_last_chunk().expect("it is not empty");
    assert!(body.starts_with(b"PS2CSAVE") && crc32fast::hash(body) == u32::from_le_bytes(*sum));
    Ok(())
}

#[test]
fn the_third_car_holds_with_the_whole_stock_list_built_in() -> Result<()> {
    let Some(stock) = testbed::shared("corpus/cheat-device/stock.txt") else { return Ok(()) };
    pick_and_play(Console { elf: build(&[&stock, &example()])?, ..console()? }, 256).map(drop)
}

#[test]
fn the_menu_fills_an_ntsc_and_a_pal_screen() -> Result<()> {
    for (region, height) in [(RomRegion::America, 448), (RomRegion::Europe, 512)] {
        let mut emulator = Console { region, pictures: true, ..console()? }.start()?;
        emulator.open_game("Harbour Run")?;
        let picture = emulator.screenshot(&format!("menu-{region:?}"))?;
        assert_eq!((picture.width, picture.height()), (640, height));
        assert!(picture.bright_pixels() > 1000);
    }
    Ok(())
}

#[test]
fn a_patch_for_all_games_is_on_without_being_ticked() -> Result<()> {
    let list = format!(
        "\"Harbour Run /ID TEST_000.01\"\n21:9\n2{CAR:07X} 24040001\nWidescreen\n2{CAR:07X} {STINGER:08X}\n"
    );
    let release = RetailRelease::from(Generation::Middle);
    let built_in =
        release.console_booting(build_text_with(&list, &["--for-all", "widescreen"])?)?;
    let mut game = RetailGame::start(&fast(built_in), |_| Ok(()))?;
    game.wait_frames(30)?;
    assert_eq!(game.latest()?.car, STINGER);

    let plain = release.console_booting(build_text_with(&list, &[])?)?;
    let mut game = RetailGame::start(&fast(Console { pictures: true, ..plain }), |emulator| {
        emulator.option("For all games")?;
        emulator.choose("Widescreen")?;
        emulator.wait_for_text("This game: Widescreen")?;
        emulator.screenshot("for-all-games")?;
        emulator.press(Buttons::CIRCLE)?;
        emulator.press(Buttons::CIRCLE)
    })?;
    game.wait_frames(30)?;
    assert_eq!(game.latest()?.car, STINGER);
    Ok(())
}
