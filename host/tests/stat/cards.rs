//! Memory cards and `.psu` saves, made and checked by mymc++.

use crate::{Folder, save, summed, with};
use testbed::output;
use testbed::setup::mymc;

const GOLD: usize = 0x9FE;

impl Folder {
    pub fn mymc(&self, arguments: &str) -> String {
        let mut command = mymc(&self.path("card.ps2")).unwrap();
        output(command.current_dir(&self.0).args(arguments.split(' '))).unwrap()
    }

    /// Saves the game, as the file `GAME/data`.
    fn save_game(&self, gold: u32) {
        self.write("data", game_save(gold));
        self.mymc("add -d GAME data");
    }

    /// That file, which mymc++ must read with no correction.
    fn load_game(&self) -> Vec<u8> {
        let corrections = self.mymc("extract -o out GAME/data");
        // It tells that a card has no ECC by trying to correct the first page.
        assert!(corrections.is_empty() || self.read("card.ps2").len() == 8 << 20, "{corrections}");
        self.read("out")
    }
}

/// The gold straddles two pages, and its first value is also in a place that is not used.
fn game_save(gold: u32) -> Vec<u8> {
    summed(save(
        5000,
        &[(GOLD, &gold.to_le_bytes()), (0x40, &gold.to_le_bytes()), (0x80, &1250u32.to_le_bytes())],
    ))
}

fn card(format: &str) -> Folder {
    let folder = Folder::new();
    folder.mymc(format);
    folder.mymc("mkdir OTHER GAME");
    // Removing a file leaves a gap, so the save's clusters are not in one piece.
    folder.write("gap", [0; 1024]);
    folder.write("icon", save(3000, &[(8, &1250u16.to_le_bytes())]));
    folder.mymc("add -d OTHER gap icon");
    folder.mymc("remove OTHER/gap");
    folder.save_game(1250);
    folder
}

#[test]
fn from_a_search_of_a_whole_card_to_an_edited_save() {
    let folder = card("format");
    assert!(folder.out("stat search 1250 card.ps2").starts_with("4 candidates in 2 files\n"));
    folder.mymc("remove GAME/data");
    folder.save_game(1175);
    assert!(folder.out("stat narrow 1175").starts_with("2 candidates in GAME/data\n"));

    let before = folder.read("card.ps2");
    folder.out("stat trial");
    let seen = u32::from_le_bytes(*folder.load_game()[GOLD..].first_chunk().unwrap());
    folder.out(&format!("stat trial --saw {seen}"));
    assert!(folder.read("card.ps2") == before);

    assert_eq!(folder.out("stat keep Gold --to GAME.CHT --max 999999"), "I32 0..999999:AFE:Gold\n");
    assert_eq!(
        folder.out("stat run GAME.CHT card.ps2 --set Gold=999999"),
        "Gold: 1175 -> 999999\n"
    );
    let body = with(game_save(1175)[..5000].into(), &[(GOLD, &999_999u32.to_le_bytes())]);
    assert_eq!(folder.load_game(), summed(body));
    assert_eq!(folder.mymc("check").trim(), "No errors found.");
    assert!(folder.read("card.ps2.3.bak") == before);
    // Three bytes of gold and two of the sum, each group with its code.
    let changed = folder.read("card.ps2").iter().zip(&before).filter(|(a, b)| a != b).count();
    assert!(changed <= 5 + 3 * 3, "{changed} bytes changed");
}

#[test]
fn a_psu_and_a_card_without_ecc_are_edited_too() {
    let folder = card("format -e");
    assert_eq!(folder.read("card.ps2").len(), 8 << 20);
    folder.write("G.CHT", "U32:AFE:Gold");
    folder.fails("stat run G.CHT card.ps2 --set Gold=1", "card.ps2/OTHER/icon");
    folder.fails("stat run G.CHT card.ps2/GAME/none", "GAME/data");
    folder.out("stat run G.CHT card.ps2/GAME/data --set Gold=7");
    folder.mymc("export -o game.psu GAME");
    assert_eq!(folder.out("stat run G.CHT game.psu/data --set Gold=8"), "Gold: 7 -> 8\n");
    folder.mymc("delete GAME");
    folder.mymc("import game.psu");
    assert_eq!(
        folder.load_game(),
        summed(with(game_save(1250)[..5000].into(), &[(GOLD, &[8, 0])]))
    );
}

#[test]
fn a_card_that_is_damaged_or_in_use_is_not_written() {
    let folder = card("format");
    folder.write("G.CHT", "U32:AFE:Gold");
    let set = "stat run G.CHT card.ps2/GAME/data --set Gold=7";
    let whole = folder.read("card.ps2");
    #[cfg(unix)]
    {
        let _open = std::fs::File::open(folder.path("card.ps2")).unwrap();
        folder.fails(set, "the card is in use");
    }
    folder.write("card.ps2", &whole[..1 << 20]);
    folder.fails(set, "memory card that is cut short");
    let at = whole.windows(5).position(|bytes| bytes == b"\xEE\xE2\x04\0\0").unwrap();
    folder.write("card.ps2", with(whole.clone(), &[(at, &[0xED])]));
    folder.fails(set, "fails its error check");
    assert!(folder.out("stat search 1250 card.ps2").starts_with("1 candidate in OTHER/icon"));
    assert!(!folder.path("card.ps2.1.bak").exists());
}

#[test]
fn an_editor_does_not_edit_the_only_file_of_another_game() {
    let folder = Folder::new();
    folder.mymc("format");
    folder.mymc("mkdir GAME");
    folder.save_game(1250);
    folder.mymc("export -o game.psu GAME");
    folder.write("loose/GAME/data", game_save(1250));
    folder.write("G.CHT", "; File: BASLUS-20062/data\nU32:AFE:Gold");
    for target in ["card.ps2", "card.ps2/GAME", "game.psu", "loose/GAME"] {
        folder.fails(
            &format!("stat run G.CHT {target} --set Gold=1"),
            "the editor is for BASLUS-20062/data",
        );
    }
    folder.write("G.CHT", "; File: GAME/data\nU32:AFE:Gold");
    for target in ["card.ps2", "game.psu", "loose/GAME"] {
        folder.out(&format!("stat run G.CHT {target} --set Gold=1"));
    }
}

#[test]
fn an_unformatted_card_is_called_that() {
    let folder = card("format");
    folder.mymc("export -o game.psu GAME");
    folder.write("new.ps2", vec![0xFF; 528 << 14]);
    folder.write("new.bin", vec![0xFF; 512 << 14]);
    folder.write("new/_pcsx2_superblock", "");
    for name in ["new.ps2", "new.bin", "new"] {
        for command in ["stat search 255", "save list", "save copy game.psu"] {
            folder.fails(&format!("{command} {name}"), "an unformatted memory card");
        }
    }
}
