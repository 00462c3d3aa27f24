//! The saves of a memory card, in the window and in the page.

use crate::browser::{Browser, CONTROL};
use crate::user::User;
use crate::{EDITOR, save};
use anyhow::Result;
use ps2cheat_saves::card::{self, CardFormat, CardSize};
use ps2cheat_saves::{Container, EntryDetails, GameSave, GameSaveFile, SaveFormat, Stamp};
use std::fs;
use std::path::Path;
use testbed::output;
use testbed::setup::mymc;

const HARBOUR: &str = "BASLUS-20062";
const PIER: &str = "BESLES-50001";

fn game_save(folder: &str, title: &str, gold: u16) -> GameSave {
    let details = |name: &str| EntryDetails {
        name: name.into(),
        mode: 0,
        created: Stamp::default(),
        modified: Stamp::default(),
    };
    let mut icon = vec![0; 964];
    icon[0xC0..][..title.len()].copy_from_slice(title.as_bytes());
    let files = [("icon.sys", icon), ("data", save(gold, 5))];
    let files = files.map(|(name, contents)| GameSaveFile { details: details(name), contents });
    GameSave { folder: details(folder), files: files.into() }.complete(Stamp::at(1 << 30)).unwrap()
}

fn card_with(saves: &[GameSave]) -> Vec<u8> {
    let blank = card::blank(CardSize::USUAL, CardFormat::WithEcc, Stamp::at(0));
    card::add(&blank, saves, false).unwrap()
}

fn harbour_editor() -> String {
    format!("{EDITOR}; File: {HARBOUR}/data\n")
}

/// The saves on `card`, in which mymc++ must find no fault.
fn checked(card: &Path) -> Vec<GameSave> {
    assert_eq!(output(mymc(card).unwrap().arg("check")).unwrap().trim(), "No errors found.");
    let found = Container::Card.saves(&fs::read(card).unwrap()).unwrap();
    found.into_iter().map(|found| found.save.unwrap()).collect()
}

#[test]
fn a_card_is_made_filled_edited_exported_and_emptied() {
    let mut user = User::new();
    user.click("Edit a save");
    user.click("New card…");
    user.fill_path("File", "card.ps2");
    user.click("2 MB");
    user.click("Make it");
    user.sees("0 saves, 1999 KB free");
    let card = user.path("card.ps2");

    let saves = [game_save(HARBOUR, "Harbour Run", 5), game_save(PIER, "Pier Fishing", 6)];
    user.write("HARBOUR.CHT", harbour_editor());
    let harbour = user.write("harbour.psu", SaveFormat::Psu.write(&saves[0]));
    user.drops(&[
        harbour.clone(),
        user.write("pier.cbs", SaveFormat::CodeBreaker.write(&saves[1])),
    ]);
    user.click("Import");
    assert!(checked(&card) == saves);
    for fact in ["2 saves", "Pier Fishing", "5 KB", "2004-01-10"] {
        user.sees(fact);
    }
    user.sees_no(&format!("Edit {PIER} with"));

    user.click(&format!("Edit {HARBOUR} with HARBOUR.CHT"));
    user.fill("Gold", "9999");
    user.click("Save changes");
    user.click("Show all saves");
    user.click(&format!("Export {HARBOUR}"));
    user.click(".max");
    user.click("Export");
    let exported = fs::read(user.path(&format!("{HARBOUR}.max"))).unwrap();
    assert!(exported == SaveFormat::Max.write(&game_save(HARBOUR, "Harbour Run", 9999)));

    user.drops(&[harbour]);
    user.click("Import");
    user.sees(&format!("The card has {HARBOUR} already"));
    user.click("Replace");
    user.click(&format!("Delete {PIER}"));
    user.click("Delete");
    user.sees("1 save,");
    assert!(checked(&card) == saves[..1]);
}

#[test]
fn a_card_without_the_editors_game_is_listed_and_not_edited() {
    let mut user = User::new();
    let card = user.write("generic.bin", card_with(&[game_save(PIER, "Pier Fishing", 6)]));
    user.drops(&[user.write("HARBOUR.CHT", harbour_editor()), card]);
    user.sees("this holds no save of that game");
    user.sees("Pier Fishing");
    user.sees_no("Choose one");
    user.write("generic.bin", card_with(&[]));
    user.click("Read again");
    user.sees("0 saves");
}

#[test]
fn a_save_that_cannot_be_read_can_be_deleted() {
    let mut user = User::new();
    let card = user.write("card.ps2", card_with(&[game_save(PIER, "Pier Fishing", 6)]));
    output(mymc(&card).unwrap().args(["mkdir", &format!("{PIER}/inner")])).unwrap();
    user.drops(std::slice::from_ref(&card));
    user.sees("It cannot be read");
    user.click(&format!("Delete {PIER}"));
    user.click("Delete");
    assert!(checked(&card).is_empty());
}

#[test]
fn the_page_goes_on_from_its_last_change_to_a_card() -> Result<()> {
    let browser = Browser::start()?;
    let [card, editor] = ["card.ps2", "HARBOUR.CHT"].map(|name| browser.folder.path().join(name));
    fs::write(&card, card_with(&[game_save(HARBOUR, "Harbour Run", 5)]))?;
    fs::write(&editor, format!("; File: {HARBOUR}/data\nINT:110:Gold\nINT:300:Decoy\n"))?;
    browser.drops(&[&card])?;
    browser.hears("1 save, 7993 KB free")?;
    browser.drops(&[&editor])?;
    browser.hears("Opened the save.")?;
    browser.types("9999")?;
    browser.press(&[CONTROL, 's'])?;
    browser.downloaded("card.ps2")?;
    browser.hears("Opened the save.")?;

    fs::write(&editor, format!("; File: {HARBOUR}/data\nINT:300:Decoy\n"))?;
    browser.drops(&[&editor])?;
    browser.hears("Opened the save.")?;
    browser.types("77")?;
    browser.press(&[CONTROL, 's'])?;
    let edited = browser.folder.path().join("edited.ps2");
    fs::write(&edited, browser.downloaded("card.ps2")?)?;
    assert!(checked(&edited)[0].files[1].contents == save(9999, 77));
    Ok(())
}
