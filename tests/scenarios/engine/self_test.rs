//! "Test this console".

use super::*;
use testbed::emulator::Buttons;

#[test]
fn one_screen_shows_the_console_the_passes_and_the_switch() -> Result<()> {
    let console = Console { pictures: true, ..console(CAR_AND_MONEY)?.with_card() };
    let mut emulator = console.start()?;
    emulator.open_game("Test")?;
    emulator.option("Test this console")?;
    emulator.wait_for_text("Test the engine")?;
    emulator.hold(Buttons::CROSS)?;
    emulator.wait_for_text("Counting")?;
    emulator.hold(Buttons::empty())?;
    for outcome in ["Press them again", "Went off and on"] {
        emulator.wait_for_menu()?;
        emulator.hold(Buttons::L1 | Buttons::SELECT | Buttons::CIRCLE)?;
        emulator.wait_for_text(outcome)?;
        emulator.press(Buttons::empty())?;
    }
    let text = emulator.text()?;
    for finding in ["0200", "host:, drivers", "Analog", "1: ready, 2: none", "PS2 disc TEST-00001"]
    {
        assert!(text.contains(finding), "no {finding:?} in {text}");
    }
    for row in ["* Passes by timer", "* Passes at vsync", "* In-game switch"] {
        assert!(text.contains(row), "no {row:?} in {text}");
    }
    let frames = emulator.frames()?;
    emulator.wait("the sign to end", |e| Ok(e.frames()? > frames + 30))?;
    assert!(emulator.screenshot("console-test")?.bright_pixels() > 500);
    Ok(())
}
