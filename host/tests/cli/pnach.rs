//! Reading PCSX2's files.

use crate::Folder;
use serde_json::json;

fn lines(patches: &str) -> String {
    let patches: String = patches.split(' ').map(|fields| format!("patch={fields}\n")).collect();
    let folder = Folder::with_list(format!("gametitle=G\n[C]\n{patches}"));
    match folder.cheats("unusable")[0].as_str() {
        Some(reason) => reason.into(),
        None => folder.expand("C", &[]).trim().replace('\n', ", "),
    }
}

#[test]
fn every_data_type_becomes_the_same_bytes() {
    let cases = [
        ("1,EE,100001,byte,1FF", "00100001 000000FF"),
        ("1,EE,00100002,short,3e7", "10100002 000003E7"),
        ("2,EE,20100000,word,3c013f40", "20100000 3C013F40"),
        ("1,EE,00100000,double,1122334455667788", "20100000 55667788, 20100004 11223344"),
        ("1,EE,00100000,beshort,1122", "10100000 00002211"),
        ("1,EE,00100000,beword,11223344", "20100000 44332211"),
        ("1,EE,00100000,bedouble,1122334455667788", "20100000 44332211, 20100004 88776655"),
        (
            "1,EE,00100001,bytes,1122334455667788",
            "00100001 00000011, 10100002 00003322, 20100004 77665544, 00100008 00000088",
        ),
        ("1,EE,00100002,word,11223344", "10100002 00003344, 10100004 00001122"),
        ("1,EE,D0100000,extended,1 1,EE,100004,extended,2", "D0100000 00000001, 00100004 00000002"),
        ("0,EE,00100000,word,1 3,EE,20100004,extended,2", "A0100000 00000001, A0100004 00000002"),
        ("0,EE,00100000,short,1122 0,EE,00100002,short,3344", "A0100000 33441122"),
        (
            "0,EE,00100001,byte,11 0,EE,10100006,extended,3344",
            "AC100001 00000011, AE100006 00003344",
        ),
        ("0,EE,40100000,extended,20001 0,EE,7,extended,1", "A0100000 00000007, A0100004 00000008"),
        ("1,EE,20100002,extended,11223344", "10100002 00003344, 10100004 00001122"),
        ("1,EE,70100001,extended,101122", "70100001 00000022, 70100002 00000011"),
        ("1,EE,D0100000,extended,1 1,EE,100000,byte,2", "00000000 00000000, 00100000 00000002"),
    ];
    for (patches, expected) in cases {
        assert_eq!(lines(patches), expected);
    }
}

#[test]
fn a_plain_write_is_not_guarded_by_a_condition() {
    let guarded = |address| {
        lines(&format!("1,EE,D0100000,extended,1 1,EE,{address},word,2 1,EE,20100008,extended,3"))
    };
    assert_eq!(guarded("00100004"), "20100004 00000002, D0100000 00000001, 20100008 00000003");
    assert_eq!(guarded("00100000"), "D0100000 00000001, 20100008 00000003, 20100000 00000002");
}

#[test]
fn what_a_console_cannot_do_is_named() {
    let cases = [
        ("1,IOP,00100000,word,1", "I/O processor"),
        ("0,EE,D0100000,extended,1 0,EE,00100004,byte,1", "other than writes at start-up"),
        ("1,EE,70000000,word,1", "70000000 is not in RAM"),
        ("1,EE,00100000,word", "five fields"),
        ("1,EE,00100000,word,12G4", "not hex"),
    ];
    for (patches, reason) in cases {
        assert!(lines(patches).contains(reason), "{}", lines(patches));
    }
    let folder = Folder::with_list(
        "[A]\ndpatch=0,1,1,0,1,0,2\n[B]\ngsinterlacemode=1\n[C]\ngsaspectratio=16:9\npatch=1,EE,100000,word,1\n",
    );
    assert_eq!(
        folder.cheats("unread"),
        json!([["dpatch=0,1,1,0,1,0,2"], ["gsinterlacemode=1"], []])
    );
    folder.fails("check list.txt", "gsinterlacemode=1 is a PCSX2 display setting");
    assert_eq!(
        folder.cheats("display"),
        json!([[], ["gsinterlacemode=1"], ["gsaspectratio=16:9"]])
    );
}

#[test]
fn labels_nest_join_and_return() {
    let patch = "patch=1,EE,20100000,extended,00000001 // was 0";
    let labels =
        ["Items\\Slot 1\\Rope", "Items\\Slot 1\\Rope", "Items\\All", "Speed", "Items\\All"];
    let sections =
        labels.map(|label| format!("[{label}]\nauthor=Zoë\ndescription=Save first\n{patch}\n"));
    let folder = Folder::with_list(format!(
        "gametitle=G (SLUS-20062) [7EA439F5]\n{patch}\n{}",
        sections.concat()
    ));
    assert_eq!(
        folder.cheats("path"),
        json!(["Patches", "Items/Slot 1/Rope", "Items/All", "Speed", "Items/All"])
    );
    let game = folder.game();
    let rope = &game["cheats"][1];
    assert_eq!(rope["lines"].as_array().unwrap().len(), 2);
    assert_eq!([&rope["author"], &rope["note"]], ["Zoë", "Save first"]);
    assert_eq!(
        [&game["title"], &game["serial"], &game["checksum"]],
        ["G", "SLUS-20062", "7EA439F5"]
    );
}

#[test]
fn a_blank_takes_its_legend_from_the_comments() {
    let folder = Folder::with_list(
        "[Item]\npatch=1,EE,00100000,short,????\n//0001 = Rope\n//0002 = Flare\n",
    );
    assert_eq!(folder.expand("Item", &["Item=Flare"]), "10100000 00000002\n");
}
