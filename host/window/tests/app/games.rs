//! "My games".

use crate::LISTS;
use crate::user::User;
use eframe::egui::{Key, Modifiers};
use std::fs;
use testbed::disc::TestDisc;
use testbed::product::{build_text_with, example};

/// With both lists, and an OPL drive that has the first game and one that no list is for.
fn owner() -> User {
    let mut user = User::new();
    let hook = [[0x20_0000, 0x0C04_0000]];
    for (serial, title) in [("SLUS_200.62", "My Harbour"), ("SLUS_200.99", "Other")] {
        let image = TestDisc::imitating(serial, &hook).unwrap().image().unwrap();
        user.write(&format!("usb/DVD/{serial}.{title}.iso"), image);
    }
    let hooked = LISTS.replace("Spawn a Car", "Mastercode\n90200000 0C040000\nSpawn a Car");
    let lists = user.write("lists.txt", hooked);
    user.drops(&[lists, user.path("usb")]);
    user
}

#[test]
fn with_nothing_ticked_the_menu_is_the_commands() {
    let mut user = User::new();
    user.sees("Pick cheats for your PS2 games");
    user.drops(&[user.write("lists.txt", LISTS)]);
    assert!(user.write_menu() == build_text_with(LISTS, &["--fold"]).unwrap());

    user.toggle_folding();
    assert!(user.write_menu() == build_text_with(LISTS, &[]).unwrap());
}

#[test]
fn ticks_and_picks_go_into_opls_and_pcsx2s_files_and_are_remembered() {
    let mut user = owner();
    user.click("Other");
    user.sees("No list matches this disc");
    assert!(!user.text().contains("Pier Fishing"));
    user.click("My Harbour");
    user.sees("matched by serial, master code");
    user.click("Spawn a Car");
    user.click("Stinger");
    user.click("Set Money");
    user.fill("Number", "9000");
    user.sees("5000");
    user.fill("Number", "4096");
    user.click("Use it");

    user.restart();
    user.sees("Spawn a Car: Stinger");
    user.click("For OPL…");
    user.click("Write");
    let file = fs::read_to_string(user.path("usb/CHT/SLUS_200.62.cht")).unwrap();
    for line in ["90200000 0C040000", "20275FB4 24040084", "20276000 00001000"] {
        assert!(file.contains(line), "{file}");
    }
    assert!(!file.contains("Fuel"), "{file}");

    user.write("pcsx2/portable.txt", "");
    user.write("pcsx2/inis/PCSX2.ini", "[Folders]\nCheats = mine\n");
    user.write("pcsx2/pcsx2-qt", "");
    user.click("Files");
    user.fill_path("PCSX2's program", "pcsx2/pcsx2-qt");
    user.click("Close");
    user.click("For PCSX2…");
    user.click("Write");
    let file = fs::read_dir(user.path("pcsx2/mine")).unwrap().next().unwrap().unwrap();
    assert!(file.file_name().to_string_lossy().starts_with("SLUS-20062_"));
    let file = fs::read_to_string(file.path()).unwrap();
    assert!(
        file.contains("[Spawn a Car\\Stinger]\npatch=1,EE,20275FB4,extended,24040084"),
        "{file}"
    );
}

#[test]
fn the_keyboard_finds_a_game_and_a_value_by_its_label() {
    let mut user = User::new();
    user.drops(&[user.write("lists.txt", LISTS)]);
    user.press(Modifiers::COMMAND, Key::G);
    user.types("sles50001");
    user.enter();
    user.types("oar");
    user.enter();
    user.enter();
    user.press(Modifiers::NONE, Key::ArrowDown);
    user.enter();
    user.press(Modifiers::NONE, Key::Escape);
    user.sees("2 of 4 values");
    user.enter();
    user.click("All");
    user.sees("4 of 4 values");
    user.click("None");
    user.sees("Only ticked (0)");
}

#[test]
fn a_fault_is_shown_with_its_line_and_its_cheat_cannot_be_ticked() {
    let mut user = User::new();
    user.drops(&[user.write("lists.txt", LISTS)]);
    user.click("Harbour Run");
    user.click("Crooked");
    user.sees("It cannot be used: ");
    user.sees("Only ticked (0)");
    user.click("1 problem");
    user.sees("Line 16: 20276002 00000001");
    user.sees("What to do: ");
}

#[test]
fn a_list_that_has_only_the_title_is_marked_and_not_exported_unasked() {
    let mut user = owner();
    user.drops(&[user.write("stray.txt", "\"My Harbour\"\nFly\n20300000 00000001\n")]);
    user.click("My Harbour");
    user.sees("Unproven: My Harbour");
    user.click("Fuel");
    let exported = |user: &mut User| {
        user.click("For OPL…");
        user.click("Write");
        fs::read_to_string(user.path("usb/CHT/SLUS_200.62.cht")).unwrap()
    };
    assert!(!exported(&mut user).contains("20300000"));
    user.fill("Search cheats and values", "fly");
    user.enter();
    assert!(exported(&mut user).contains("20300000"));
}

#[test]
fn a_missing_list_costs_no_other_and_no_list_is_written_over() {
    let mut user = User::new();
    let lists = user.write("lists.txt", LISTS);
    user.drops(&[lists.clone(), example()]);
    user.click("Write CHEATS.ELF…");
    user.fill_path("File", "lists.txt");
    user.enter();
    user.sees("is also an input");
    assert_eq!(fs::read_to_string(&lists).unwrap(), LISTS);

    fs::remove_file(lists).unwrap();
    user.restart();
    user.sees("Cannot read ");
    user.sees("Start Rich");
}

#[test]
fn settings_that_cannot_be_read_are_kept() {
    let mut user = User::new();
    user.write("home/settings.json", "{\"version\": 2}");
    user.restart();
    user.sees("a later release wrote them");
    user.drops(&[example()]);
    user.restart();
    user.sees("Start Rich");
    assert_eq!(fs::read(user.path("home/settings.json.1.bak")).unwrap(), b"{\"version\": 2}");
}

#[test]
fn a_pnach_joins_a_list_that_has_only_its_serial_and_lends_it_the_checksum() {
    let mut user = User::new();
    let list = user.write("quay.txt", "\"Quay /ID SLUS_200.62\"\nFuel\n20276004 00000064\n");
    let pnach = "gametitle=Quay (NTSC-U)\n[Wide]\npatch=1,EE,00100000,word,3F40\n";
    user.drops(&[list, user.write("SLUS-20062_7EA439F5.pnach", pnach)]);
    user.click("Wide");
    user.click("Fuel");
    user.click("For PCSX2…");
    user.fill_path("Cheats folder", "cheats");
    user.click("Write");
    let file = fs::read_to_string(user.path("cheats/SLUS-20062_7EA439F5_ps2cheat.pnach")).unwrap();
    assert!(file.contains("[Wide]") && file.contains("[Fuel]"), "{file}");
}
