//! Set once and forgotten: many games under one loader, which the menu carries and starts by itself.

use super::*;
use std::fs;
use testbed::emulator::Buttons;
use testbed::mailbox::loader::{ARGUMENTS, FRONT};
use testbed::product::build_text_with;

/// Where each game's cheat has its lines.
const MARKS: u32 = 0x80_0000;
const STRIDE: u32 = 64;

/// A list for each number of `lines`. Game number N has the serial that ends in N, and stores N.
fn lists(lines: &[u32]) -> String {
    let mut text = String::new();
    for (number, &count) in (1..).zip(lines) {
        text += &format!("\"Game {number:02} /ID TEST_000.{number:02}\"\nMarks\n");
        for index in 0..count {
            text += &format!("2{:07X} {number:08X}\n", MARKS + STRIDE * index);
        }
    }
    text
}

/// A console whose menu has `lists`, and the test loader inside it.
fn carrying_loader(lists: &str, options: &[&str]) -> Result<Console> {
    let folder = tempfile::tempdir()?;
    let loader = folder.path().join("LOADER.ELF");
    fs::write(&loader, test_program("loader")?)?;
    let loader = loader.to_string_lossy();
    let elf = build_text_with(lists, &[&["--loader", &loader], options].concat())?;
    Ok(Console { elf, ..console(CAR_AND_MONEY)?.with_card() })
}

/// Switches on the cheat of the first `count` games, and ends on the last.
fn tick_games(emulator: &mut Emulator, count: u32) -> Result<()> {
    for number in 1..=count {
        if number > 1 {
            emulator.press(Buttons::CIRCLE)?;
            // The games that were played last come first, and the cursor stays on the list's own row.
            emulator.choose(&format!("Game {number:02}"))?;
        }
        emulator.choose("Marks")?;
    }
    Ok(())
}

/// Asserts that the running game has `count` marks of `number`, and none after them.
fn assert_marks(emulator: &mut Emulator, number: u32, count: u32) -> Result<()> {
    wait_frames(emulator, 4)?;
    let words = emulator.read_words(MARKS, STRIDE / 4 * (count + 1))?;
    let marks: Vec<_> = words.into_iter().step_by(STRIDE as usize / 4).collect();
    assert!(marks == [vec![number; count as usize], vec![0]].concat(), "game {number}: {marks:?}");
    Ok(())
}

#[test]
fn forty_games_are_armed_and_each_gets_its_own_cheats_after_a_reset() -> Result<()> {
    let mut emulator = with_loader(carrying_loader(&lists(&[200; 40]), &[])?)?.start()?;
    tick_games(&mut emulator, 40)?;
    emulator.press(Buttons::START)?;
    for (number, count) in [(17, 200), (1, 200), (41, 0), (40, 200), (17, 200)] {
        load_game(&mut emulator, number)?;
        assert_marks(&mut emulator, number, count)?;
        go_to(&mut emulator, request::IN_GAME_RESET, FRONT)?;
        assert_marks(&mut emulator, 0, 0)?;
    }
    Ok(())
}

#[test]
fn one_game_keeps_its_ten_thousand_lines_and_what_is_left_out_is_named() -> Result<()> {
    let lists = lists(&[50, 1000, 10_000]);
    let mut emulator = with_loader(carrying_loader(&lists, &[])?)?.start()?;
    tick_games(&mut emulator, 3)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_text("which will have no cheats: Game 02.")?;
    emulator.press(Buttons::CROSS)?;
    for (number, count) in [(3, 10_000), (2, 0), (1, 50)] {
        load_game(&mut emulator, number)?;
        assert_marks(&mut emulator, number, count)?;
        go_to(&mut emulator, request::IN_GAME_RESET, FRONT)?;
    }
    Ok(())
}

#[test]
fn the_loader_inside_starts_by_itself_with_its_arguments_unless_a_button_is_pressed() -> Result<()>
{
    let options = ["--auto-start", "--arg", "-mode=usb", "--arg", "two words"];
    let console = Console { pictures: true, ..carrying_loader(&lists(&[3]), &options)? };
    let mut emulator = console.start()?;
    emulator.hold(Buttons::SQUARE)?;
    emulator.wait_for_text("Marks")?;
    emulator.press(Buttons::empty())?;
    emulator.choose("Marks")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;

    emulator.write(&[[REQUEST, request::MENU]])?;
    emulator.wait_for_text("Starting LOADER.ELF")?;
    emulator.screenshot("countdown")?;
    emulator.wait_for_word(PROGRAM, FRONT)?;
    let block = emulator.read(ARGUMENTS)?;
    assert_eq!(emulator.read(block)?, 3);
    let first = emulator.read(block + 4)?;
    let text = emulator.read_words(first, 16)?;
    let text: &[u8] = bytemuck::cast_slice(&text);
    assert!(
        text.starts_with(b"host:LOADER.ELF\0-mode=usb\0two words\0"),
        "{}",
        text.escape_ascii()
    );
    load_game(&mut emulator, 1)?;
    assert_marks(&mut emulator, 1, 3)
}
