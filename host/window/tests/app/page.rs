//! The web page, in Chromium.

use crate::browser::{Browser, CONTROL, ENTER};
use crate::discs::{HARBOUR_2, QUAY};
use crate::{EDITOR, LISTS, save};
use anyhow::{Context, Result};
use serde_json::json;
use std::fs;
use std::path::PathBuf;
use testbed::disc::TestDisc;
use testbed::product::{build_text_with, ps2cheat};
use testbed::{output, shared};

const ESCAPE: char = '\u{E00C}';
const F2: char = '\u{E032}';
/// More than a page could hold, or reach with 32 bits.
const IMAGE_SIZE: u64 = 4_700_000_000;

fn write(browser: &Browser, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
    let path = browser.folder.path().join(name);
    fs::create_dir_all(path.parent().context("it is in a folder")?)?;
    fs::write(&path, contents)?;
    Ok(path)
}

#[test]
fn a_drive_of_large_images_gives_the_commands_menu_and_picked_values() -> Result<()> {
    let browser = Browser::start()?;
    let lists = write(&browser, "lists.txt", LISTS)?;
    let image =
        write(&browser, "usb/DVD/Harbour.iso", TestDisc::imitating("SLUS_200.62", &[])?.image()?)?;
    fs::File::options().write(true).open(image)?.set_len(IMAGE_SIZE)?;
    let drive = browser.folder.path().join("usb");
    browser.drops(&[&lists, &drive])?;
    browser.hears("Opened Harbour.")?;
    let commands = build_text_with(LISTS, &["--fold", "--against", &drive.to_string_lossy()])?;
    assert!(browser.download_menu()? == commands);

    browser.press(&[CONTROL, 'f'])?;
    browser.types("stinger")?;
    browser.press(&[ENTER])?;
    browser.press(&[ENTER])?;
    assert!(browser.download_menu()? != commands);

    // The pick outlasts the page, though the files must be given again.
    browser.let_it_store()?;
    browser.open_page()?;
    browser.drops(&[&lists, &drive])?;
    browser.hears("Opened Harbour.")?;
    browser.press(&[CONTROL, 'e'])?;
    browser.press(&[ENTER])?;
    let checksum = output(ps2cheat()?.arg("identify").arg(drive.join("DVD/Harbour.iso")))?;
    let is_checksum = |word: &&str| word.len() == 8 && u32::from_str_radix(word, 16).is_ok();
    let checksum = checksum.split_whitespace().find(is_checksum).context("it has a checksum")?;
    let pnach =
        String::from_utf8(browser.downloaded(&format!("SLUS-20062_{checksum}_ps2cheat.pnach"))?)?;
    assert!(pnach.contains("patch=1,EE,20275FB4,extended,24040084"), "{pnach}");

    let second = TestDisc::imitating("SLES_500.01", &[])?.image()?;
    browser.drops(&[&write(&browser, "Pier.iso", second)?])?;
    browser.hears("Opened Harbour.")?;
    browser.press(&[CONTROL, 'g'])?;
    browser.types("pier")?;
    browser.press(&[ENTER])?;
    browser.hears("Opened Pier.")?;
    browser.types("oar")?;
    for key in [ENTER, ENTER, ESCAPE] {
        browser.press(&[key])?;
    }
    browser.press(&[CONTROL, 'e'])?;
    browser.press(&[ENTER])?;
    let zip = write(&browser, "cheats.zip", browser.downloaded("cheats.zip")?)?;
    let listed = output(ps2cheat()?.arg("list").arg(zip))?;
    assert!(listed.contains("SLUS-20062") && listed.contains("SLES-50001"), "{listed}");

    let requests = browser.requests.lock().unwrap();
    let own = ["index.html", "page.js", "worker.js", "ps2cheat.js", "ps2cheat_bg.wasm"];
    assert!(
        requests.iter().all(|request| own.iter().any(|name| *request == format!("GET /{name}"))),
        "{requests:?}"
    );
    Ok(())
}

#[test]
fn the_stock_list_is_chosen_in_a_dialog_and_gives_the_commands_menu() -> Result<()> {
    let Some(stock) = shared("corpus/cheat-device/stock.txt") else { return Ok(()) };
    let browser = Browser::start()?;
    let intercept =
        json!({"cmd": "Page.setInterceptFileChooserDialog", "params": {"enabled": true}});
    browser.call("goog/cdp/execute", intercept)?;
    browser.press(&[CONTROL, 'o'])?;
    let input =
        browser.call("element", json!({"using": "css selector", "value": "input[type=file]"}))?;
    let input =
        input.as_object().and_then(|found| found.values().next()?.as_str()).context("no input")?;
    browser.call(&format!("element/{input}/value"), json!({"text": stock.canonicalize()?}))?;
    browser.hears(" games.")?;
    let menu = browser.download_menu()?;

    let elf = browser.folder.path().join("command.elf");
    output(ps2cheat()?.args(["build", "--fold", "-o"]).args([&elf, &stock]))?;
    assert!(menu == fs::read(elf)?);
    Ok(())
}

