//! Checksums that are found, declared, or only suspected.

use crate::{Folder, summed, with};

const GOLD: usize = 0x400;

/// Small numbers and zeros, with the gold.
fn body(length: usize, gold: u16) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let bytes = (0..length).map(|at| if at % 4 < 2 { random.u8(..90) } else { 0 }).collect();
    with(bytes, &[(GOLD, &gold.to_le_bytes())])
}

fn sum(bytes: &[u8]) -> u32 {
    bytes.iter().map(|&byte| u32::from(byte)).sum()
}

/// Finds the gold in two saves that `write` makes, keeps it, and returns the editor.
fn kept(folder: &Folder, target: &str, write: impl Fn(u16)) -> String {
    write(1250);
    folder.out(&format!("stat search 1250 {target}"));
    write(1175);
    folder.out("stat narrow 1175");
    folder.out("stat keep Gold --to G.CHT --type U16");
    folder.text("G.CHT")
}

#[test]
fn a_sum_in_the_header_is_found_in_one_save() {
    let sealed = |gold| {
        let body = body(0x970, gold);
        with(body.clone(), &[(8, &sum(&body[12..]).to_le_bytes())])
    };
    let folder = Folder::new();
    folder.write("a.sav", sealed(1250));
    assert_eq!(folder.out("stat checksum a.sav"), "CHECKSUM:108:SUM8 as U32 from 10C to END\n");
    folder.write("G.CHT", "U16:500:Gold");
    folder.out("stat run G.CHT a.sav --set Gold=9999");
    assert!(folder.read("a.sav") == sealed(9999));
}

#[test]
fn the_sums_of_slots_go_into_the_editor_and_an_empty_slot_is_left_alone() {
    let sealed = |gold| {
        let mut save = body(0x340 + 10 * 0x6C0, gold);
        save[0x340 + 3 * 0x6C0..].fill(0);
        for slot in save[0x340..].chunks_mut(0x6C0).take(3) {
            let halfwords =
                slot[..0x6BE].chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]));
            let sum: u32 = halfwords.map(u32::from).sum();
            let sum = !((sum % 0xFFFF) as u16);
            slot[0x6BE..].copy_from_slice(&sum.to_le_bytes());
        }
        save
    };
    let folder = Folder::new();
    let editor = kept(&folder, "a.sav", |gold| folder.write("a.sav", sealed(gold)));
    assert!(editor.contains("FOLD16 as U16") && editor.contains("every 6C0"), "{editor}");
    folder.out("stat trial");
    let tried = folder.read("a.sav");
    assert!(
        tried[..GOLD] == sealed(0)[..GOLD] && tried[0x9FE..0xA00] != sealed(1175)[0x9FE..0xA00]
    );
    folder.out("stat trial --cancel");
    assert!(folder.read("a.sav") == sealed(1175));
    folder.out("stat run G.CHT a.sav --set Gold=9999");
    assert!(folder.read("a.sav") == sealed(9999));
}

#[test]
fn a_checksum_in_another_file_is_kept_right_and_so_is_that_files_own() {
    let folder = Folder::new();
    let index = |gold| {
        let index = with(body(0x500, 0), &[(0x10, &sum(&body(0x900, gold)).to_le_bytes())]);
        with(index.clone(), &[(4, &sum(&index[8..]).to_le_bytes())])
    };
    let write = |gold| {
        folder.write("GAME/data", body(0x900, gold));
        folder.write("GAME/index", index(gold));
    };
    let editor = kept(&folder, "GAME", write);
    assert!(editor.contains("CHECKSUM:110:SUM8 as U32 from 100 to END in \"index\""), "{editor}");
    folder.out("stat run G.CHT GAME/data --set Gold=9999");
    assert!(folder.read("GAME/index") == index(9999));
}

