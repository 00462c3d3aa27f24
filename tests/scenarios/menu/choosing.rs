//! Finding cheats, choosing them, and having them remembered.

use anyhow::Result;
use std::fs;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::product::{build, build_text, build_text_with};
use testbed::{root, shared};

const GRAVITY: u32 = 0x27_6120;
const THIRD_SLOT: u32 = 0x27_7010;
const TYPED: u32 = 0x27_7777;

fn play_and_check(emulator: &mut Emulator) -> Result<()> {
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(GRAVITY, 2.5_f32.to_bits())?;
    emulator.wait_for_word(THIRD_SLOT, 0x6310)?;
    emulator.wait_for_word(TYPED & !3, 0x1100_0000)
}

#[test]
fn values_and_a_typed_code_reach_the_game_and_outlast_a_rebuild() -> Result<()> {
    let list = fs::read_to_string(root().join("examples/showcase.txt"))?;
    let mut console = Console::new(build_text(&list)?, TestDisc::booting("game")?);
    let mut emulator = console.clone().with_card().start()?;
    emulator.wait_for_text("In the drive")?;
    emulator.search("g")?;
    emulator.pick_number("Slot Holds Item", 3)?;
    emulator.press(Buttons::CROSS)?;
    emulator.choose("Crème Brûlée")?;
    emulator.pick_number("Set Gravity", 2.5)?;
    emulator.option("Type in a code")?;
    for text in [&format!("{TYPED:08X}00000011"), "b"] {
        emulator.type_text(text)?;
        emulator.press(Buttons::START)?;
    }
    play_and_check(&mut emulator)?;

    for file in fs::read_dir(emulator.folder().join("host/mc0/PS2CHEAT-DATA-SYSTEM"))? {
        let file = file?;
        let path = format!("mc0:/PS2CHEAT-DATA-SYSTEM/{}", file.file_name().display());
        console = console.with_file(&path, fs::read(file.path())?);
    }
    drop(emulator);
    let changed = list.replace("Set Gravity", "Low Gravity").replace("00=Nothing\n", "");
    play_and_check(&mut Console { elf: build_text(&changed)?, ..console }.start()?)
}

#[test]
fn a_stock_list_and_a_widescreen_patch_show_as_the_discs_game() -> Result<()> {
    let lists =
        ["stock.txt", "WIDESCREEN.zip"].map(|name| shared(&format!("corpus/cheat-device/{name}")));
    let [Some(stock), Some(widescreen)] = lists else { return Ok(()) };
    let elf = build(&[&stock, &widescreen])?;
    let disc = TestDisc::imitating("SLUS_202.30", &[[0x12_398C, 0x0C04_0BF6]])?;
    let mut emulator = Console { pictures: true, ..Console::new(elf, disc) }.start()?;
    emulator.wait_for_text("In the drive")?;
    emulator.choose("Widescreen")?;
    emulator.search("inf")?;
    emulator.press(Buttons::CROSS)?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.wait_for_text("In the drive  ·  2 on")?;
    emulator.screenshot("two-lists").map(drop)
}

#[test]
fn values_picked_from_a_folded_list_reach_the_game() -> Result<()> {
    const CARGO: u32 = 0x27_7000;
    const ROWING: u32 = 0x27_7400;
    let elf = build_text_with(include_str!("../../../examples/flat.txt"), &["--fold"])?;
    let console = Console { pictures: true, ..Console::new(elf, TestDisc::booting("game")?) };
    let mut emulator = console.start()?;
    emulator.wait_for_text("In the drive")?;
    for row in ["Cargo", "All", "Have Flare"] {
        emulator.choose(row)?;
    }
    emulator.wait_for_text("3 of 4 on")?;
    emulator.screenshot("several")?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.search("bo row")?;
    for button in [Buttons::CROSS, Buttons::CROSS, Buttons::CIRCLE, Buttons::START] {
        emulator.press(button)?;
    }
    emulator.wait_for_game()?;
    for (address, word) in
        [(CARGO, 0x6301), (CARGO + 16, 0x6303), (CARGO + 24, 0x6304), (ROWING + 32, 0x63)]
    {
        emulator.wait_for_word(address, word)?;
    }
    emulator.wait_for_word(CARGO + 8, 0)?;
    emulator.wait_for_word(ROWING, 0)
}
