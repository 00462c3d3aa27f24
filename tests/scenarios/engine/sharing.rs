//! Memory that the kernel, launchers and loaders use too.

use super::*;
use ps2cheat_abi::map::{LOW_MEMORY, PAGE, PLAN, STUBS_COPY};
use testbed::emulator::Buttons;
use testbed::mailbox::loader::{FRONT, HOLE_USED, MENU, SELECT_VIDEO, USE_HOLE, USE_PAGE};
use testbed::rom::ConsoleModel;

fn in_loader(cheats: &str) -> Result<Emulator> {
    let mut emulator = tick_all(&with_loader(console(cheats)?)?)?;
    emulator.start_loader("host:LOADER.ELF")?;
    emulator.wait_for_word(PROGRAM, FRONT)?;
    Ok(emulator)
}

#[test]
fn the_engine_and_the_menu_outlast_a_launcher_that_writes_over_the_stubs() -> Result<()> {
    let mut emulator = in_loader(&(master_code(HOOK) + CAR_AND_MONEY))?;
    ask(&mut emulator, USE_PAGE)?;
    emulator.write(&[[REQUEST, MENU]])?;
    emulator.open_game("Test")?;
    emulator.switch_all()?;
    emulator.start_loader("host:LOADER.ELF")?;
    emulator.wait_for_word(PROGRAM, FRONT)?;
    ask(&mut emulator, USE_PAGE)?;
    load_game(&mut emulator, 1)?;
    assert_applied(&mut emulator)
}

#[test]
fn a_video_mode_selector_that_lives_there_is_left_alone() -> Result<()> {
    let mut emulator = in_loader(CAR_AND_MONEY)?;
    ask(&mut emulator, SELECT_VIDEO)?;
    let selector = emulator.read_words(PAGE, 0x400)?;
    load_game(&mut emulator, 1)?;
    assert_dormant(&mut emulator)?;
    go_to(&mut emulator, request::IN_GAME_RESET, FRONT)?;
    emulator.write(&[[REQUEST, MENU]])?;
    emulator.open_game("Test")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_text("video mode selector")?;
    assert!(emulator.read_words(PAGE, 0x400)? == selector);
    Ok(())
}

#[test]
fn a_loader_that_fills_the_hole_after_its_start_gets_a_game_without_cheats() -> Result<()> {
    // Over part of the plan, and over the plan and the engine's code.
    for end in [PLAN + 0x10, STUBS_COPY] {
        let mut emulator = in_loader(&(master_code(HOOK) + CAR_AND_MONEY))?;
        emulator.write(&[[HOLE_USED, end]])?;
        ask(&mut emulator, USE_HOLE)?;
        let modules = emulator.read_words(PLAN, (end - PLAN) / 4)?;
        load_game(&mut emulator, 1)?;
        assert_dormant(&mut emulator)?;
        assert!(emulator.read_words(PLAN, (end - PLAN) / 4)? == modules);
    }
    Ok(())
}

#[test]
fn so_does_a_launcher_on_the_games_own_disc() -> Result<()> {
    let mut console = console(CAR_AND_MONEY)?;
    let launcher = test_program("launcher")?;
    console.disc = console.disc.map(|disc| disc.with(testbed::disc::BOOT_FILE, launcher));
    let mut emulator = tick_all(&console)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_word(PROGRAM, launcher::NAME)?;
    let modules: Vec<_> = (PLAN..PLAN + 0x400).step_by(4).map(|at| [at, 0x5852_492E]).collect();
    emulator.write(&modules)?;
    go_to(&mut emulator, request::LOAD_EXEC, OTHER)?;
    assert_dormant(&mut emulator)
}

#[test]
fn the_first_rom_keeps_its_loader() -> Result<()> {
    let mut emulator =
        tick_all(&Console { model: ConsoleModel::First, ..console(CAR_AND_MONEY)? })?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    assert_applied(&mut emulator)?;
    go_to(&mut emulator, request::LOAD_EXEC, OTHER)?;
    go_to(&mut emulator, request::LOAD_EXEC, GAME)?;
    assert_applied(&mut emulator)
}

#[test]
fn a_disc_finds_low_memory_blank() -> Result<()> {
    let mut emulator = tick_all(&console(CAR_AND_MONEY)?)?;
    emulator.write(&[[LOW_MEMORY.start + 4, 1], [LOW_MEMORY.end - 4, 1]])?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    let words = emulator.read_words(LOW_MEMORY.start, LOW_MEMORY.len() as u32 / 4)?;
    assert!(words.iter().all(|&word| word == 0));
    Ok(())
}
