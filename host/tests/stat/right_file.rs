//! An editor works on its own game's save, or on none.

use crate::{Folder, save, with};

const SET: &str = "--set Gold=7";

#[test]
fn another_games_save_is_refused_however_it_is_named() {
    let folder = Folder::new();
    folder.write("G.CHT", "; File: BASLUS-20062SLOT1/data\nU16:110:Gold");
    folder.loose_save("BESLES-50001", save(64, &[]));
    folder.write("bare/BESLES-50001/data", save(64, &[]));
    folder.write("BESLES-50001X", save(64, &[]));
    for command in ["new-card card.ps2", "copy BESLES-50001 card.ps2", "copy BESLES-50001 o.psu"] {
        folder.out(&format!("save {command}"));
    }
    for holder in ["card.ps2", "o.psu", "BESLES-50001"] {
        let refusal = "no save of that game, but only:\n  BESLES-50001";
        folder.fails(&format!("stat run G.CHT {holder} {SET}"), refusal);
    }
    for file in
        ["card.ps2/BESLES-50001/data", "o.psu/data", "bare/BESLES-50001/data", "BESLES-50001X"]
    {
        folder.fails(&format!("stat run G.CHT {file} {SET}"), "is of another game");
    }
    // Another slot of the same game is the user's to name.
    folder.loose_save("BASLUS-20062SLOT2", save(64, &[]));
    folder.out("save copy BASLUS-20062SLOT2 card.ps2");
    folder.fails(&format!("stat run G.CHT card.ps2 {SET}"), "card.ps2/BASLUS-20062SLOT2/data");
    folder.out(&format!("stat run G.CHT card.ps2/BASLUS-20062SLOT2/data {SET}"));
}

#[test]
fn what_only_looks_like_a_save_is_named_and_left_alone() {
    let folder = Folder::new();
    folder.write("G.CHT", "; File: data\nU16:110:Gold");
    let broken_card = |options: &str, name: &str| {
        folder.out(&format!("save new-card {name} {options}"));
        with(folder.read(name), &[(0, b"\0\0\0\0")])
    };
    for (bytes, what) in [
        (save(500, &[(0, b"PK\x03\x04")]), "it is a ZIP"),
        (save(500, &[(0, b"7z\xBC\xAF\x27\x1C")]), "it is a 7-Zip archive"),
        (save(128 << 10, &[(0, b"MC")]), "it is a PS1 memory card"),
        (broken_card("--size 1", "a.ps2"), "memory card whose first page is damaged"),
        (broken_card("--size 32", "a.bin"), "memory card whose first page is damaged"),
    ] {
        folder.write("file", &bytes);
        folder.fails(&format!("stat run G.CHT file {SET} --force --checksum ignore"), what);
        assert!(folder.read("file") == bytes);
    }
}

#[test]
fn values_outside_the_editors_limits_raise_a_doubt() {
    let folder = Folder::new();
    folder.write(
        "G.CHT",
        "U16 0..999:110:Gold\nU8 1..99:112:Level\n[Boat]\n01=Tug\nU8 $Boat:113:Boat",
    );
    let set = &format!("stat run G.CHT a.sav {SET}");
    folder.write("a.sav", save(64, &[(16, &[5, 0, 3, 1])]));
    assert!(!folder.said(set).contains("may not be"));
    folder.write("a.sav", save(64, &[(16, &[5, 0, 3, 2])]));
    assert!(folder.said(set).contains("Boat is 2, where it takes Tug"));
    folder.write("a.sav", save(64, &[(16, &[5, 0, 0, 2])]));
    folder.fails(set, "a.sav may not be the save that the editor is for: Level is 0");
    assert_eq!(folder.out(&format!("{set} --force")), "Gold: 5 -> 7\n");
}

#[test]
fn an_icon_is_neither_offered_nor_edited_and_a_zip_is_named_from_within() {
    let folder = Folder::new();
    folder.write("G.CHT", "; File: BASLUS-20062/data\nU16:110:Gold");
    folder.loose_save("BASLUS-20062S2", save(64, &[]));
    folder.out("save copy BASLUS-20062S2 two.psu");
    let (_, _, said) = folder.run(&format!("stat run G.CHT two.psu {SET}"));
    assert!(said.contains("S2/data") && !said.contains("icon.sys"), "{said}");
    folder.fails(&format!("stat run G.CHT two.psu/icon.sys {SET}"), "the console's browser");
    folder.write("got.zip", save(500, &[(0, b"PK\x03\x04")]));
    folder.fails(&format!("stat run G.CHT got.zip/two.psu {SET}"), "it is a ZIP");
}
