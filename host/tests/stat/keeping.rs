//! `keep` and `recheck`.

use crate::{Folder, RAM, save, with};

#[test]
fn the_same_stat_of_two_characters_gives_the_record_size() {
    let folder = Folder::new();
    let stats: [(usize, &[u8]); 4] =
        [(2, &[0x10, 0x27]), (0x20, &[44, 1]), (0x68, &[90, 1]), (0x4A, &[7])];
    folder.write("a.sav", save(0x100, &stats));
    let keep = |number: u32, options: &str| {
        folder.out(&format!("stat search {number} a.sav"));
        folder.out(&format!("stat keep {options} --to A.CHT"))
    };
    keep(300, "HP --max 999 --game Dungeon");
    folder.fails("stat keep hp --to A.CHT", "--record 2");
    assert_eq!(keep(346, "HP --record 3"), "a record has 0x24 bytes\nINT 0..999:120:HP\n");
    keep(10_000, "Gold --type U16");
    folder.write("list.txt", "\"Dungeon\"\n[Item]\n07=Rope\n08=Lamp\nSlot\n00200000 $Item\n");
    keep(7, "Item --record 2 --map Item --from list.txt");
    assert_eq!(
        folder.text("A.CHT").replace("\r\n", "\n"),
        "; Dungeon\n; A stat editor for `ps2cheat stat run`\n; File: a.sav\n\
         U16:102:Gold\nRECORD:24:Which character\nINT 0..999:120:HP\n\
         [Item]\n07=Rope\n08=Lamp\nU8 $Item:126:Item\n"
    );
    folder.fails("stat keep Bag_;_left --to A.CHT", "choose another");
    folder.fails("stat keep Bag --to a.sav", "left as it is");
    folder.fails("stat keep Bag --to list.txt", "needs a find in memory");
    folder.fails("stat keep Bag --to A.CHT --max 300", "U8 (0 to 255)");
}

#[test]
fn two_candidates_give_it_too_and_an_editor_keeps_its_encoding() {
    let folder = Folder::new();
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    folder.write("A.CHT", utf16("\u{FEFF}Épée\nint:100:Gold ; all"));
    folder.write("a.sav", save(0x100, &[(0x20, &[44, 1]), (0x60, &[44, 1])]));
    folder.out("stat search 300 a.sav");
    folder.fails("stat keep HP --to A.CHT", "several candidates");
    folder.out("stat keep HP --to A.CHT --candidate 2,1");
    let expected = "\u{FEFF}Épée\nint:100:Gold ; all\nRECORD:40:Which character\nINT:120:HP\n";
    assert_eq!(folder.read("A.CHT"), utf16(expected));
}

#[test]
fn a_stat_that_has_moved_is_found_again() {
    let folder = Folder::new();
    folder.write("A.CHT", "INT 0..999:110:Gold\nU8:114:Keys\n");
    folder.write("1.sav", save(0x100, &[(0x10, &[44, 1]), (0x14, &[3])]));
    folder.write("2.sav", save(0x100, &[(0x30, &[44, 1]), (0x50, &[44, 1]), (0x54, &[3])]));
    let recheck = "stat recheck A.CHT --shows Gold=300 --shows Keys=3";
    assert!(folder.out(&format!("{recheck} 1.sav")).starts_with("Gold is still at 0x00000010\n"));
    folder.fails(&format!("{recheck} 2.sav"), "2 stats moved");
    folder.out("stat keep Gold --to A.CHT --replace");
    assert_eq!(folder.text("A.CHT"), "INT 0..999:150:Gold\nU8:114:Keys\n");
}

