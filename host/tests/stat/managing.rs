//! Making cards, and copying and deleting several saves. mymc++ checks every card.

use crate::{Folder, save};
use std::fs;
use std::io::Write;

fn data(number: u8) -> Vec<u8> {
    save(3000 * usize::from(number), &[(0, &[number])])
}

/// The loose saves `S1` to `S5`.
fn saves() -> Folder {
    let folder = Folder::new();
    for number in 1..=5 {
        folder.loose_save(&format!("S{number}"), data(number));
    }
    folder
}

fn zipped(members: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut contents = config.wrap(&mut entry);
        contents.write_all(bytes).unwrap();
        let (_, descriptor) = contents.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn a_new_card_of_every_size_takes_saves_from_us_and_from_mymc() {
    let folder = saves();
    folder.out("save copy S2 two.psu");
    for (size, free) in
        [(1, 994), (2, 1999), (4, 3999), (8, 7999), (16, 15_999), (32, 31_999), (64, 64_999)]
    {
        for (name, page) in [("new.ps2", 528), ("new.bin", 512)] {
            folder.out(&format!("save new-card {name} --size {size}"));
            assert_eq!(
                folder.out(&format!("save list {name}")),
                format!("0 saves, {free} KB free\n")
            );
            fs::rename(folder.path(name), folder.path("card.ps2")).unwrap();
            assert_eq!(folder.path("card.ps2").metadata().unwrap().len(), size * 2048 * page);
            folder.mymc("import two.psu");
            folder.out("save copy S1 card.ps2");
            assert!(folder.checked("S1/data") == data(1), "{size} {name}");
        }
    }
    folder.fails("save new-card card.ps2", "that file exists");
    folder.fails("save new-card card.img", ".ps2 for PCSX2, .bin for OPL");
    assert_eq!(folder.run("save new-card odd.ps2 --size 3").0, 2);
}

#[test]
fn several_saves_and_whole_cards_are_copied_with_one_backup_or_not_at_all() {
    let folder = saves();
    for command in ["new-card old.bin", "copy S1 S2 S3 old.bin", "new-card card.ps2 --size 1"] {
        folder.out(&format!("save {command}"));
    }
    folder.out("save copy old.bin S4 card.ps2");
    assert!(!folder.path("card.ps2.2.bak").exists());
    for number in 1..=4 {
        assert!(folder.checked(&format!("S{number}/data")) == data(number));
    }
    let before = folder.read("card.ps2");
    folder.loose_save("BIG", vec![1; 990 << 10]);
    folder.fails("save copy S5 old.bin card.ps2", "it has S1, S2, S3 already; give --replace");
    folder.fails("save copy S5 BIG card.ps2", "KB free");
    folder.fails("save delete card.ps2/S1 card.ps2/S9", "it has no save S9");
    folder.fails("save delete card.ps2", "is no save on a card");
    assert!(folder.read("card.ps2") == before);

    folder.out("save delete card.ps2/S1 card.ps2/S3");
    assert!(folder.read("card.ps2.2.bak") == before && folder.checked("S2/data") == data(2));
    assert!(!folder.mymc("ls").contains("S3"));
    folder.out("save copy S5 old.bin card.ps2 --replace");
    assert!(folder.checked("S3/data") == data(3) && folder.checked("S5/data") == data(5));
}

#[test]
fn a_folder_card_takes_several_saves_and_loses_one_to_its_backups() {
    let folder = saves();
    folder.folder_card("card");
    folder.out("save copy S1 S2 card");
    folder.fails("save copy S3 S2 card", "it has S2 already");
    folder.out("save delete card/S1");
    folder.fails("save delete card/S1", "it has no save S1");
    assert_eq!(folder.names("card"), ["S2", "_pcsx2_superblock"]);
    assert!(folder.read("card.bak/S1.1.bak/data") == data(1));
}

#[test]
fn saves_are_taken_from_a_zip_once_each() {
    let folder = saves();
    for command in ["copy S1 one.max", "copy S1 one.psu", "new-card card.ps2"] {
        folder.out(&format!("save {command}"));
    }
    let mut members = vec![
        ("readme.txt", b"Enjoy".to_vec()),
        ("saves/one.max", folder.read("one.max")),
        ("saves/one.psu", folder.read("one.psu")),
        ("__MACOSX/saves/._one.psu", vec![0; 9]),
        ("loose/S2/data", data(2)),
        ("loose/S2/icon.sys", vec![0; 964]),
    ];
    folder.write("got.zip", zipped(&members));
    assert!(folder.out("save list got.zip").ends_with("3 saves\n"));
    folder.out("save copy got.zip card.ps2");
    assert!(folder.checked("S1/data") == data(1) && folder.checked("S2/data") == data(2));

    folder.loose_save("later/S1", data(5));
    folder.out("save copy later/S1 later.cbs");
    members.push(("later.cbs", folder.read("later.cbs")));
    folder.write("got.zip", zipped(&members));
    folder.fails("save copy got.zip card.ps2 --replace", "different saves called S1");
    folder.out("save copy got.zip/later.cbs card.ps2 --replace");
    assert!(folder.checked("S1/data") == data(5));

    members.extend([("S1/data", data(3)), ("S1/icon.sys", vec![0; 964])]);
    folder.write("got.zip", zipped(&members));
    folder.out("save copy got.zip/S1 card.ps2 --replace");
    assert!(folder.checked("S1/data") == data(3));

    folder.write("cut.zip", zipped(&[("one.max", folder.read("one.max")[..100].into())]));
    folder.fails("save copy cut.zip card.ps2", "one.max: it is cut short");
    folder.write("text.zip", zipped(&members[..1]));
    folder.fails("save copy text.zip card.ps2", "holds no save");
}

#[test]
fn a_slip_with_a_path_is_named_and_changes_nothing() {
    let folder = saves();
    folder.folder_card("card");
    for command in ["new-card VMC/a.bin --size 1", "copy S1 VMC/a.bin", "copy S1 card"] {
        folder.out(&format!("save {command}"));
    }
    folder.fails("save copy S1 new.ps2", "`save new-card` makes a card");
    folder.fails("save copy VMC/a.bin/S1/data d.psu", "one file of a save");
    folder.fails("save copy VMC/a.bin ./VMC/a.bin --replace", "the card that the saves are on");
    folder.fails("save copy card ./card --replace", "the card that the saves are on");
    folder.fails("save copy card/S1 card/S1/out.psu", "it would lie on a folder card");
    assert!(folder.said("save delete VMC/a.bin/S1 VMC/a.bin/S1").contains("deleted S1\n"));
}
