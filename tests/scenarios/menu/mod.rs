//! The menu's main paths. The rest of its logic is tested on the PC, in `console/menu/tests`.

use anyhow::Result;
use ps2cheat_abi::resident::Mode;
use testbed::cross::test_program;
use testbed::disc::Disc;
use testbed::emulator::{Buttons, Console};
use testbed::product::{build, example};

#[test]
fn smoke() -> Result<()> {
    let mut console =
        Console { pictures: true, ..Console::new(build(&[&example()])?, Disc::booting("game")?) };
    console.files = vec![
        ("host/mc0/X/LOADER.ELF".into(), test_program("game")?),
        ("host/mass/A".into(), vec![]),
    ];
    let mut e = console.start()?;
    e.open_game("Harbour Run")?;
    e.set_mode(Mode::Vsync)?;
    e.assign_switch("Start Rich", Buttons::L1 | Buttons::R1)?;
    e.switch_all()?;
    e.screenshot("smoke")?;
    e.start_loader("mc0:/X/LOADER.ELF")?;
    e.wait_for_text("Before you play")?;
    e.press(Buttons::CROSS)?;
    e.wait_for_game()?;
    assert!(e.folder().join("host/mc0/PS2CHEAT/choices0.sav").exists());
    Ok(())
}