#[test]
fn a_find_in_memory_becomes_a_cheat_with_a_range() {
    let folder = Folder::new();
    let pieces: [(usize, &[u8]); 6] = [
        (0x20_0000, &70_000u32.to_le_bytes()),
        (0x20_0010, &[0xEE, 0xEE, 0xD4, 0xFE, 0xEE, 0xEE]),
        (0x20_0020, &87.5f32.to_le_bytes()),
        (0x20_0030, b"\xEE\x56\x78\xEE"),
        (0x20_0100, &80_000u32.to_le_bytes()),
        (0x1000, &90_000u32.to_le_bytes()),
    ];
    folder.write("ram.bin", with(vec![0; RAM], &pieces));
    folder.write(
        "list.txt",
        "\"One\"\r\nOld\r\n20300000 00000001\r\n\"Two\"\r\nOther\r\n20300004 00000001",
    );
    let keep = |number: &str, options: &str| {
        folder.out(&format!("stat search {number} ram.bin"));
        folder.out(&format!("stat keep --to list.txt --game One {options}"))
    };
    let expand =
        |options: &str| folder.out(&format!("expand list.txt --game One --cheat {options}"));
    assert_eq!(
        keep("70000", "Score"),
        "[Score]\nrange 0 to 999999 step 1 default 70000\n\nScore\n20200000 $Score\n"
    );
    assert_eq!(expand("Score --pick Score=255"), "20200000 000000FF\n");
    keep("-300", "Karma");
    assert_eq!(expand("Karma --pick Karma=-2"), "10200012 0000FFFE\n");
    keep("87.5", "\"Fuel\" --max 100");
    assert_eq!(expand("\"Fuel\" --pick Fuel=100"), "20200020 42C80000\n");
    keep("5678", "20200000_00000000 --max 9999");
    assert_eq!(expand("20200000_00000000"), "00200031 00000099\n00200032 00000099\n");
    keep("80000", "Score --record 2");
    assert_eq!(
        expand("Score_by_Character --pick ScoreCharacter=2 --pick Score2=1"),
        "20200100 00000001\n"
    );

    folder.fails("stat keep Score --to list.txt --game One", "already");
    folder.fails("stat keep Score --to list.txt --game One --record 3", "widen its range");
    folder
        .fails("stat keep Score --to list.txt --game One --record 2 --replace", "first character");
    folder.fails("stat keep \"Fuel\" --to list.txt --game One --replace", "another type");
    folder.fails("stat keep New --to list.txt", "several games");
    folder.fails("stat recheck list.txt ram.bin --shows Score=80000", "1 stat moved");
    folder.out("stat keep Score --to list.txt --game One --replace");
    assert_eq!(expand("Score"), "20200100 00011170\n");
    assert!(folder.text("list.txt").ends_with("\r\n\"Two\"\r\nOther\r\n20300004 00000001"));
    folder.out("check list.txt");
    folder.out("stat search 90000 ram.bin");
    folder.fails("stat keep Low --to new.txt", "kernel");
}

#[test]
fn a_kept_cheat_stands_alone_starts_at_its_value_and_goes_only_into_a_list() {
    let folder = Folder::new();
    let floats = [0.035f32, 2.5e9].map(f32::to_le_bytes).concat();
    folder.write("ram.bin", with(vec![0; RAM], &[(0x20_0000, &floats)]));
    folder.write("list.txt", "\"G\"\n//@either Mode\nEasy\nA\n20300000 00000001\n");
    for (number, value) in [("0.035", "20200000 3D0F5C29"), ("2500000000", "20200004 4F1502F9")] {
        folder.out(&format!("stat search {number} ram.bin --type FLOAT"));
        folder.out(&format!("stat keep N{number} --to list.txt"));
        let both = folder.out(&format!("expand list.txt --cheat A --cheat N{number}"));
        assert_eq!(both, format!("20300000 00000001\n{value}\n"));
    }
    assert_eq!(folder.text("list.txt").matches("//@end").count(), 1);
    folder.write("a.sav", save(0x2000, &[(0x1800, &[0])]));
    folder.fails("stat keep N --to a.sav", "left as it is");
    folder.fails("stat keep N --to new.pnach", "convert --to pnach");
    folder.write("A.CHT", "INT:100:Gold\n");
    folder.fails("stat run A.CHT A.CHT --set Gold=1", "A.CHT is the editor");
}

#[test]
fn replacing_moves_only_that_cheat_of_that_game_and_leaves_a_backup() {
    let folder = Folder::new();
    folder.write("ram.bin", with(vec![0; RAM], &[(0x20_0000, &70_000u32.to_le_bytes())]));
    let list = |address: &str| {
        format!(
            "\"PAL\"\nGold\n20300000 00000001\n\"USA\"\nMax Gold\n20300000 000000FF\n\
             Gold\n// a note\n{address} 00000001\n"
        )
    };
    folder.write("list.txt", list("20300000"));
    folder.out("stat search 70000 ram.bin");
    folder.out("stat keep Gold --to list.txt --game USA --replace");
    assert_eq!(folder.text("list.txt"), list("20200000"));
    assert_eq!(folder.text("list.txt.1.bak"), list("20300000"));
}
