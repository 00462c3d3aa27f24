//! Switching cheats off and on during play.

use super::*;
use testbed::emulator::Buttons;
use testbed::mailbox::request::*;

const MASTER: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::CIRCLE);
/// Each pad library, with the offset of the buttons in its reports.
const LIBRARIES: [(u32, u32); 4] =
    [(OLD_LIBPAD, 10), (LIBPAD, 2), (LIBPAD2_DBCMAN2, 28), (LIBPAD2_DBCMAN3, 28)];

/// Holds `buttons` until the game's pad report has shown them for some frames, and lets go.
fn tap(emulator: &mut Emulator, offset: u32, buttons: Buttons) -> Result<()> {
    for state in [Buttons::empty(), buttons, Buttons::empty()] {
        emulator.hold(state)?;
        emulator.wait("the game to see the buttons", |e| {
            Ok(!(e.read((PAD_AREA + offset) & !3)? >> (8 * (offset & 3))) as u16 == state.bits())
        })?;
        wait_frames(emulator, 3)?;
    }
    Ok(())
}

fn play(mut emulator: Emulator) -> Result<Emulator> {
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    Ok(emulator)
}

#[test]
fn one_combination_of_a_digital_pad_switches_everything_through_each_pad_library() -> Result<()> {
    let console = console(CAR_AND_MONEY)?.with_file("host:pad.digital", "");
    let mut emulator = play(tick_all(&console)?)?;
    for (library, offset) in LIBRARIES {
        ask(&mut emulator, library)?;
        wait_frames(&mut emulator, 12)?;
        tap(&mut emulator, offset, Buttons::L1 | Buttons::SELECT)?;
        assert_applied(&mut emulator)?;
        tap(&mut emulator, offset, MASTER)?;
        assert_dormant(&mut emulator)?;
        tap(&mut emulator, offset, MASTER)?;
        assert_applied(&mut emulator)?;
    }
    Ok(())
}

#[test]
fn eight_cheats_each_have_a_combination() -> Result<()> {
    use Buttons as B;
    const COUNTERS: u32 = 0x27_A000;
    let keys = [B::UP, B::DOWN, B::LEFT, B::RIGHT, B::CROSS, B::CIRCLE, B::SQUARE, B::TRIANGLE];
    let counter = |n: u32| format!("Count {n}\n30200001 {:08X}\n", COUNTERS + 4 * n);
    let mut emulator = tick_all(&console(&(0..8).map(counter).collect::<String>())?)?;
    for (n, key) in keys.into_iter().enumerate() {
        emulator.assign_switch(&format!("Count {n}"), B::L2 | B::R2 | key)?;
    }
    let mut emulator = play(emulator)?;
    ask(&mut emulator, LIBPAD)?;
    wait_frames(&mut emulator, 12)?;
    let mut running = [true; 8];
    for n in (0..8).chain([5, 0]) {
        tap(&mut emulator, 2, B::L2 | B::R2 | keys[n])?;
        running[n] ^= true;
        let before = emulator.read_words(COUNTERS, 8)?;
        wait_frames(&mut emulator, 2)?;
        let after = emulator.read_words(COUNTERS, 8)?;
        assert_eq!(std::array::from_fn(|index| after[index] != before[index]), running);
    }
    Ok(())
}

#[test]
fn switching_off_restores_code_but_not_routines_or_health() -> Result<()> {
    const ROUTINE: u32 = 0x100_0000;
    const HEALTH: u32 = 0x27_B000;
    // The master code's call is real code of the game. The cheat sends it to a routine.
    let call = HOOK[0] & 0x01FF_FFFF;
    let cheats = format!(
        "Routine\n21000000 03E00008\n21000004 2402002A\n2{call:07X} 0C400000\n\
         Health\n2027B000 00000064\n"
    );
    let mut emulator = play(tick_all(&console(&cheats)?)?)?;
    ask(&mut emulator, LIBPAD)?;
    for wounded in [90, 70] {
        emulator.write(&[[HEALTH, wounded]])?;
        emulator.wait_for_word(HEALTH, 100)?;
    }
    wait_frames(&mut emulator, 12)?;
    for expected_call in [HOOK[1], 0x0C40_0000] {
        tap(&mut emulator, 2, MASTER)?;
        assert_eq!(emulator.read(call)?, expected_call);
        assert_eq!(emulator.read_words(ROUTINE, 2)?, [0x03E0_0008, 0x2402_002A]);
        assert_eq!(emulator.read(HEALTH)?, 100);
    }
    Ok(())
}

#[test]
fn the_picture_shows_a_switch_and_then_is_as_before() -> Result<()> {
    let console = Console { pictures: true, ..console("Unseen\n2027B000 00000064\n")? };
    let mut emulator = play(tick_all(&console)?)?;
    ask(&mut emulator, LIBPAD)?;
    wait_frames(&mut emulator, 12)?;
    let usual = emulator.screenshot("switch-before")?.pixels;
    emulator.wait("the sign", |e| {
        tap(e, 2, MASTER)?;
        Ok(e.screenshot("switch-sign")?.pixels != usual)
    })?;
    wait_frames(&mut emulator, 40)?;
    assert!(emulator.screenshot("switch-after")?.pixels == usual);
    Ok(())
}
