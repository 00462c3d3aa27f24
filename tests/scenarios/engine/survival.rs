//! Staying alive, and staying out of other programs, whatever the game does.

use super::*;
use ps2cheat_abi::map::{CORE, HOOKS};
use ps2cheat_abi::resident::Mode;
use testbed::emulator::Buttons;
use testbed::mailbox::request::*;

pub fn play(cheats: &str, mode: Mode) -> Result<Emulator> {
    let mut emulator = tick_all(&console(cheats)?)?;
    emulator.set_mode(mode)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    assert_applied(&mut emulator)?;
    Ok(emulator)
}

pub fn with_master_code() -> String {
    master_code(HOOK) + CAR_AND_MONEY
}

fn visit_the_other_program(emulator: &mut Emulator) -> Result<()> {
    for request in [EXEC, LOAD_EXEC] {
        go_to(emulator, request, OTHER)?;
        assert_dormant(emulator)?;
        go_to(emulator, request, GAME)?;
        assert_applied(emulator)?;
    }
    Ok(())
}

#[test]
fn cheats_sleep_in_a_second_program_and_resume_with_the_game() -> Result<()> {
    visit_the_other_program(&mut play(CAR_AND_MONEY, Mode::Automatic)?)
}

#[test]
fn so_they_do_though_the_games_master_code_stays_in_memory() -> Result<()> {
    visit_the_other_program(&mut play(&with_master_code(), Mode::Automatic)?)
}

#[test]
fn cheats_outlast_an_iop_reset_and_the_games_own_handlers() -> Result<()> {
    let mut emulator = play(CAR_AND_MONEY, Mode::Automatic)?;
    for request in [RESET_IOP, ADD_HANDLERS] {
        ask(&mut emulator, request)?;
        assert_applied(&mut emulator)?;
    }
    assert!(emulator.read(STARTS_HANDLED)? >= 20 && emulator.read(ENDS_HANDLED)? >= 20);
    Ok(())
}

#[test]
fn vsync_mode_leaves_the_games_code_and_the_timer_alone() -> Result<()> {
    let mut emulator = play(&with_master_code(), Mode::Vsync)?;
    assert_eq!(emulator.read(HOOK[0])?, HOOK[1]);
    ask(&mut emulator, MASK)?;
    assert_dormant(&mut emulator)
}

#[test]
fn hook_mode_leaves_the_interrupts_alone() -> Result<()> {
    let mut emulator = play(&with_master_code(), Mode::Hook)?;
    assert_eq!(emulator.read(MASK_SEEN)? & super::unseen::VBLANKS, 0);
    assert_ne!(emulator.read(HOOK[0])?, HOOK[1]);
    let table = emulator.read(0x2F0)? << 16 | emulator.read(0x2F8)? & 0xFFFF;
    let entries = emulator.read_words(table, 0x140)?;
    assert!(!entries.iter().any(|entry| (CORE..HOOKS).contains(entry)), "an entry is tapped");
    visit_the_other_program(&mut emulator)
}

#[test]
fn the_menu_can_be_started_again_with_another_selection() -> Result<()> {
    let mut emulator = console(CAR_AND_MONEY)?.start()?;
    emulator.open_game("Test")?;
    emulator.choose("Car")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(CAR_SEEN, STINGER)?;

    emulator.write(&[[REQUEST, MENU]])?;
    emulator.open_game("Test")?;
    // With no memory card, the first choice is not remembered.
    emulator.choose("Money")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    wait_frames(&mut emulator, 30)?;
    assert!(emulator.read(STREAK)? >= 28);
    assert_eq!(emulator.read(CAR_SEEN)?, OWN_CAR);
    Ok(())
}
