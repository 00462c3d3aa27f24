//! `stat run`.

use crate::{Folder, save, summed, with};

pub const PARTY: &str = "Dungeon Party\r\nby A. Player\r\n\r\n; Edit PARTY.SAV\r\n\
    INT:100:Gold\r\n\
    RECORD:10:Which character (1-3)\r\n\
    INT:110:Hit Points\r\n\
    U8 1..99:112:Level: now\r\n\
    [Weapon]\r\n00=Fists\r\n1A=Épée\r\n\
    U8 $Weapon:113:Weapon\r\n\x1A";

pub fn party() -> (Folder, Vec<u8>) {
    let folder = Folder::new();
    let bytes = save(0x60, &[(0, b"\xFE\xFF"), (0x10, &[10, 0, 1, 0]), (0x20, &[20, 0, 2, 0x1A])]);
    folder.write("P.CHT", PARTY);
    folder.write("p.sav", &bytes);
    (folder, bytes)
}

#[test]
fn an_editor_shows_its_notes_and_each_value_with_its_limits_however_it_was_saved() {
    let (folder, _) = party();
    let expected = "Dungeon Party\nby A. Player\nEdit PARTY.SAV\n\n\
        Gold -2 (-32768 to 32767)\n\
        Which character (1-3): 2\n\
        Hit Points 20 (-32768 to 32767)\n\
        Level: now 2 (1 to 99)\n\
        Weapon Épée (Fists, Épée)\n";
    let typed = PARTY.replace("INT:110:", " int : 0x110 :\t").replace(":Gold", ":Gold ; shared");
    for bytes in [
        PARTY.into(),
        format!("\u{FEFF}{}", typed.replace("\r\n", "\n")).into_bytes(),
        PARTY.replace("\r\n", "\r").chars().map(|c| c as u8).collect(),
        format!("\u{FEFF}{PARTY}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        folder.write("P.CHT", bytes);
        assert_eq!(folder.out("stat run P.CHT p.sav --record 2"), expected);
    }
}

#[test]
fn an_edit_changes_only_its_bytes_and_no_backup_is_overwritten() {
    let (folder, first) = party();
    let set = "stat run P.CHT p.sav --record 2 --set hit_points=999 --set Weapon=fists";
    assert_eq!(
        folder.out(set),
        "Hit Points of character 2: 20 -> 999\nWeapon of character 2: Épée -> Fists\n"
    );
    let second = with(first.clone(), &[(0x20, &[0xE7, 3, 2, 0])]);
    folder.out("stat run P.CHT p.sav --set Gold=-32768");
    assert_eq!(folder.read("p.sav"), with(second.clone(), &[(0, &[0, 0x80])]));
    assert_eq!([folder.read("p.sav.1.bak"), folder.read("p.sav.2.bak")], [first, second]);
}

#[test]
fn one_wrong_setting_changes_nothing() {
    let (folder, bytes) = party();
    folder.write("P.CHT", PARTY.replace("INT:100:Gold", "INT:100:Gold\nINT:15F:Far\nU8:101:High"));
    for (options, message) in [
        ("--set Gold=32768", "from -32768 to 32767"),
        ("--set Gold=1.5", "a whole number"),
        ("--set Far=1", "past the end"),
        ("--set High=1", "share bytes"),
        ("--set Silver=1", "Hit Points"),
        ("--set Weapon=Fists", "needs --record"),
        ("--record 1 --set Level:_now=100", "from 1 to 99"),
        ("--record 1 --set Weapon=Axe", "Fists (0), Épée (26)"),
        ("--record 0", "count from 1"),
        ("--record 4", "no record 4"),
    ] {
        folder.fails(&format!("stat run P.CHT p.sav --set Gold=5 {options}"), message);
    }
    folder.write("P.CHT", PARTY.replace(" (1-3)", ""));
    for record in [6, usize::MAX] {
        folder
            .fails(&format!("stat run P.CHT p.sav --record {record} --set Gold=5"), "past the end");
    }
    assert_eq!(folder.read("p.sav"), bytes);
    assert!(!folder.path("p.sav.1.bak").exists());
}

#[test]
fn a_faulty_editor_is_refused_by_line() {
    let (folder, _) = party();
    for (text, message) in [
        ("INT:0FF:Gold", "P.CHT:1: offsets count from 100"),
        ("Title\nINT:1G0:Gold", "P.CHT:2: the offset"),
        ("LONG:100:Gold", "P.CHT:1: there is no type LONG"),
        ("INT 100 Gold\nINT:102:Food", "P.CHT:1: a stat is TYPE:OFFSET:NAME"),
        ("INT:100:Gold\nRECORD 10 Who\nINT:102:Food", "P.CHT:2:"),
        ("; Title\nCHECKSUM:104 SUM8 as U32 from 108 to END\nINT:100:Gold", "P.CHT:2: a checksum"),
        ("CHEKSUM:104:SUM8 as U32 from 108 to END\nINT:100:Gold", "P.CHT:1: a checksum"),
        ("U33 0..99:104:Food\nINT:100:Gold", "P.CHT:1: there is no type U33"),
        ("U33:10:Food\nINT:100:Gold", "P.CHT:1: there is no type U33"),
        ("RECRD:40:Who\nINT:100:Gold", "P.CHT:1: a record is written"),
        ("RECORD:0:Who", "above 0"),
        ("\0\x01", "it is not text"),
        ("U8 0..300:100:Level", "range within U8"),
        ("U8 $Item:100:Item", "no map [Item]"),
        ("[Item]\n100=Rope\nU8 $Item:100:Item", "does not fit in U8"),
        ("Mastercode\n90100008 0C040008", "is it a cheat list?"),
    ] {
        folder.write("P.CHT", text);
        folder.fails("stat run P.CHT p.sav", message);
    }
}

#[test]
fn a_checksum_is_kept_right_and_a_doubtful_one_is_asked_about() {
    let folder = Folder::new();
    folder.write("P.CHT", "Made at 10:30:15\nDate:12:05:97\nRecords: 5 heroes\nINT:100:Gold");
    folder.write("p.sav", summed(save(64, &[])));
    folder.out("stat run P.CHT p.sav --set Gold=5");
    assert_eq!(folder.read("p.sav"), summed(save(64, &[(0, &[5, 0])])));

    // These are the check values of CRC-32 for "123456789" and "223456789".
    folder.write("D.CHT", "ASCII1:104:Digit");
    folder.write("d.sav", b"\xCB\xF4\x39\x26123456789");
    folder.out("stat run D.CHT d.sav --set Digit=2");
    assert_eq!(folder.read("d.sav"), b"\xF2\x79\x05\xE3223456789");

    folder.write("p.sav", [1, 0, 3, 4, 5, 13]);
    folder.fails("stat run P.CHT p.sav --set Gold=2", "may be an 8-bit sum at the end");
    folder.out("stat run P.CHT p.sav --set Gold=2 --checksum keep");
    folder.out("stat run P.CHT p.sav --set Gold=9 --checksum ignore");
    assert_eq!(folder.read("p.sav"), [9, 0, 3, 4, 5, 14]);
}

#[test]
fn an_editor_names_what_it_would_not_change_as_meant() {
    let folder = Folder::new();
    folder.write("A.CHT", "; File: ONE/data\nINT:100:Gold\nRECORD:10:Who\nINT:102:HP\n");
    folder.write("saves/TWO/data", save(0x40, &[]));
    folder.fails("stat run A.CHT saves --set Gold=1", "the editor is for ONE/data");
    let (code, _, said) = folder.run("stat run A.CHT saves/TWO/data --record 2 --set Gold=1");
    assert!(code == 0 && said.contains("all records share it"), "{said}");
}