#[test]
fn an_author_declares_a_rule_that_no_search_finds() {
    let folder = Folder::new();
    let sealed = |gold| {
        let body = body(0x800, gold);
        with(body.clone(), &[(4, &(sum(&body[8..]) + 0x1234).to_le_bytes())])
    };
    folder.write("a.sav", sealed(1250));
    folder.out("stat search 1250 a.sav");
    folder.write("a.sav", sealed(1175));
    let warning = "bytes at 0x4 of a.sav changed between saves, and may be a checksum";
    for (command, status) in [
        ("narrow 1175", 0),
        ("trial", 1),
        ("keep Gold --to G.CHT", 0),
        ("run G.CHT a.sav --set Gold=7", 1),
        ("run G.CHT a.sav --set Gold=1175 --checksum ignore", 0),
    ] {
        let (code, _, said) = folder.run(&format!("stat {command}"));
        assert!(code == status && said.contains(warning), "{command}: {said}");
    }
    assert!(folder.read("a.sav") == sealed(1175));

    let rule = "checksum : 104 : sum8 from 108 to end as u32 plus 1234 ; from the game's code";
    folder.write("G.CHT", format!("Checksum: see below: thanks\n{rule}\nU16:500:Gold"));
    folder.out("stat run G.CHT a.sav --set Gold=9999");
    assert!(folder.read("a.sav") == sealed(9999));
    folder.write("a.sav", body(0x800, 5));
    folder.fails("stat run G.CHT a.sav --set Gold=7", "does not fit a.sav");
    folder.out("stat run G.CHT a.sav --set Gold=7 --checksum keep");
    assert!(folder.read("a.sav") == sealed(7));

    for (line, message) in [
        ("CHECKSUM:104:MD5 as U32 from 108 to END", "there is no method MD5"),
        ("CHECKSUM:104:SUM8 as U32 from 108", "is written like"),
        ("CHECKSUM:104:SUM8 as U32 from 108 to END in ../a.sav", "in the save's folder"),
        ("CHECKSUM:104:SUM8 as U32 from 108 to 200 slots 2 every 10", "within one"),
        ("CHECKSUM:104:SUM8 as U32 from 108 to 9000", "past the end"),
    ] {
        folder.write("G.CHT", format!("{line}\nU16:500:Gold"));
        folder.fails("stat run G.CHT a.sav --set Gold=1 --checksum keep", message);
    }
}

#[test]
fn every_edit_says_whether_a_checksum_is_kept_not_needed_or_not_known() {
    let folder = Folder::new();
    folder.write("G.CHT", "U16:500:Gold");
    let set = "stat run G.CHT a.sav --set Gold=9";
    folder.write("a.sav", summed(body(0x800, 5)));
    assert!(folder.said(set).contains("32-bit sum at the end of a.sav is kept right"));
    assert!(folder.said(&format!("{set} --checksum ignore")).contains("is left as it is"));

    folder.write("a.sav", body(0x800, 5));
    let said = folder.said(set);
    assert!(said.contains("it is not known whether") && said.contains("second save"), "{said}");
    folder.write("b.sav", body(0x800, 77));
    let said = folder.said(&format!("{set} --compare b.sav"));
    assert!(said.contains("needs no checksum, as far as 2 saves can show"), "{said}");

    let folder = Folder::new();
    let editor = kept(&folder, "a.sav", |gold| folder.write("a.sav", body(0x800, gold)));
    assert!(editor.contains("CHECKSUM:NONE"), "{editor}");
    assert!(folder.said(set).contains("needs no checksum"));
}

#[test]
fn a_random_word_in_a_header_holds_up_the_edit_until_it_is_explained() {
    let folder = Folder::new();
    let headed =
        |gold, word: u32| with(body(0x800, gold), &[(0, b"GAME"), (8, &word.to_le_bytes())]);
    folder.write("G.CHT", "U16:500:Gold");
    folder.write("a.sav", headed(5, 0x9A3C_71E4));
    let set = "stat run G.CHT a.sav --set Gold=9";
    folder.fails(set, "4 bytes at 0x8 of a.sav look like one. A second save");
    folder.write("changed.sav", headed(6, 0x27D8_0B59));
    folder.fails(&format!("{set} --compare changed.sav"), "changed between saves");
    assert!(folder.read("a.sav") == headed(5, 0x9A3C_71E4));
    // It is the same in every save, as a player's number would be.
    folder.write("same.sav", headed(6, 0x9A3C_71E4));
    folder.out(&format!("{set} --compare same.sav"));
    assert!(folder.read("a.sav") == headed(9, 0x9A3C_71E4));
}

#[test]
fn a_random_word_that_changes_beside_a_counter_is_not_explained_by_a_second_save() {
    let folder = Folder::new();
    let headed = |gold, word: u32, count| {
        with(body(0x800, gold), &[(0, b"GAME"), (8, &word.to_le_bytes()), (12, &[count, 0, 0, 0])])
    };
    folder.write("G.CHT", "U16:500:Gold");
    folder.write("a.sav", headed(5, 0x9A3C_71E4, 1));
    folder.write("b.sav", headed(6, 0x27D8_0B59, 2));
    let compare = "stat run G.CHT a.sav --set Gold=9 --compare";
    folder.fails(&format!("{compare} b.sav"), "4 bytes at 0x8 of a.sav changed between saves");
    folder.fails(&format!("{compare} a.sav"), "the other save settles nothing");
}

