//! A tick stays with its cheat, whatever happens to the files around it.

use crate::discs::{HARBOUR_1, HARBOUR_2, QUAY};
use crate::menu::Words;
use crate::player::Player;
use crate::user::{Files, User};
use crate::{LISTS, console};
use eframe::egui::{Event, Key, Modifiers};
use std::fs;

const MASTER_CODE: &str = "Mastercode\n90100100 0C040000\n";

/// A list for Harbour Run that is called `title`.
fn harbour(title: &str, cheats: &str) -> String {
    format!("\"{title} /ID SLUS_200.62\"\n{MASTER_CODE}{cheats}")
}

/// The code lines in OPL's `files`, other than master codes.
fn codes(files: Files) -> Vec<String> {
    let lines = files.values().flat_map(|text| text.lines());
    lines.filter(|line| line.starts_with("203")).map(String::from).collect()
}

fn add_pasted(user: &mut User, text: &str) {
    user.click("Paste a code");
    user.fill("Codes", text);
    user.click("Add to a game…");
    user.enter();
    user.click("My games");
}

#[test]
fn a_tick_follows_its_cheat_as_discs_and_other_lists_come_and_go() {
    let mut user = User::new();
    let stock = format!("\"HR Cheats\"\n{MASTER_CODE}Fuel\n20300000 00000064\n");
    user.drops(&[user.write("stock.txt", stock)]);
    user.click("Fuel");
    let check = |user: &mut User| {
        user.open_game("hr cheats", 0);
        user.sees("Only ticked (1)");
        user.sees_no("missing");
        let mut player = Player::starting(&user.write_menu(), Default::default(), Some(HARBOUR_2));
        assert_eq!(player.written(), Words::from([(0x30_0000, 0x64)]));
    };
    // Each of these gives the game another title, and a serial.
    for file in [HARBOUR_2.write(&user), user.write("opl.txt", harbour("Harbour Run", ""))] {
        user.drops(std::slice::from_ref(&file));
        user.sees("SLUS-20062");
        check(&mut user);
        user.remove(file.display());
        check(&mut user);
    }
}

#[test]
fn a_tick_that_was_made_with_the_disc_is_there_without_it() {
    let mut user = User::new();
    let stock = format!("\"HR Cheats\"\n{MASTER_CODE}Fuel\n20300000 00000064\n");
    let disc = HARBOUR_2.write(&user);
    user.drops(&[user.write("stock.txt", stock), disc.clone()]);
    user.click("Fuel");
    user.remove(disc.display());
    user.sees("Only ticked (1)");

    user.click("Fuel");
    user.drops(&[disc]);
    user.sees("Only ticked (0)");
}

#[test]
fn a_removed_list_or_paste_leaves_its_tick_to_no_namesake() {
    let mut user = User::new();
    let first = user.write("first.txt", harbour("Harbour Run", "Fuel\n20300000 00000064\n"));
    user.drops(std::slice::from_ref(&first));
    user.click("Fuel");
    add_pasted(&mut user, "Fly\n20300010 00000001\n");
    user.drops(&[
        user.write("second.txt", harbour("Harbour Run Plus", "Fuel\n20300100 00000064\n")),
        user.write("stray.txt", "\"Harbour Run Plus (USA)\"\nFly\n20300200 00000001\n"),
    ]);
    user.sees("Unproven: ");
    user.sees("Only ticked (2)");

    user.remove(first.display());
    user.sees("Only ticked (1)");
    user.remove("Harbour Run: Fly");
    user.sees("Only ticked (0)");
    assert_eq!(user.export_for_opl(), Files::new());

    user.drops(&[first]);
    assert_eq!(codes(user.export_for_opl()), ["20300000 00000064"]);
}

#[test]
fn a_list_with_the_same_title_does_not_get_the_ticks_of_one_that_is_removed() {
    let mut user = User::new();
    let first = user.write("first.txt", harbour("Harbour Run", "Fuel\n20300000 00000064\n"));
    user.drops(std::slice::from_ref(&first));
    user.click("Fuel");
    user.drops(&[user.write("second.txt", harbour("Harbour Run", "Fuel\n20300100 00000064\n"))]);
    user.remove(first.display());
    user.sees("Only ticked (0)");
    user.sees("1 missing");
}

#[test]
fn a_number_does_not_become_a_cheat_that_writes_zero_in_its_place() {
    let mut user = User::new();
    let ranged = harbour("Harbour Run", "[Coins]\nrange 0 to 99\n\nMoney\n20300000 $Coins\n");
    let ranged = user.write("ranged.txt", ranged);
    let plain = user.write("plain.txt", harbour("Harbour Run Plus", "Broke\n20300000 00000000\n"));
    user.drops(&[ranged.clone(), plain]);
    user.click("Money");
    user.fill("Number", "50");
    user.enter();
    user.sees("Only ticked (1)");
    user.remove(ranged.display());
    user.sees("Only ticked (0)");
}

#[test]
fn a_tick_in_one_revision_exports_that_revisions_codes() {
    for (ticked, other) in [(0, 1), (1, 0)] {
        let mut user = User::new();
        let mut files = vec![user.write("opl.txt", harbour("Harbour Run", ""))];
        for (number, disc) in [HARBOUR_1, HARBOUR_2].into_iter().enumerate() {
            let patch = format!("patch=1,EE,00300{number}00,word,00003F40");
            let pnach = format!("gametitle=Harbour Run v{number}\n[Wide]\n{patch}\n");
            files.push(user.write(&format!("{}.pnach", disc.name()), pnach));
        }
        user.drops(&files);
        user.open_game(&format!("v{ticked}"), 0);
        user.click("Wide");
        user.open_game(&format!("v{other}"), 0);
        user.sees("Only ticked (0)");
        assert_eq!(codes(user.export_for_opl()), [format!("20300{ticked}00 00003F40")]);
    }
}

