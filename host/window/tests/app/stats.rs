//! "Find a stat" and "Edit a save", on files.

use crate::user::User;
use crate::{EDITOR, save, summed};
use std::fs;

#[test]
fn a_stat_is_found_in_a_save_tried_kept_and_edited() {
    let mut user = User::new();
    user.click("Find a stat");
    let file = user.write("game.sav", save(1250, 1250));
    user.drops(std::slice::from_ref(&file));
    user.fill("The game shows", "777");
    user.enter();
    user.sees("No candidates");
    user.fill("The game shows", "1250");
    user.enter();
    user.sees("2 candidates");
    user.write("game.sav", save(1175, 1175));
    user.click("Decreased");

    user.click("Try them all");
    user.restart();
    user.click("Find a stat");
    let tried = fs::read(&file).unwrap();
    assert_eq!(summed(tried.clone()), tried);
    user.fill("The game shows", &u16::from_le_bytes([tried[0x10], tried[0x11]]).to_string());
    user.click("That is it");
    user.sees("1 candidate");
    assert_eq!(fs::read(&file).unwrap(), save(1175, 1175));

    user.click("Keep…");
    user.types("Gold");
    user.fill_path("Add it to", "GAME.CHT");
    user.click("Keep");
    user.click("Edit a save");
    user.sees("1175");
    user.fill("Gold", "9999");
    user.click("Save changes");
    user.sees("Gold: 1175 -> 9999");
    assert_eq!(fs::read(&file).unwrap(), save(9999, 1175));
}

#[test]
fn a_form_has_labels_limits_and_records() {
    let mut user = User::new();
    let file = user.write("game.sav", save(5, 5));
    user.drops(&[user.write("GAME.CHT", EDITOR), file.clone()]);
    user.fill("Gold", "70000");
    user.sees("Gold cannot be 70000");
    user.click("Save changes");
    assert_eq!(fs::read(&file).unwrap(), save(5, 5));

    user.fill("Gold", "5");
    user.click("Boat");
    user.click("Tug");
    user.fill("Rowing", "11");
    user.fill("Which sailor (1-3)", "3");
    user.enter();
    user.fill("Rowing", "33");
    user.click("Save changes");
    let mut wanted = save(5, 5);
    wanted[0x14] = 2;
    wanted[0x40] = 11;
    wanted[0x80] = 33;
    assert_eq!(fs::read(&file).unwrap(), summed(wanted));
    assert_eq!(fs::read(user.path("game.sav.1.bak")).unwrap(), save(5, 5));
}

#[test]
fn a_form_says_why_it_cannot_save_and_whose_stat_it_changed() {
    let mut user = User::new();
    let items: String = (0..=255).map(|item| format!("{item:02X}=Item {item}\n")).collect();
    let editor = format!("{EDITOR}[Items]\n{items}U8 $Items:141:Cargo\n");
    let file = user.write("game.sav", save(5, 5));
    user.drops(&[user.write("GAME.CHT", editor), file.clone()]);
    user.sees("is kept right");
    user.fill("Rowing", "300");
    user.fill("Which sailor (1-3)", "9");
    user.enter();
    user.sees("There is no record 9");
    user.fill("Which sailor (1-3)", "2");
    user.enter();
    user.sees("until Rowing of sailor 1 is put right");

    user.click("Read again");
    user.click("Cargo");
    user.types("item 201");
    user.enter();
    user.click("Save changes");
    user.sees("Cargo of sailor 2: Item 238 -> Item 201");
    assert_eq!(fs::read(&file).unwrap()[0x61], 201);
}

#[test]
fn a_doubt_waits_for_the_users_word_which_holds_for_that_save_only() {
    let mut user = User::new();
    let mut doubtful = save(5, 5)[..0x400].to_vec();
    doubtful[8..12].copy_from_slice(&[0xE4, 0x71, 0x3C, 0x9A]);
    let [first, second] = ["first.sav", "second.sav"].map(|name| user.write(name, &doubtful));
    user.drops(&[user.write("GAME.CHT", EDITOR), first.clone()]);
    user.sees("Warning: it is not known whether first.sav has a checksum, and 4 bytes at 0x8");
    user.click("Checksum");
    user.click("Leave it");
    user.sees("any checksum of first.sav is left as it is");
    user.sees_no("To edit it anyway");
    user.fill("Gold", "7");
    user.click("Save changes");
    assert_eq!(fs::read(first).unwrap()[0x10], 7);

    user.drops(std::slice::from_ref(&second));
    user.fill("Gold", "7");
    user.click("Save changes");
    assert_eq!(fs::read(second).unwrap(), doubtful);

    user.drops(&[user.write("card.mcr", [&b"MC"[..], &[0; (128 << 10) - 2]].concat())]);
    user.sees("it is a PS1 memory card");
    let other = user.write("other.sav", summed(vec![0xEE; 0x400]));
    user.drops(std::slice::from_ref(&other));
    user.sees_no("PS1");
    user.sees("Boat is 238");
    user.fill("Gold", "7");
    user.click("Save changes");
    assert_eq!(fs::read(&other).unwrap()[0x10], 0xEE);
    user.click("It is the right save");
    user.click("Save changes");
    assert_eq!(fs::read(&other).unwrap()[0x10], 7);
}
