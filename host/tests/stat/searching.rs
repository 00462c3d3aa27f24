//! `search`, `narrow` and `trial`.

use crate::{Folder, RAM, save, summed, with};
use std::fs;

#[test]
fn a_number_is_found_in_every_encoding_at_once() {
    let folder = Folder::new();
    let pieces: [(usize, &[u8]); 7] = [
        (0x10, b"\xD2\x04\0\0"),
        (0x21, b"\xD2\x04"),
        (0x30, b"\0\0\x04\xD2"),
        (0x40, &1234.4f32.to_le_bytes()),
        (0x50, b"\x12\x34"),
        (0x60, b"\x34\x12\0"),
        (0x70, b"001234"),
    ];
    folder.write("a.sav", save(256, &pieces));
    assert_eq!(
        folder.out("stat search 1,234 a.sav --cht TRIAL.CHT"),
        "7 candidates in a.sav\n\
         1 0x00000010 I32 1234 or U32, INT, U16\n\
         2 0x00000040 FLOAT 1234.4\n\
         3 0x00000021 INT 1234 or U16\n\
         4 0x00000030 I32BE 1234 or U32BE, I16BE, U16BE\n\
         5 0x00000050 BCD4 1234\n\
         6 0x00000060 BCD6LE 1234 or BCD4LE\n\
         7 0x00000070 ASCII6 1234 or ASCII5, ASCII4\n"
    );
    assert!(folder.text("TRIAL.CHT").contains("\r\nINT:121:Trial INT #3\r\n"));
    folder.out("stat run TRIAL.CHT a.sav --set Trial_BCD4_#5=99");
    assert_eq!(folder.read("a.sav")[0x50..0x52], [0, 0x99]);

    folder.write("MINE.CHT", "INT:100:Gold\n");
    folder.fails("stat list --cht MINE.CHT", "left as it is");
    folder.fails("stat list --cht a.sav", "left as it is");
}

#[test]
fn an_unknown_value_is_narrowed_in_a_dump_and_a_step_can_be_undone() {
    let folder = Folder::new();
    let dump = |health: f32, other: u8| {
        with(vec![0; RAM], &[(0x20_0000, &health.to_le_bytes()), (0x1FF_FFFF, &[other])])
    };
    folder.write("1.bin", dump(80.0, 9));
    folder.write("2.bin", dump(61.7, 3));
    assert_eq!(folder.out("stat search 1.bin unknown"), "at least 33554432 candidates\n");
    assert!(!folder.out("stat narrow increased 2.bin").contains("FLOAT"));
    folder.out("stat narrow --undo");
    let fallen = folder.out("stat narrow decreased 2.bin");
    assert!(fallen.contains("0x00200000 FLOAT 61.7") && fallen.contains("0x01FFFFFF U8 3"));
    assert_eq!(folder.out("stat narrow unchanged"), fallen);
    folder.fails("stat narrow changed", "stays as it was");
    assert_eq!(folder.out("stat narrow 62"), "1 candidate\n1 0x00200000 FLOAT 61.7\n");

    folder.write("a.sav", [0; 16]);
    folder.fails("stat narrow 0 a.sav", "this is a save");
}

#[test]
fn a_folder_search_names_the_file_and_keeps_backups_off_a_folder_card() {
    let folder = Folder::new();
    folder.write("card/_pcsx2_superblock", 500u16.to_le_bytes());
    folder.write("card/GAME/icon", save(64, &[(8, &500u16.to_le_bytes())]));
    folder.write("card/GAME/data", save(64, &[(4, &500u16.to_le_bytes())]));
    assert!(folder.out("stat search 500 card").starts_with("2 candidates in 2 files\n1 GAME/data"));
    folder.write("card/GAME/data", save(64, &[(4, &450u16.to_le_bytes())]));
    assert!(folder.out("stat narrow 450").starts_with("1 candidate in GAME/data\n"));
    folder.out("stat keep Gold --to G.CHT");
    folder.out("stat run G.CHT card --set Gold=7");
    assert_eq!(folder.read("card/GAME/data"), save(64, &[(4, &[7, 0])]));
    assert_eq!(fs::read_dir(folder.path("card/GAME")).unwrap().count(), 2);
    assert!(folder.path("card.bak/GAME/data.1.bak").exists());
}

#[test]
fn a_trial_tells_the_real_candidate_and_then_its_width_and_leaves_the_save_as_it_was() {
    let folder = Folder::new();
    let original = summed(save(64, &[(4, &[40, 40]), (16, &[40, 0, 0, 0]), (32, b"40")]));
    folder.write("a.sav", &original);
    assert!(folder.out("stat search 40 a.sav").starts_with("4 candidates"));
    let mut left = String::new();
    for _ in 0..2 {
        folder.out("stat trial");
        let tried = folder.read("a.sav");
        assert!(tried != original && tried == summed(tried[..64].into()));
        folder.fails("stat search 1 a.sav", "a trial is under way");
        folder.fails("stat trial --saw 40", "no candidate was given that number");
        left =
            folder.out(&format!("stat trial --saw {}", u16::from_le_bytes([tried[16], tried[17]])));
        assert_eq!(folder.read("a.sav"), original);
    }
    assert_eq!(left, "1 candidate in a.sav\n1 0x00000010 INT 40 or U16\n");
    assert_eq!(folder.read("a.sav.1.bak"), original);
}

