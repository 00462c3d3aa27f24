//! Lists are read as their authors meant them.

use crate::Folder;
use serde_json::json;

const CLEAN: &str =
    "\"Café\"\n[Car]\n82=Van\n84=Coupé\nSpeed\nSpawn\n20275FB4 2404$Car\n1027A000 000003E7\n";

#[test]
fn however_a_list_is_saved_it_reads_the_same() {
    let expected = Folder::with_list(CLEAN).game();
    let utf16: Vec<u8> =
        format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 12] = [
        format!("\u{FEFF}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace(' ', "\t").into(),
        CLEAN.replace("275FB4", "275fb4").replace("$Car", "$car").into(),
        CLEAN.replace('\n', " // note\n").into(),
        format!("My cheats\n\n{}", CLEAN.replace('\n', "\n\n// note\n")).into(),
        CLEAN.chars().map(|c| c as u8).collect(),
        utf16,
        CLEAN.replace("1027A000 ", "0x1027A000\u{A0}0x").into(),
        CLEAN.replace("\"Café\"", "“Café”").into(),
        CLEAN.replace("Speed", "/*\n * By someone\n */\n; 20100000 00000001\nSpeed").into(),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(Folder::with_list(variant).game(), expected, "variant {index}");
    }
}

#[test]
fn titles_that_look_like_something_else_stay_titles() {
    let titles = [
        "1-Hit Kills",
        "#1 Driver",
        "Max # Of Lives",
        "9999999 Roman Helmets",
        "Max $",
        "[Bonus]",
        "00000007 = Kick",
    ];
    let cheats = titles.map(|title| format!("{title}\n20100000 00000001\n")).concat();
    let folder = Folder::with_list(format!("\"G\"\n[M]\n01=One\n// two\n02=Two\n{cheats}"));
    assert_eq!(folder.cheats("title"), json!(titles));
    assert_eq!(folder.game()["maps"][0]["entries"].as_array().unwrap().len(), 2);
}

#[test]
fn a_faulty_cheat_is_kept_with_its_reason_and_costs_no_other() {
    let faults = [
        ("40100000 00020001", "cut off"),
        ("20100002 00000001", "not a multiple of 4"),
        ("20080000 00000001", "kernel or the cheat engine"),
        ("20100000 00000001\n2010000 00000001\n20100008 00000001", "not a whole code line"),
        ("20100000 0000O001", "the letter O"),
        ("20100000 00000001 20100004 00000002", "several codes"),
        ("20100000 $Nowhere", "no value map"),
        ("D0100000 00000001", "changes nothing"),
        ("9A100000 0C040000", "plausible master code"),
    ];
    for (lines, reason) in faults {
        let folder = Folder::with_list(format!("\"G\"\nBad\n{lines}\nGood\n20100000 00000001\n"));
        let unusable = folder.cheats("unusable");
        assert!(unusable[0].as_str().unwrap().contains(reason), "{lines}: {unusable}");
        assert_eq!((&unusable[1], folder.cheats("title")), (&json!(null), json!(["Bad", "Good"])));
    }
}

#[test]
fn a_master_code_belongs_to_the_game_and_the_lines_beside_it_become_a_cheat() {
    let folder = Folder::with_list(
        "\"G\"\nEnable Code\n90100100 0C040000\nMastercode\nF0100008 00100100\n20200000 00000001\n",
    );
    assert_eq!(folder.game()["hooks"], json!(["90100100 0C040000", "F0100008 00100100"]));
    assert_eq!(folder.cheats("lines"), json!([["20200000 00000001"]]));
}

#[test]
fn a_block_comment_hides_what_is_inside_it_and_nothing_else() {
    let folder = Folder::with_list(
        "\"G\"\nA\n/* hp */ 20100000 00000001\n20100004 00000002 /* not these:\n20100008 00000003\n\
         */ 2010000C 00000004 /* mp */\n/* by me */ B\n/* a */ /* b */\n20100010 00000005 /* never closed\n20100014 00000006\n",
    );
    assert_eq!(
        folder.expand("A", &[]),
        "20100000 00000001\n20100004 00000002\n2010000C 00000004\n"
    );
    assert_eq!(folder.expand("B", &[]), "20100010 00000005\n20100014 00000006\n");
}

#[test]
fn a_line_that_is_not_read_as_it_looks_is_named() {
    let cases = [
        ("A\n20100004 00000001\n20100000 63 // lives", "list.txt:4: error: \"A\" cannot be used"),
        ("A\n20100000 - 00000063\n20100004 00000001", "two words of eight hex digits"),
        ("[M]\n0X01=One\n02 Two\n03=Three\nA\n20100000 $M", "list.txt:4: warning"),
        ("[One]\npatch=1,EE,100000,word,1\natch=1,EE,100004,word,1", "would pass over this line"),
    ];
    for (lines, message) in cases {
        let said = Folder::with_list(format!("\"G\"\n{lines}\n")).run(&["check", "list.txt"]).err;
        assert!(said.contains(message), "{lines}: {said}");
    }
}
