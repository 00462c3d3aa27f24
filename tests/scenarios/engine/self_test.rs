//! "Test this console".

use super::*;
use testbed::emulator::{Buttons, OPENING};

const SWITCH: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::CIRCLE);

/// Starts the test, which then counts.
fn start_test(console: Console) -> Result<Emulator> {
    let mut emulator = Console { pictures: true, ..console.with_card() }.start()?;
    emulator.open_game("Test")?;
    emulator.option("Test this console")?;
    emulator.wait_for_text("Test the engine")?;
    emulator.hold(Buttons::CROSS)?;
    emulator.wait_for_text("Press nothing yet")?;
    emulator.hold(Buttons::empty())?;
    Ok(emulator)
}

/// Takes it as far as the in-game menu.
fn try_switch(emulator: &mut Emulator) -> Result<()> {
    emulator.wait_for_text("Now try the switch")?;
    for outcome in ["Press them again", "Went off and on"] {
        emulator.wait_for_menu()?;
        emulator.hold(SWITCH)?;
        emulator.wait_for_text(outcome)?;
        emulator.press(Buttons::empty())?;
    }
    emulator.wait_for_text("Now open the menu")
}

#[test]
fn one_screen_shows_the_console_the_passes_the_switch_and_the_in_game_menu() -> Result<()> {
    let mut emulator = start_test(console(CAR_AND_MONEY)?)?;
    // A press that comes too soon spoils no count.
    for outcome in ["The test's cheat is off", "Press nothing yet"] {
        emulator.hold(SWITCH)?;
        emulator.wait_for_text(outcome)?;
        emulator.hold(Buttons::empty())?;
        let frames = emulator.frames()?;
        emulator.wait("the release", |e| Ok(e.frames()? > frames + 10))?;
    }
    try_switch(&mut emulator)?;
    emulator.open_panel()?;
    assert!(emulator.panel()?.contains("It works"));
    emulator.screenshot("console-test-open")?;
    emulator.close_panel()?;
    emulator.wait_for_text("Opened and closed")?;
    let text = emulator.text()?;
    for finding in ["0200", "host:, drivers", "Analog", "1: ready, 2: none", "PS2 disc TEST-00001"]
    {
        assert!(text.contains(finding), "no {finding:?} in {text}");
    }
    let rows = ["Passes while polling", "Passes at vsync", "A game's alarms", "In-game switch"];
    for row in rows {
        assert!(text.contains(&format!("* {row}")), "{row:?} is not ticked in {text}");
    }
    assert!(emulator.screenshot("console-test")?.bright_pixels() > 500);
    Ok(())
}

#[test]
fn a_refusal_is_shown_with_its_reason_and_the_registers() -> Result<()> {
    let settings = "[EmuCore/GS]\nHWDownloadMode = 4\n".into();
    let mut emulator = start_test(Console { opengl: true, settings, ..console(CAR_AND_MONEY)? })?;
    try_switch(&mut emulator)?;
    emulator.screenshot("console-test-asking")?;
    assert!(emulator.visit(OPENING)?.is_some());
    emulator.wait_for_text("Video memory read as zeros")?;
    // The DMA controller is on, and the GS names itself.
    let text = emulator.text()?;
    assert!(text.contains("D2 DCTRL CSR") && text.contains(" 00000001 551B"), "{text}");
    let frames = emulator.frames()?;
    emulator.wait("the sign to end", |e| Ok(e.frames()? > frames + 40))?;
    assert!(emulator.screenshot("console-test-refused")?.bright_pixels() > 500);
    Ok(())
}
