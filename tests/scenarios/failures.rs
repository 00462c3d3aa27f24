//! Whatever is wrong, the screen says so.

use anyhow::Result;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::product::{build, example};

fn console() -> Result<Console> {
    Ok(Console {
        pictures: true,
        ..Console::new(build(&[&example()])?, TestDisc::booting("game")?)
    })
}

fn shows(emulator: &mut Emulator, text: &str, screenshot: &str) -> Result<()> {
    emulator.wait_for_text(text)?;
    assert!(emulator.screenshot(screenshot)?.bright_pixels() > 500, "the text is not visible");
    Ok(())
}

fn start_is_refused(disc: Option<TestDisc>, text: &str, screenshot: &str) -> Result<()> {
    let mut emulator = Console { disc, ..console()? }.start()?;
    emulator.press(Buttons::START)?;
    shows(&mut emulator, text, screenshot)?;
    emulator.press(Buttons::CIRCLE)?;
    emulator.wait_for_text("Games")
}

#[test]
fn no_disc() -> Result<()> {
    start_is_refused(None, "There is no disc", "no-disc")
}

#[test]
fn a_ps1_disc() -> Result<()> {
    start_is_refused(Some(TestDisc::ps1()), "This is a PS1 disc", "ps1-disc")
}

#[test]
fn a_missing_pad() -> Result<()> {
    let mut emulator = Console { without_pad: true, ..console()? }.start()?;
    shows(&mut emulator, "Connect a controller", "no-pad")
}

/// A console whose ELF has one byte flipped, in the blob's section with that `number`.
fn damaged(number: usize) -> Result<Emulator> {
    const BLOB_HEADER: usize = 12;
    const SECTION_HEADER: usize = 8;
    let mut console = console()?;
    let start = console.elf.windows(8).rposition(|bytes| bytes == b"PS2CHEAT").expect("a blob");
    let mut section = start + BLOB_HEADER;
    for _ in 0..number {
        let length = u32::from_le_bytes(console.elf[section..][..4].try_into()?);
        section += SECTION_HEADER + length as usize;
    }
    console.elf[section + SECTION_HEADER + 4] ^= 0x40;
    console.start()
}

#[test]
fn a_damaged_index() -> Result<()> {
    shows(&mut damaged(0)?, "database is damaged", "damaged-index")
}

#[test]
fn a_damaged_game() -> Result<()> {
    let mut emulator = damaged(2)?;
    emulator.choose("Harbour Run")?;
    shows(&mut emulator, "database is damaged", "damaged-game")
}
