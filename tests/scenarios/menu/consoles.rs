//! The launchers, models, pads, drives and cards that differ from the plain ones.

use anyhow::Result;
use std::fs;
use testbed::disc::{BOOT_FILE, TestDisc};
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::mailbox::loader::FRONT;
use testbed::mailbox::{CAR_SEEN, PROGRAM, REQUEST, request};
use testbed::product::{build, example, ps2cheat};
use testbed::programs::test_program;
use testbed::rom::ConsoleModel;
use testbed::{output, root};

const STINGER: u32 = 0x2404_0084;

/// The example, on a console whose ROM is told of each of `traits`.
fn console(traits: &[&str]) -> Result<Console> {
    let mut console = Console::new(build(&[&example()])?, TestDisc::booting("game")?).with_card();
    for name in traits {
        console = console.with_file(&format!("host:{name}"), "");
    }
    Ok(console)
}

fn showcase_blob() -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let blob = folder.path().join("cheats.blob");
    output(
        ps2cheat()?.arg("compile").arg(root().join("examples/showcase.txt")).arg("-o").arg(&blob),
    )?;
    Ok(fs::read(blob)?)
}

fn pick(emulator: &mut Emulator) -> Result<()> {
    emulator.open_game("Harbour Run")?;
    emulator.choose("Spawn a Car")?;
    emulator.choose("Stinger")
}

fn play(emulator: &mut Emulator) -> Result<()> {
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    emulator.wait_for_word(CAR_SEEN, STINGER)
}

/// `elf` behind a launcher that, as ps2link does, gives the kernel no arguments and passes `path` in `$a0`.
fn started_in_a_thread(elf: &[u8], path: &str) -> Vec<u8> {
    const STUB: u32 = 0x01F0_0000;
    const HEADERS: u32 = 52 + 2 * 32;
    let word = |at: usize| u32::from_le_bytes(elf[at..at + 4].try_into().unwrap());
    let entry = word(24);
    let mut segment: Vec<_> = (0..8).map(|field| word(word(28) as usize + 4 * field)).collect();
    #[rustfmt::skip]
    let code = [
        // ExecPS2(STUB + 0x18, 0, 0, 0).
        0x3C04_01F0, 0x3484_0018, 0x0000_3025, 0x0000_3825, 0x2403_0007, 0x0000_000C,
        // Jump to the program with STUB + 0x24 in $a0.
        0x3C04_01F0, 0x0800_0000 | entry >> 2, 0x3484_0024,
        // A thread's number, a count, and a pointer to the path.
        1, 1, STUB + 0x30,
    ];
    let mut stub: Vec<_> =
        code.into_iter().flat_map(u32::to_le_bytes).chain(path.bytes()).collect();
    stub.resize(0x100, 0);
    segment[1] += HEADERS + 0x100;
    let header = [0x464C_457F, 0x1_0101, 0, 0, 0x8_0002, 1, STUB, 52, 0, 0, 0x20_0034, 2, 0];
    let headers = [&header[..], &segment, &[1, HEADERS, STUB, STUB, 0x100, 0x100, 7, 4]].concat();
    headers.into_iter().flat_map(u32::to_le_bytes).chain(stub).chain(elf.to_vec()).collect()
}

/// Starts the example as if from `path`.
fn started_from(path: &str, traits: &[&str]) -> Result<Console> {
    let console = console(traits)?;
    Ok(Console { elf: started_in_a_thread(&console.elf, path), ..console })
}

#[test]
fn choices_are_remembered_on_a_folder_card() -> Result<()> {
    let mut emulator = console(&["mc0.folder"])?.start()?;
    pick(&mut emulator)?;
    play(&mut emulator)?;
    emulator.write(&[[REQUEST, request::MENU]])?;
    emulator.open_game("Harbour Run")?;
    emulator.wait_for_text("* Spawn a Car")?;
    play(&mut emulator)
}

#[test]
fn a_card_with_no_room_for_the_icon_is_left_without_a_folder() -> Result<()> {
    let mut emulator = console(&["mc0.cramped"])?.start()?;
    pick(&mut emulator)?;
    emulator.option("Save now")?;
    emulator.wait_for_text("the memory card is full")?;
    let on_card: Vec<_> = fs::read_dir(emulator.folder().join("host/mc0"))?.flatten().collect();
    assert_eq!(on_card.len(), 1, "{on_card:?}");
    Ok(())
}

