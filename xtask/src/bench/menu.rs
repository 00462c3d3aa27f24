//! What the menu costs in PCSX2, by its own count, on the ELF that users get.

use anyhow::{Context, Result};
use ps2cheat_abi::CYCLES_PER_SECOND;
use ps2cheat_blob::{Blob, Release};
use ps2cheat_engine::Hook;
use ps2cheat_list::{Cheat, CheatList, Values};
use std::fs;
use std::path::Path;
use std::process::Command;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::product::{example, optimised_ps2cheat};
use testbed::{output, shared};

pub fn run() -> Result<()> {
    measure("the example", &example(), &[])?;
    for (name, path) in [("stock.txt", "corpus/cheat-device/stock.txt"), ("the corpus", "corpus")] {
        let Some(input) = shared(path) else { continue };
        measure(name, &input, &[])?;
        measure(&format!("{name}, folded"), &input, &["--fold"])?;
    }
    Ok(())
}

fn report(what: &str, cycles: u32) {
    let milliseconds = 1000.0 * f64::from(cycles) / f64::from(CYCLES_PER_SECOND);
    println!("  {what:<44} {milliseconds:7.1} ms  {cycles:>10} Count");
}

fn make(command: &str, input: &Path, options: &[&str]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("output");
    output(
        Command::new(optimised_ps2cheat()?)
            .arg(command)
            .arg(input)
            .args(options)
            .arg("-o")
            .arg(&file),
    )?;
    Ok(fs::read(file)?)
}

/// A disc that the menu recognises as `game`'s, if the list has a serial or a master code.
fn disc_of(game: &CheatList) -> Result<TestDisc> {
    let words = game.identity.hooks.iter().filter_map(|hook| match *hook {
        Hook::Checked { address, word } => Some([address, word]),
        Hook::Unchecked { .. } => None,
    });
    let boot_file = game.identity.serial.map_or("TEST_999.99".into(), |serial| serial.file_name());
    TestDisc::imitating(&boot_file, &words.collect::<Vec<_>>())
}

/// The most work in a frame while `buttons` are pressed and released.
fn press(emulator: &mut Emulator, buttons: Buttons) -> Result<u32> {
    emulator.press(buttons)?;
    Ok(emulator.costs()?.slowest_since)
}

/// The most work in a frame while `text` is typed as a search and deleted again.
fn search(emulator: &mut Emulator, text: &str) -> Result<u32> {
    let mut slowest = press(emulator, Buttons::SQUARE)?;
    for letter in text.chars() {
        emulator.type_text(&letter.to_string())?;
        slowest = slowest.max(emulator.costs()?.slowest_since);
    }
    for _ in text.chars() {
        slowest = slowest.max(press(emulator, Buttons::SQUARE)?);
    }
    Ok(slowest.max(press(emulator, Buttons::CIRCLE)?))
}

/// The most work in a frame while `buttons` are held for `frames`.
fn scroll(emulator: &mut Emulator, buttons: Buttons, frames: u32) -> Result<u32> {
    let end = emulator.frames()? + frames;
    emulator.hold(buttons)?;
    emulator.wait("the list to scroll", |e| Ok(e.frames()? >= end))?;
    emulator.hold(Buttons::empty())?;
    Ok(emulator.costs()?.slowest_since)
}

/// The most work in a frame while a game's first disc is chosen, if the menu asks for one.
fn open_first_disc(emulator: &mut Emulator) -> Result<u32> {
    if emulator.text()?.starts_with("Which disc?") {
        press(emulator, Buttons::CROSS)
    } else {
        Ok(0)
    }
}

/// The list that gives its title to the row under which the menu has list `number`.
fn row_of(blob: &Blob, number: usize) -> usize {
    let has_it = |release: &Release| {
        release.list == number || release.attributed.iter().any(|found| found.list == number)
    };
    let own = blob.releases().iter().position(has_it).map_or(0, |place| place + 1);
    let leading = blob.releases()[..own].iter().rfind(|release| !release.is_sibling);
    leading.map_or(number, |release| release.list)
}

/// How many cheats `game` has, with each value of a map as one.
fn unfolded_count(game: &CheatList) -> usize {
    let values = |cheat: &Cheat| match &game.parameters[cheat.references.first()?.parameter].values
    {
        Values::Map(entries) => Some(entries.len()),
        Values::Range(_) => None,
    };
    game.cheats().map(|(_, cheat)| values(cheat).unwrap_or(1)).sum()
}

fn measure(name: &str, input: &Path, options: &[&str]) -> Result<()> {
    let bytes = make("compile", input, options)?;
    let elf = make("build", input, options)?;
    let blob = Blob::open(&bytes)?;
    let games = blob.lists().collect::<Result<Vec<_>, _>>()?;
    let cheats: usize = games.iter().map(|game| game.cheats().count()).sum();
    // Of lists that are as big, the first is the plain edition.
    let number = (0..games.len()).rev().max_by_key(|&number| unfolded_count(&games[number]));
    let number = number.context("no game")?;
    let biggest = &games[number];
    let title = &games[row_of(&blob, number)].identity.title;
    let size = biggest.cheats().count();
    println!("{name}: lists {}, cheats {cheats}, blob {} bytes", games.len(), bytes.len());
    println!("  Its biggest list is {title}, with {size} cheats.");

    let emulator = &mut Console::new(elf, disc_of(biggest)?).with_card().start()?;
    emulator.wait_for_menu()?;
    report("before the first frame", emulator.costs()?.first_frame);
    report("before the first press is taken", emulator.costs()?.start_up);
    emulator.open_game(title)?;
    open_first_disc(emulator)?;
    emulator.option("Open all groups")?;
    let rows = scroll(emulator, Buttons::DOWN, 240)?;
    report("slowest frame of scrolling the cheats", rows.max(scroll(emulator, Buttons::R1, 480)?));
    report("slowest keystroke in the cheats", search(emulator, "e all")?);

    while !emulator.text()?.starts_with("Games") || emulator.text()?.contains("Show all") {
        emulator.press(Buttons::CIRCLE)?;
    }
    report("slowest frame of scrolling the games", scroll(emulator, Buttons::R1, 300)?);
    report("slowest keystroke in the games", search(emulator, "e war")?);
    emulator.search(&title.replace(|c: char| c != ' ' && !c.is_ascii_alphanumeric(), ""))?;
    emulator.move_to(title)?;
    let opening = press(emulator, Buttons::CROSS)?;
    report("opening the biggest game", opening.max(open_first_disc(emulator)?));
    let mut attributed = blob.releases().iter().flat_map(|release| &release.attributed);
    if attributed.any(|found| found.list == number && found.is_unproven) {
        println!("  It is unproven, so its cheats cannot all be switched on at once.");
    } else {
        emulator.switch_all()?;
        emulator.option("Open all groups")?;
        emulator.press(Buttons::R3)?;
        report("switching a cheat while all are on", press(emulator, Buttons::CROSS)?);
    }
    let megabytes = f64::from(emulator.costs()?.memory) / f64::from(1 << 20);
    println!("  {:<44} {megabytes:7.2} MB\n", "most RAM beyond the blob");
    Ok(())
}
