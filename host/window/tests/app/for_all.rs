//! Widescreen for all games, with one tick.

use crate::discs::{ANCHOR, HARBOUR_2, QUAY};
use crate::menu::Words;
use crate::player::Player;
use crate::user::{User, files_below};
use std::fs;
use testbed::output;
use testbed::product::ps2cheat;

const LISTS: &str = "\"Harbour Run /ID SLUS_200.62\"\nMastercode\n90100100 0C040000\n\
    Wide Screen 16:9\n20300010 00000169\n21:9\n20300010 00000219\n\
    \"Quay Racer /ID SLES_999.01\"\nMastercode\n90100200 0C040010\n16:9 Picture\n20300020 00000169\n";

fn with_widescreen() -> User {
    let mut user = User::new();
    user.drops(&[user.write("lists.txt", LISTS), HARBOUR_2.write(&user), ANCHOR.write(&user)]);
    user.click("Widescreen");
    user
}

#[test]
fn one_tick_covers_every_game_and_those_that_come_later() {
    let mut user = with_widescreen();
    assert_eq!(user.export_for_opl().keys().collect::<Vec<_>>(), ["SLUS_200.62.cht"]);
    user.restart();
    user.drops(&[QUAY.write(&user)]);
    user.click("What each game gets");
    for text in
        ["Widescreen: 2 of 3 games", "16:9 Picture, from a cheat list", "None: no list has one"]
    {
        user.sees(text);
    }
    user.click("Close");
    let mut player = Player::starting(&user.write_menu(), Default::default(), Some(QUAY));
    assert_eq!(player.written(), Words::from([(0x30_0020, 0x169)]));

    user.click("Widescreen");
    assert!(user.export_for_opl().is_empty());
    assert!(Player::starting(&user.write_menu(), player.console, Some(QUAY)).written().is_empty());
}

#[test]
fn the_command_makes_the_same_files_also_with_a_game_that_does_without() {
    let mut user = with_widescreen();
    user.drops(&[QUAY.write(&user)]);
    user.open_game("harbour", 0);
    user.sees("Only ticked (1)");
    user.click("Wide Screen 16:9");
    user.restart();
    user.open_game("harbour", 0);
    user.sees("Only ticked (0)");

    let folder = user.path("");
    let run = |arguments: &str| {
        let common = "lists.txt --against discs --fold --for-all widescreen --except SLUS-20062";
        output(
            ps2cheat()
                .unwrap()
                .current_dir(&folder)
                .args(format!("{arguments} {common}").split(' ')),
        )
        .unwrap()
    };
    run("build -o command.elf");
    let elf = user.write_menu();
    assert!(elf == fs::read(user.path("command.elf")).unwrap());
    assert!(Player::starting(&elf, Default::default(), Some(HARBOUR_2)).written().is_empty());
    run("convert --to aethersx2 -o phone");
    let files = user.export("For AetherSX2…", "Folder");
    assert_eq!((files.len(), &files), (1, &files_below(&user.path("phone"))));
}

#[test]
fn another_variant_takes_the_place_of_the_recommended_one() {
    let mut user = with_widescreen();
    user.open_game("harbour", 0);
    user.click("21:9");
    user.sees("Only ticked (1)");
    let text = user.export_for_opl().remove("SLUS_200.62.cht").unwrap();
    assert!(text.contains("00000219") && !text.contains("00000169"), "{text}");
}

#[test]
fn two_windows_share_the_setting_and_its_exceptions() {
    let mut first = User::new();
    first.drops(&[first.write("lists.txt", LISTS)]);
    let mut second = first.second_window();
    first.click("Widescreen");
    first.open_game("quay", 0);
    first.click("16:9 Picture");
    second.open_game("harbour", 0);
    second.click("21:9");
    second.restart();
    second.click("What each game gets");
    second.sees("21:9, your own choice");
    second.sees("None: switched off for this game");
}

#[test]
fn an_exception_from_the_pc_costs_the_console_no_tick_and_ends_with_the_next_menu() {
    let mut user = with_widescreen();
    user.drops(&[user.write("more.txt", "\"More /ID SLUS_200.62\"\nFuel\n20300000 00000064\n")]);
    let mut player = Player::starting(&user.write_menu(), Default::default(), Some(HARBOUR_2));
    player.switch("fuel").written();
    for words in [&[(0x30_0000, 0x64)][..], &[(0x30_0000, 0x64), (0x30_0010, 0x169)]] {
        user.open_game("harbour", 0);
        user.click("Wide Screen 16:9");
        player = Player::starting(&user.write_menu(), player.console, Some(HARBOUR_2));
        assert_eq!(player.written(), words.iter().copied().collect::<Words>());
    }
}