#[test]
fn two_files_of_one_name_are_both_read() -> Result<()> {
    let browser = Browser::start()?;
    browser.drops(&[&write(&browser, "lists.txt", LISTS)?])?;
    browser.hears("Read 2 games.")?;
    browser.drops(&[&write(&browser, "more/lists.txt", "\"Quay\"\nSwim\n20300004 00000001\n")?])?;
    browser.hears("Read 3 games.")?;

    for (drive, disc, read) in [("usb", HARBOUR_2, "Read 1 game."), ("hdd", QUAY, "Read 2 games.")]
    {
        write(&browser, &format!("{drive}/DVD/{}.iso", disc.title), disc.image())?;
        browser.drops(&[&browser.folder.path().join(drive).join("DVD")])?;
        browser.hears(read)?;
    }
    Ok(())
}

#[test]
fn the_ticks_of_two_tabs_both_count() -> Result<()> {
    let browser = Browser::start()?;
    let list = "\"Quay /ID SLES_999.01\"\nMastercode\n90100200 0C040010\n\
        Fuel\n20300000 00000064\nGold\n20300014 00000009\n";
    let list = write(&browser, "quay.txt", list)?;
    let mut tabs = Vec::new();
    for _ in 0..2 {
        tabs.push(browser.open_tab()?);
        browser.drops(&[&list])?;
        browser.hears("Opened Quay.")?;
    }
    for (tab, cheat) in tabs.iter().zip(["fuel", "gold"]) {
        browser.switch_to(tab)?;
        browser.press(&[CONTROL, 'f'])?;
        browser.types(cheat)?;
        browser.press(&[ENTER])?;
        browser.let_it_store()?;
    }
    browser.open_page()?;
    browser.drops(&[&list])?;
    browser.hears("Opened Quay.")?;
    browser.press(&[CONTROL, 'l'])?;
    browser.press(&[ENTER])?;
    let file = String::from_utf8(browser.downloaded("SLES_999.01.cht")?)?;
    assert!(file.contains("20300000 00000064") && file.contains("20300014 00000009"), "{file}");
    Ok(())
}

#[test]
fn a_loader_that_was_chosen_before_the_page_was_reloaded_is_asked_for() -> Result<()> {
    let browser = Browser::start()?;
    let settings = json!({"menu": {"loader": "OPL.ELF"}}).to_string();
    browser.script(&format!("page.remember({})", json!(settings)))?;
    browser.open_page()?;
    browser.drops(&[&write(&browser, "lists.txt", LISTS)?])?;
    browser.hears("Read 2 games.")?;
    browser.press(&[CONTROL, 's'])?;
    browser.press(&[ENTER])?;
    browser.hears("choose the loader again, or remove it")
}

#[test]
fn a_code_is_pasted_and_a_save_is_edited() -> Result<()> {
    let browser = Browser::start()?;
    browser.press(&[F2])?;
    browser.types("Money 20276000 0001869F")?;
    browser.hears("1 cheat, read as raw codes")?;

    let file = write(&browser, "game.sav", save(5, 5))?;
    browser.drops(&[&write(&browser, "GAME.CHT", EDITOR)?, &file])?;
    browser.hears("Opened the save.")?;

    browser.types("9999")?;
    browser.press(&[CONTROL, 's'])?;
    assert_eq!(browser.downloaded("game.sav")?, save(9999, 5));
    assert_eq!(fs::read(file)?, save(5, 5));

    // In a packed save, the result is the command's.
    let Some(sample) = shared("samples/saves/BESCES-50501REZ.max") else { return Ok(()) };
    let packed = write(&browser, "rez.max", fs::read(sample)?)?;
    let editor = write(&browser, "REZ.CHT", "U8:300:Shade\n")?;
    browser.drops(&[&editor, &packed])?;
    browser.hears("Opened the save.")?;
    browser.types("77")?;
    browser.press(&[CONTROL, 's'])?;
    let edited = browser.downloaded("rez.max")?;
    assert!(edited != fs::read(&packed)?);
    output(
        ps2cheat()?
            .args(["stat", "run"])
            .args([editor, packed.join("BESCES-50501REZ/BESCES-50501REZ")])
            .args(["--set", "Shade=77"]),
    )?;
    assert!(edited == fs::read(packed)?);
    Ok(())
}
