//! Instructions, prose and the trimmings of web pages, which are neither titles nor headings.

use crate::Folder;
use serde_json::json;

const OAR: &str = "20310000 00000063";
const SAIL: &str = "10310004 000003E7";
const PAD: &str = "D0310100 0000FBFF";

fn read(list: &str) -> Folder {
    let list = list.replace("OAR", OAR).replace("SAIL", SAIL).replace("PAD", PAD);
    Folder::with_list(format!("\"G /ID SLUS_299.02\"\n{list}\n"))
}

#[test]
fn a_remark_is_a_note_on_the_cheat_that_it_is_about() {
    let lists = [
        ("Oars\nPAD\nOAR\nPress L1 to activate.\nSails\nPAD\nSAIL", ["Press L1 to activate.", ""]),
        ("Oars\nOAR\nPress L1 to activate.\nSails\nPAD\nSAIL", ["", "Press L1 to activate."]),
        ("Oars\nPAD\nOAR\n(Press: L1)\nSails\nPAD\nSAIL", ["", "(Press: L1)"]),
        ("Oars\n(Press L1)\nPAD\nOAR\nSails\nSAIL", ["(Press L1)", ""]),
        ("Oars\nOAR\n\nCalm seas only.\nSails\nSAIL", ["", "Calm seas only."]),
        ("Oars\nOAR\nSails\nSAIL\nCalm seas only.", ["", "Calm seas only."]),
        (
            "Oars\nOAR\nRowing out of the harbour will\nfreeze the game\nSails\nSAIL",
            ["Rowing out of the harbour will freeze the game", ""],
        ),
        (
            "Oars\nYou must be in a boat when the\nlevel starts\nOAR\nSails\nSAIL",
            ["You must be in a boat when the level starts", ""],
        ),
        ("Hi all, two new ones\n\nOars\nCode:\nOAR\nSails\n[UNKNOWN]\nSAIL\nEnjoy!", ["", ""]),
    ];
    for (list, notes) in lists {
        let folder = read(list);
        assert_eq!(folder.cheats("path"), json!(["Oars", "Sails"]), "{list}");
        assert_eq!(folder.cheats("note"), json!(notes), "{list}");
    }
}

#[test]
fn titles_and_headings_that_resemble_remarks_stay() {
    let lists = [
        ("Boat\nPress L1 For Oars\nOAR\nSails\nSAIL", ["Boat/Press L1 For Oars", "Boat/Sails"]),
        ("Hull\n(Green)\nOAR\n(Black)\nSAIL", ["Hull/(Green)", "Hull/(Black)"]),
        ("Press L1 For:\nOars\nOAR\nSails\nSAIL", ["Press L1 For:/Oars", "Press L1 For:/Sails"]),
        (
            "Boat Codes\nUse at sea.\nOars\nOAR\nSails\nSAIL",
            ["Boat Codes/Oars", "Boat Codes/Sails"],
        ),
        ("Code:\nOAR\n//@cheat Code:\nSAIL", ["Untitled", "Code:"]),
    ];
    for (list, paths) in lists {
        assert_eq!(read(list).cheats("path"), json!(paths), "{list}");
    }
}

#[test]
fn a_device_under_a_title_is_no_title() {
    let folder = read("Boat Codes\n Oars by Ann, Bo\nCodebreaker v7+\nOAR\nGameShark v3\nSAIL");
    assert_eq!(folder.cheats("path"), json!(["Boat Codes/Oars", "Boat Codes/Oars (GameShark v3)"]));
    assert_eq!(folder.cheats("author")[0], "Ann, Bo");
}

#[test]
fn rows_of_a_table_lose_their_numbers() {
    for rows in
        ["1\tOars\tOAR\nSAIL\n2\t100% Sails\tPAD\nSAIL", "1OarsOAR\nSAIL\n2100% SailsPAD\nSAIL"]
    {
        let folder = read(&format!("Boat\n{rows}"));
        assert_eq!(folder.cheats("path"), json!(["Boat/Oars", "Boat/100% Sails"]), "{rows}");
        assert_eq!(folder.cheats("lines"), json!([[OAR, SAIL], [PAD, SAIL]]), "{rows}");
    }
}

#[test]
fn a_table_of_values_is_found_anywhere_in_its_game() {
    let bait = "Bait Slot 1\n00310008 000000??";
    let table = "Bait Digits\n0F - Worm\n10 - Fly\n1A - Grub";
    let nets = "Net Digits\n01 - Fine\n02 - Coarse\nNet\n00310009 000000??";
    let lists = [
        format!("{bait}\nSails\nSAIL\n{table}"),
        format!("{table}\n{bait}\nSails\nSAIL"),
        format!("{table}\n{bait}\n{nets}"),
        format!("{bait}\nLive\n0F - Worm\n10 - Fly\nDried\n1A - Grub\nSails\nSAIL"),
    ];
    for list in lists {
        let folder = read(&list);
        assert_eq!(folder.cheats("path")[0], "Bait Slot 1", "{list}");
        let entries = &folder.game()["maps"].as_array().unwrap().clone();
        let baits = entries.iter().find(|map| map["name"] == "Bait_Slot").expect(&list);
        assert_eq!(baits["entries"][2], json!({ "value": 0x1A, "label": "Grub" }), "{list}");
    }
}

#[test]
fn an_enable_code_is_known_in_other_languages() {
    for title in ["マスターコード", "必须码", "Мастер-код", "Código Maestro", "CODIGO MESTRE"]
    {
        let folder = read(&format!("{title}\n90100100 0C040000\nOAR\nSails\nSAIL"));
        assert_eq!(folder.cheats("enables"), json!([true, false]), "{title}");
    }
}

#[test]
fn an_enable_code_may_be_only_a_test() {
    let folder = read("Enable Code\n90100100 0C040000\nC0100200 00001234\nSails\nSAIL");
    assert_eq!(folder.cheats("unusable"), json!([null, null]));
    let said =
        folder.run(&["convert", "list.txt", "--to", "opl", "--cheat", "Sails", "-o", "o.cht"]);
    let written = folder.text("o.cht");
    assert!(written.contains("00100200") && written.contains(SAIL), "{written}{}", said.err);
    assert!(!said.err.contains("left out"), "{}", said.err);
}
