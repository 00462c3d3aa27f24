//! Slips in a code, and codes that are easily taken for something else.

use crate::Folder;
use ps2cheat_compiler::Options;
use serde_json::json;

#[test]
fn a_word_for_a_value_does_not_split_its_cheat() {
    let list = "Calm\n20110010 00000000\n20110014 nop\n20110018 03E00008\n10500000 Points\n20310000 00A037A0";
    let folder = Folder::with_list(list);
    assert_eq!(folder.cheats("title"), json!(["Calm", "10500000 Points"]));
    folder.fails("check list.txt", "\"20110014 nop\" is not a whole code line");
}

#[test]
fn one_wrong_digit_among_raw_codes_is_no_cipher() {
    for digit in "23456789ABCDEF".chars() {
        let list = format!("Oars\n20310000 00000063\nSails\n1{digit}310004 000003E7\n");
        Folder::with_list(list).fails("check list.txt", "mistyped digit");
    }
}

#[test]
fn a_letter_that_looks_like_a_digit_is_named() {
    let lines = [
        ("2031O000 00000063", "letter O in place of 0"),
        ("203l0000 OOOOOO63", "letter l in place of 1"),
        ("2031000С 00000063", "non-Latin letter С in place of C"),
    ];
    for (line, reason) in lines {
        Folder::with_list(line).fails("check list.txt", reason);
    }
}

#[test]
fn the_stock_action_replay_master_code_is_read_alone() {
    let folder = Folder::with_list("(M)\nEC878530 1456E60A\n");
    assert_eq!(folder.game()["hooks"], json!(["F0100208 000001FD"]));
}

#[test]
fn a_key_line_means_action_replay_2() {
    let folder = Folder::with_list("(M)\n0E3C7DF2 1853E59E\nOars\nDEADFEFE BCA99BE6\n");
    let library = ps2cheat::lists::load(&[folder.path("list.txt")], &Options::default(), None);
    assert!(library.unwrap().devices.into_iter().eq(["Action Replay 2"]));
}
