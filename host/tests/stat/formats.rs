//! Saves in every format, and moving them to and from cards. mymc++ checks what we write.

use crate::{Folder, save, summed, with};
use std::fs;

const SUFFIXES: [&str; 6] = ["psu", "max", "cbs", "xps", "sps", "psv"];

fn data() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..40_000).map(|_| 0xE0 | random.u8(..)));
    summed(save(50_000, &[(0x40, &1250u32.to_le_bytes()), (0x1000, &noise)]))
}

/// A card with the save `GAME`.
fn card() -> Folder {
    let folder = Folder::new();
    folder.write("data", data());
    folder.write("empty", "");
    for command in ["format", "mkdir GAME", "add -d GAME data empty"] {
        folder.mymc(command);
    }
    folder
}

impl Folder {
    /// A file of the card, which must have no fault.
    pub fn checked(&self, path: &str) -> Vec<u8> {
        let said = self.mymc("check") + &self.mymc(&format!("extract -o out {path}"));
        // It tells that a card has no ECC by trying to correct the first page.
        let has_ecc = !self.read("card.ps2").len().is_power_of_two();
        assert_eq!(
            if has_ecc { said } else { said.replace("corrected 1\n", "") },
            "No errors found.\n"
        );
        self.read("out")
    }
}

#[test]
fn a_save_is_searched_tried_and_edited_in_every_format() {
    let folder = card();
    for (suffix, gold) in SUFFIXES.into_iter().zip(7u8..) {
        let name = format!("game.{suffix}");
        folder.out(&format!("save copy card.ps2/GAME {name}"));
        let before = folder.read(&name);
        assert!(
            folder.out(&format!("stat search 1250 {name}")).starts_with("1 candidate in GAME/data")
        );
        folder.out("stat trial");
        folder.out("stat trial --cancel");
        assert!(folder.read(&name) == before, "{name}");
        folder.out("stat keep Gold --to G.CHT --replace");
        let (_, _, said) = folder.run(&format!("stat run G.CHT {name} --set Gold={gold}"));
        assert!(!said.contains("warning"), "{said}");
        folder.mymc(&format!("import -d {suffix} {name}"));
        let expected = summed(with(data()[..50_000].into(), &[(0x40, &[gold, 0])]));
        assert!(folder.checked(&format!("{suffix}/data")) == expected, "{name}");
    }
}

#[test]
fn a_save_goes_onto_a_card_and_replaces_another_only_when_asked() {
    let folder = card();
    folder.mymc("export -m -o game.max GAME");
    folder.fails("save copy game.max card.ps2", "it has GAME already");
    folder.fails("save copy card.ps2/GAME game.max", "that file exists");
    folder.write("notes.psu", "mine");
    folder.fails("save copy game.max notes.psu --replace", "not a save");
    for format in ["format -f", "format -f -e"] {
        folder.mymc(format);
        folder.out("save copy game.max card.ps2");
        folder.mymc("mkdir OTHER");
        folder.mymc("add -d OTHER data");
        let listed = folder.out("save list card.ps2");
        folder.out("save copy game.max card.ps2 --replace");
        assert!(folder.checked("GAME/data") == data() && folder.checked("OTHER/data") == data());
        assert_eq!(folder.out("save list card.ps2"), listed);
        assert!(
            listed.starts_with("GAME 51 KB 2") && listed.ends_with("2 saves, 7896 KB free\n"),
            "{listed}"
        );
    }
    folder.fails("save copy card.ps2 both.psu", "OTHER");
    folder.write("BIG/icon.sys", vec![1; 7897 << 10]);
    folder.fails("save copy BIG card.ps2", "the card has 7896 KB free");
}

#[test]
fn a_save_comes_back_from_a_folder_card_as_it_went() {
    let folder = card();
    folder.write("folder/_pcsx2_superblock", &folder.read("card.ps2")[..512]);
    folder.mymc("set -p GAME/data");
    folder.out("save copy card.ps2/GAME first.psu");
    folder.out("save copy first.psu folder");
    assert!(folder.read("folder/GAME/data") == data());
    folder.fails("save copy first.psu folder", "it has GAME already");
    folder.out("save copy first.psu folder --replace");
    assert!(folder.read("folder.bak/GAME.1.bak/data") == data());
    folder.out("save copy folder/GAME second.psu");
    assert!(folder.read("first.psu") == folder.read("second.psu"));

    folder.write("up.psu", with(folder.read("first.psu"), &[(0x640, b"../../x\0")]));
    folder.fails("save copy up.psu folder --replace", "cannot be a name");
    assert_eq!(fs::read_dir(folder.path("folder")).unwrap().count(), 2);
}

#[test]
fn one_real_save_reads_the_same_in_every_format_and_its_sums_are_ours() {
    let Some(samples) = testbed::shared("samples/saves") else { return };
    let folder = Folder::new();
    folder.write("R.CHT", "; File: BESCES-50501REZ/BESCES-50501REZ\nU8:120:Byte");
    for sample in fs::read_dir(samples).unwrap() {
        let path = sample.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        folder.write(name, fs::read(&path).unwrap());
        let (_, listed, said) = folder.run(&format!("save list {name}"));
        assert!(
            listed.contains("53 KB") && listed.contains("Rez\n") && said.is_empty(),
            "{listed}{said}"
        );
        folder.out(&format!("stat run R.CHT {name} --set Byte=77"));
        folder.mymc("format -f");
        folder.mymc(&format!("import {name}"));
        assert_eq!(folder.checked("BESCES-50501REZ/BESCES-50501REZ")[0x20], 77, "{name}");
    }
}