#[test]
fn ending_a_trial_keeps_what_the_game_has_saved_since() {
    let folder = Folder::new();
    folder.write("a.sav", save(32, &[(4, &[40]), (8, &[40])]));
    folder.out("stat search 40 a.sav");
    folder.out("stat trial");
    folder.write("a.sav", with(folder.read("a.sav"), &[(8, &[77]), (20, &[5])]));
    folder.out("stat trial --cancel");
    assert_eq!(folder.read("a.sav"), save(32, &[(4, &[40]), (8, &[77]), (20, &[5])]));
}

#[test]
fn a_search_and_a_trial_saved_by_version_1_go_on() {
    let folder = Folder::new();
    // Both name their target `a.sav`, relative to where they are used.
    folder.write(".ps2cheat-search/1.step", include_bytes!("fixtures/version-1.step"));
    folder.write(".ps2cheat-search/current.trial", include_bytes!("fixtures/version-1.trial"));
    folder.write("a.sav", summed(save(32, &[(4, &[1, 0]), (16, b"002")])));
    assert_eq!(
        folder.out("stat list"),
        "2 candidates in a.sav\n1 0x00000004 INT 300 or U16\n2 0x00000010 ASCII3 300\n"
    );
    assert!(folder.out("stat trial --saw 2").ends_with("\n1 0x00000010 ASCII3 300\n"));
    assert_eq!(folder.read("a.sav"), summed(save(32, &[(4, &[0x2C, 1]), (16, b"300")])));

    let later = with(include_bytes!("fixtures/version-1.step").into(), &[(16, &[3])]);
    folder.write(".ps2cheat-search/9.step", later);
    folder.fails("stat list", "a later release");
}

#[test]
fn what_cannot_be_searched_is_refused_with_its_reason() {
    let folder = Folder::new();
    folder.write("a.sav", save(16, &[]));
    folder.write("cut.p2s", b"PK\x03\x04");
    fs::File::create(folder.path("huge")).unwrap().set_len(1 << 32).unwrap();
    folder.fails("stat narrow 5", "there is no search yet");
    folder.fails("stat search 5 a.sav", "no candidates");
    folder.fails("stat search 5 missing.sav", "cannot read missing.sav");
    folder.fails("stat search 5 a.sav/inner", "not a memory card");
    folder.fails("stat search 5 cut.p2s", "not a whole savestate");
    folder.fails("stat search 5 huge", "limit of 256 MB");
    // Windows would look at a port, and nothing listens at one that has just been given up.
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    folder.fails(&format!("stat search 5 --pcsx2 --slot {port}"), "PCSX2 does not answer");
    for wrong in ["stat search 87,5 a.sav", "stat search 5", "stat narrow more"] {
        assert_eq!(folder.run(wrong).0, 2, "{wrong}");
    }
}

#[test]
fn limits_and_amounts_narrow_a_search() {
    let folder = Folder::new();
    let stats = |values: [u16; 3]| {
        let [a, b, c] = values.map(u16::to_le_bytes);
        folder.write("a.sav", save(64, &[(8, &a), (16, &b), (24, &c)]));
    };
    let left = |command: &str| {
        let listed = folder.out(command);
        [8, 16, 24].map(|offset| listed.contains(&format!("0x{offset:08X} INT")))
    };
    stats([500, 600, 700]);
    assert_eq!(left("stat search >500 a.sav --type INT"), [false, true, true]);
    assert_eq!(left("stat narrow <700"), [false, true, false]);
    assert_eq!(left("stat search -5..600 a.sav --type INT"), [true, true, false]);
    assert_eq!(left("stat search a.sav 500..700"), [true; 3]);
    stats([525, 575, 701]);
    assert_eq!(left("stat narrow changed --by 25"), [true, true, false]);
    folder.out("stat narrow --undo");
    assert_eq!(left("stat narrow decreased --by 25"), [false, true, false]);
    for wrong in ["stat narrow 5 --by 1", "stat narrow changed --by 0", "stat search 5..x a.sav"] {
        assert_eq!(folder.run(wrong).0, 2, "{wrong}");
    }
}

#[test]
fn text_is_found_in_each_spelling_and_bytes_with_gaps() {
    let folder = Folder::new();
    folder.write(
        "a.sav",
        save(64, &[(0, b"Rez"), (8, b"\x82q\x82\x85\x82\x9A"), (32, b"R\0e\0z\0")]),
    );
    assert_eq!(
        folder.out("stat search --text Rez a.sav"),
        "3 places in a.sav\n1 0x00000000 TEXT \"Rez\"\n2 0x00000008 SJIS \"Ｒｅｚ\"\n3 0x00000020 UTF16 \"Rez\"\n"
    );
    folder.write("a.sav", with(folder.read("a.sav"), &[(0, b"Eden"), (40, b"Eden")]));
    assert!(folder.out("stat narrow unchanged").starts_with("2 places"));
    folder.out("stat narrow --undo");
    assert_eq!(
        folder.out("stat narrow --text Eden"),
        "1 place in a.sav\n1 0x00000000 TEXT \"Eden\"\n"
    );
    folder.fails("stat narrow 5", "search for text or bytes");
    folder.fails("stat trial", "ps2cheat hex");
    assert!(
        folder
            .out("stat search --bytes ??_00_65_??_7a a.sav")
            .ends_with("0x00000020 BYTES 52 00 65 00 7A\n")
    );
    assert_eq!(folder.run("stat search --bytes 5 a.sav").0, 2);
}
