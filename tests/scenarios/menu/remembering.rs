//! Saved choices under PCSX2's recompiler, which users have.

use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::mailbox::{CAR_SEEN, REQUEST, request};
use testbed::product::{build, example};

const STINGER: u32 = 0x2404_0084;

fn console(lists: &[&Path]) -> Result<Console> {
    Ok(Console::new(build(lists)?, TestDisc::booting("game")?).with_card())
}

fn save_file(emulator: &Emulator, number: u32) -> PathBuf {
    emulator.folder().join(format!("host/mc0/PS2CHEAT-DATA-SYSTEM/choices{number}.sav"))
}

fn play(emulator: &mut Emulator) -> Result<()> {
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(CAR_SEEN, STINGER)
}

fn pick_and_play(emulator: &mut Emulator) -> Result<()> {
    emulator.open_game("Harbour Run")?;
    emulator.choose("Spawn a Car")?;
    emulator.choose("Stinger")?;
    play(emulator)
}

fn restart_menu(emulator: &mut Emulator) -> Result<()> {
    emulator.write(&[[REQUEST, request::MENU]])?;
    emulator.wait_for_menu()
}

/// `save`, which has one game, with a second whose title gives the file's length this remainder, and
/// with a generation that gives its CRC this top bit.
fn reshaped(save: &[u8], remainder: usize, top_bit: u32) -> Vec<u8> {
    let (first_game, options) = save[24..save.len() - 4].split_last_chunk::<28>().unwrap();
    let title = "x".repeat(4 + (4 + remainder - first_game.len() % 4) % 4);
    let second_game = [&(title.len() as u32).to_le_bytes(), title.as_bytes(), &[0; 48]].concat();
    let with_generation = |generation: u32| {
        let words = [generation, 0, 2].map(u32::to_le_bytes);
        [&save[..12], words.as_flattened(), first_game, &second_game, options].concat()
    };
    let mut bodies = (1..).map(with_generation);
    let mut bytes = bodies.find(|body| crc32fast::hash(body) >> 31 == top_bit).unwrap();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    assert_eq!(bytes.len() % 4, remainder);
    bytes
}

#[test]
fn saves_of_every_length_and_either_top_bit_are_recalled() -> Result<()> {
    let mut emulator = console(&[&example()])?.start()?;
    pick_and_play(&mut emulator)?;
    let save = fs::read(save_file(&emulator, 0))?;
    for remainder in 0..4 {
        for top_bit in [0, 1] {
            fs::write(save_file(&emulator, 0), reshaped(&save, remainder, top_bit))?;
            fs::write(save_file(&emulator, 1), "")?;
            restart_menu(&mut emulator)?;
            emulator.open_game("Harbour Run")?;
            let text = emulator.text()?;
            assert!(text.contains("* Spawn a Car"), "{remainder}, {top_bit}:\n{text}");
            play(&mut emulator)?;
        }
    }
    Ok(())
}

#[test]
fn a_damaged_save_is_reported_and_kept() -> Result<()> {
    let damaged = b"PS2CSAVE\x01\0\0\0\x07\0\0\0and then the power failed";
    let console =
        console(&[&example()])?.with_file("mc0:/PS2CHEAT-DATA-SYSTEM/choices0.sav", damaged);
    let mut emulator = Console { pictures: true, ..console }.start()?;
    emulator.wait_for_text("choices0.sav is damaged")?;
    emulator.screenshot("damaged-save")?;
    emulator.press(Buttons::CROSS)?;
    pick_and_play(&mut emulator)?;
    assert_eq!(fs::read(save_file(&emulator, 0))?, damaged);
    assert!(save_file(&emulator, 1).exists());
    Ok(())
}

#[test]
fn a_value_picked_among_the_stock_list_is_recalled_after_a_power_cycle() -> Result<()> {
    let Some(stock) = testbed::shared("corpus/cheat-device/stock.txt") else { return Ok(()) };
    let console = console(&[&stock, &example()])?;
    let mut emulator = console.start()?;
    pick_and_play(&mut emulator)?;
    let save = fs::read(save_file(&emulator, 0))?;
    drop(emulator);

    let console = console.with_file("mc0:/PS2CHEAT-DATA-SYSTEM/choices0.sav", save);
    let mut emulator = Console { pictures: true, ..console }.start()?;
    emulator.open_game("Harbour Run")?;
    emulator.wait_for_text("Stinger")?;
    emulator.screenshot("recalled")?;
    play(&mut emulator)
}
