//! Large selections, planned on the console.

use super::meaning::Pc;
use super::{CAR_AND_MONEY, assert_applied, console, tick_all};
use anyhow::Result;
use ps2cheat_engine::plan;
use testbed::emulator::Buttons;
use testbed::rig::{LARGE_BASE, as_list, large_selection};

#[test]
fn ten_thousand_lines_are_all_applied() -> Result<()> {
    let cheats = large_selection(10_000);
    let mut emulator = tick_all(&console(&(as_list(&cheats) + CAR_AND_MONEY))?)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    assert_applied(&mut emulator)?;
    let mut pc = Pc::new();
    pc.run(&mut plan(&cheats)?, 2);
    let expected = pc.read_words(LARGE_BASE, 0x4_0000);
    assert!(expected.iter().filter(|&&word| word != 0).count() > 8000);
    assert!(emulator.read_words(LARGE_BASE, 0x4_0000)? == expected);
    Ok(())
}

#[test]
fn a_selection_that_would_slow_the_game_is_refused_before_launch() -> Result<()> {
    let mut emulator = tick_all(&console("Flood\n40400000 FFFF0020\n00000001 00000000\n")?)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_text("a quarter of each frame")
}