#[test]
fn an_editors_rule_vouches_only_for_the_bytes_that_it_covers() {
    let folder = Folder::new();
    let editor = "CHECKSUM:140:SUM8 as U32 from 100 to 13F\nU8:110:Volume\nU16:500:Gold\n";
    let sealed = |bytes: Vec<u8>| with(bytes.clone(), &[(0, &summed(bytes[..0x40].into()))]);
    folder.write("G.CHT", editor);
    folder.write("a.sav", sealed(body(0x800, 5)));
    let run = "stat run G.CHT a.sav --set";
    assert!(folder.said(&format!("{run} Volume=3")).contains("is kept right"));
    let said = folder.said(&format!("{run} Gold=9 --set Volume=4"));
    assert!(said.contains("not known whether a.sav has a checksum besides the 32-bit"), "{said}");
    assert!(folder.read("a.sav") == sealed(with(body(0x800, 9), &[(0x10, &[4])])));

    folder.write("G.CHT", format!("{editor}CHECKSUM:UNKNOWN"));
    folder.out(&format!("{run} Volume=5"));
    folder.fails(&format!("{run} Gold=10"), "may have a checksum of an unknown kind");
}

#[test]
fn a_checksum_that_is_still_a_candidate_is_not_taken_for_a_stat() {
    let folder = Folder::new();
    let headed = |gold, word: u32| with(body(0x800, gold), &[(8, &word.to_le_bytes())]);
    folder.write("a.sav", headed(5, 0x27D8_0B59));
    folder.out("stat search unknown a.sav --type U32");
    folder.write("a.sav", headed(6, 0x9A3C_71E4));
    let left = folder.out("stat narrow increased");
    let gold = left.lines().find(|line| line.contains("0x00000400")).expect(&left);
    folder.fails("stat trial", "4 bytes at 0x8 of a.sav changed between saves");
    let number = gold.split(' ').next().unwrap();
    folder.out(&format!("stat keep Gold --to G.CHT --candidate {number}"));
    assert!(folder.text("G.CHT").contains("CHECKSUM:UNKNOWN"), "{}", folder.text("G.CHT"));
}

#[test]
fn an_edited_save_does_not_show_that_no_checksum_is_needed() {
    let folder = Folder::new();
    folder.write("a.sav", body(0x800, 1250));
    for command in [
        "search 1250 a.sav",
        "keep Gold --to G.CHT",
        "run G.CHT a.sav --set Gold=8888",
        "run G.CHT a.sav --set Gold=9999",
        "narrow 9999",
        "keep Gold --to G.CHT --replace",
    ] {
        folder.out(&format!("stat {command}"));
    }
    assert!(!folder.text("G.CHT").contains("CHECKSUM"));
    let said = folder.said("stat run G.CHT a.sav --set Gold=5 --compare a.sav.1.bak");
    assert!(said.contains("settles nothing") && !said.contains("needs no"), "{said}");

    // Of another program's edit there is no record, but the good save has its sum.
    let good = summed(body(0x800, 5));
    folder.write("good.sav", &good);
    folder.write("bad.sav", with(good, &[(GOLD, &[6])]));
    let said = folder.said("stat run G.CHT bad.sav --set Gold=6 --compare good.sav");
    assert!(!said.contains("needs no"), "{said}");
    folder.out("stat run G.CHT good.sav --set Gold=7 --compare bad.sav");
    assert!(folder.read("good.sav") == summed(body(0x800, 7)));
}

#[test]
fn keep_repairs_a_checksum_even_if_no_value_changes() {
    let folder = Folder::new();
    for slots in ["", "slots 2 every 3"] {
        let rule = format!("CHECKSUM:100:SUM8 as U8 from 101 to 102 {slots}");
        folder.write("G.CHT", format!("{rule}\nU8:101:Gold"));
        folder.write("a.sav", [9, 5, 0, 0, 0, 7]);
        folder.out("stat run G.CHT a.sav --set Gold=5 --checksum keep");
        assert_eq!(folder.read("a.sav"), [5, 5, 0, 0, 0, 7]);
    }
}