#[test]
fn a_cheat_that_was_added_twice_is_off_once_it_is_unticked() {
    let mut user = User::new();
    user.drops(&[user.write("list.txt", harbour("Harbour Run", "Fuel\n20300000 00000064\n"))]);
    user.click("Fuel");
    for text in
        ["Fly\n20300010 00000001\n", "Fly\n20300010 00000001\n", "Soar\n20300010 00000001\n"]
    {
        add_pasted(&mut user, text);
        user.sees("Only ticked (2)");
    }
    user.click("Fly");
    user.restart();
    user.sees("Only ticked (1)");
    user.sees_no("missing");
    assert_eq!(codes(user.export_for_opl()), ["20300000 00000064"]);
}

#[test]
fn a_changed_cheat_is_reported_and_the_counts_agree() {
    let mut user = User::new();
    let read_again = |user: &mut User, cheat: &str| {
        user.write("list.txt", harbour("Harbour Run", cheat));
        user.click("Files");
        user.click("Read again");
        user.click("Close");
    };
    user.drops(&[user.write("list.txt", harbour("Harbour Run", "Fuel\n20300000 00000064\n"))]);
    user.click("Fuel");
    read_again(&mut user, "Fuel\n20300000 00000063\n");
    user.sees("still ticked, with new codes: Fuel");
    user.sees("1 ticked · ");
    user.sees("Only ticked (1)");

    read_again(&mut user, "Petrol\n20300004 00000063\n");
    user.sees_no("1 ticked");
    user.sees("Only ticked (0)");
    user.click("1 missing");
    user.sees("Harbour Run: Fuel");
    user.click("Forget them");
    user.sees_no("missing");
    read_again(&mut user, "Fuel\n20300000 00000063\n");
    user.sees("Only ticked (0)");
}

#[test]
fn the_ticks_and_pasted_codes_of_two_windows_both_count() {
    let mut first = User::new();
    let cheats = "Fuel\n20300000 00000064\nGold\n20300014 00000009\nIce\n20300128 00000001\n";
    first.drops(&[first.write("list.txt", harbour("Harbour Run", cheats))]);
    first.click("Ice");
    let mut second = first.second_window();
    first.click("Fuel");
    second.click("Gold");
    second.click("Ice");
    add_pasted(&mut first, "Fly\n20300200 00000001\n");
    add_pasted(&mut second, "Dive\n20300300 00000001\n");
    first.settle();
    first.settle();
    first.sees("Only ticked (4)");

    drop(second);
    first.restart();
    let mut codes = codes(first.export_for_opl());
    codes.sort();
    let all = ["20300000 00000064", "20300014 00000009", "20300200 00000001", "20300300 00000001"];
    assert_eq!(codes, all);
}

#[test]
fn two_folders_of_one_name_are_both_read() {
    let mut user = User::new();
    user.drops(&[user.write("lists.txt", LISTS)]);
    for (drive, disc) in [("usb", HARBOUR_2), ("hdd", QUAY)] {
        user.write(&format!("{drive}/DVD/{}.iso", disc.title), disc.image());
        user.drops(&[user.path(drive).join("DVD")]);
    }
    user.sees("SLUS-20062");
    user.sees("SLES-99901");
}

#[test]
fn a_chosen_loader_is_carried_or_asked_for_and_can_be_removed() {
    let mut user = User::new();
    user.drops(&[user.write("lists.txt", LISTS)]);
    let plain = user.write_menu();
    let loader = console::program(&[[0x10_0000, 0x1234_5678]]);
    let path = user.write("OPL.ELF", &loader);
    user.click("Write CHEATS.ELF…");
    user.click("For games on a drive");
    user.fill_path("Or include it in the ELF", "OPL.ELF");
    user.click("Cancel");
    user.restart();
    assert!(user.write_menu().windows(loader.len()).any(|part| part == loader));

    fs::remove_file(path).unwrap();
    user.click("Write CHEATS.ELF…");
    user.click("Write");
    user.sees("choose the loader again, or remove it");
    user.click("Write CHEATS.ELF…");
    user.click("Remove the loader");
    user.click("Cancel");
    assert!(user.write_menu() == plain);
}

#[test]
fn ticks_and_values_stay_while_pasted_text_is_typed_on() {
    let mut user = User::new();
    user.click("Paste a code");
    user.types("Fuel\n20300000 00000064\n\nWeather\n00300128 000000??\n01 = Fog\n02 = Storm\n");
    user.click("Fuel");
    user.click("Weather");
    user.click("Storm");
    user.click("Codes");
    user.press(Modifiers::COMMAND, Key::End);
    for symbol in "\nFly\n20300200 00000001".chars() {
        match symbol {
            '\n' => user.harness.key_press(Key::Enter),
            _ => user.harness.event(Event::Text(symbol.into())),
        }
        user.settle();
        user.sees("Weather: Storm");
    }
    user.click("Copy raw codes");
    assert_eq!(user.clipboard, "Weather (Storm)\n00300128 00000002\nFly\n20300200 00000001\n");
}