/// The ROM reports a fault if the card is touched a second time.
#[test]
fn an_unformatted_card_is_left_alone() -> Result<()> {
    let mut emulator = console(&["mc0.unformatted"])?.with_file("mass:/FILE", "").start()?;
    pick(&mut emulator)?;
    emulator.option("Save now")?;
    emulator.wait_for_text("the memory card is not formatted")?;
    emulator.press(Buttons::CIRCLE)?;
    play(&mut emulator)
}

#[test]
fn a_loader_is_found_on_host_after_a_place_that_has_none() -> Result<()> {
    let mut emulator = console(&[])?.with_file("host:OPL.ELF", test_program("loader")?).start()?;
    emulator.press(Buttons::SELECT)?;
    emulator.wait_for_text("host:OPL.ELF")
}

#[test]
fn the_picture_is_up_while_the_launchers_iop_stalls_and_resets_slowly() -> Result<()> {
    let mut emulator = console(&["launcher.stalled", "reset.slow"])?.start()?;
    emulator.wait_for_text("Opening the cheats")?;
    assert_eq!(emulator.frames()?, 1);
    pick(&mut emulator)?;
    play(&mut emulator)
}

#[test]
fn what_is_on_usb_outlasts_the_reset_that_an_ended_pad_driver_needs() -> Result<()> {
    let console = started_from("mass:/APPS/CHEATS.ELF", &["launcher.ended"])?
        .with_file("mass:/APPS/cheats.blob", showcase_blob()?)
        .with_file("mass:/OPL/OPNPS2LD.ELF", test_program("loader")?);
    let mut emulator = console.start()?;
    emulator.wait_for_text("Harbour Run Showcase")?;
    emulator.choose("Spawn a Car")?;
    emulator.choose("Stinger")?;
    emulator.option("Start with")?;
    emulator.move_to("mass:/OPL/OPNPS2LD.ELF")?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_word(PROGRAM, FRONT)
}

#[test]
fn a_usb_driver_with_no_drive_is_not_kept() -> Result<()> {
    let console = started_from("mc0:/APPS/CHEATS.ELF", &["launcher.usb"])?
        .with_file("mc0:/APPS/cheats.blob", showcase_blob()?);
    let mut emulator = console.start()?;
    emulator.wait_for_text("Harbour Run Showcase")?;
    // A drive that is plugged in now finds no driver.
    fs::create_dir(emulator.folder().join("host/mass"))?;
    fs::write(emulator.folder().join("host/mass/OPNPS2LD.ELF"), test_program("loader")?)?;
    emulator.option("Start with")?;
    emulator.wait_for_text("The disc")?;
    assert!(!emulator.text()?.contains("mass:/OPNPS2LD.ELF"));
    Ok(())
}

#[test]
fn a_pad_that_starts_digital_gets_its_stick_buttons_under_either_driver() -> Result<()> {
    for traits in [&["pad.dualshock"][..], &["pad.dualshock", "launcher.usb"]] {
        let mut emulator = console(traits)?.start()?;
        emulator.wait_for_menu()?;
        // This returns only once the menu has seen the button.
        emulator.press(Buttons::L3)?;
        pick(&mut emulator)?;
        play(&mut emulator)?;
    }
    Ok(())
}

#[test]
fn a_digital_pad_works_the_menu() -> Result<()> {
    let mut emulator = console(&["pad.digital"])?.start()?;
    pick(&mut emulator)?;
    play(&mut emulator)
}

#[test]
fn a_disc_that_is_still_settling_is_waited_for() -> Result<()> {
    let mut emulator = console(&["drive.settling"])?.start()?;
    emulator.wait_for_menu()?;
    assert!(emulator.text()?.contains("In the drive"));
    pick(&mut emulator)?;
    play(&mut emulator)
}

#[test]
fn a_late_slim_is_set_up_for_the_discs_game() -> Result<()> {
    let mut emulator = Console { model: ConsoleModel::LateSlim, ..console(&[])? }.start()?;
    pick(&mut emulator)?;
    play(&mut emulator)?;
    assert!(emulator.log()?.contains(&format!("XPARAM has set up for {BOOT_FILE}.")));
    Ok(())
}
