//! Where backups and searches are kept, and how much room they take.

use crate::{Folder, RAM, save};

#[test]
fn the_first_backup_and_the_latest_stay_and_so_does_any_that_is_not_ours() {
    let folder = Folder::new();
    folder.write("G.CHT", "CHECKSUM:NONE\nU8:100:Gold");
    folder.write("a.sav", [0, 0]);
    folder.write("a.sav.1.bak", "from another program");
    for gold in 1..=12 {
        folder.out(&format!("stat run G.CHT a.sav --set Gold={gold}"));
        if gold == 3 {
            folder.write("a.sav.4.bak", "written over since");
        }
    }
    let backups = (1..20).filter(|number| folder.path(&format!("a.sav.{number}.bak")).exists());
    assert_eq!(backups.collect::<Vec<_>>(), [1, 2, 4, 10, 11, 12, 13]);
    assert_eq!([folder.read("a.sav.2.bak"), folder.read("a.sav.13.bak")], [[0, 0], [11, 0]]);
}

#[test]
fn a_folder_cards_backups_are_bounded_too() {
    let folder = Folder::new();
    folder.folder_card("card");
    for number in 0..9 {
        folder.loose_save("GAME", [number]);
        folder.out("save copy GAME card --replace");
    }
    let mut backups = folder.names("card.bak");
    backups.retain(|name| name.starts_with("GAME"));
    assert_eq!(backups, [1, 5, 6, 7, 8].map(|number| format!("GAME.{number}.bak")));
}

#[test]
fn nothing_of_ours_gets_into_a_save_or_onto_a_card() {
    let folder = Folder::new();
    folder.loose_save("GAME", save(64, &[(0, &[44, 1])]));
    folder.write("G.CHT", "U8:100:Gold");
    folder.out("stat search 300 GAME --search GAME/search");
    folder.out("stat list --search GAME/search");
    folder.out("stat run G.CHT GAME/data --set Gold=1");
    assert_eq!(folder.names("GAME"), ["data", "icon.sys"]);
    assert_eq!(folder.read("GAME.bak/data.1.bak")[0], 44);

    // Release 0.2.0 left the first two there. The third is the game's.
    for name in ["data.1.bak", ".ps2cheat-Ab12Cd", "option.bak"] {
        folder.write(&format!("GAME/{name}"), [1]);
    }
    assert!(folder.said("save copy GAME game.psu").contains("data.1.bak is a backup"));
    let listed = folder.out("save list game.psu");
    assert!(
        listed.ends_with("\ndata 64 bytes\nicon.sys 964 bytes\noption.bak 1 bytes\n"),
        "{listed}"
    );
}

#[test]
fn a_searchs_history_stays_under_150_mb_and_its_last_step_can_be_undone() {
    let folder = Folder::new();
    folder.write("ram.bin", vec![1; RAM]);
    folder.out("stat search unknown ram.bin --type U32");
    for _ in 0..5 {
        folder.out("stat narrow unchanged");
    }
    let size = |name: &String| folder.path(".ps2cheat-search").join(name).metadata().unwrap().len();
    let total: u64 = folder.names(".ps2cheat-search").iter().map(size).sum();
    assert!((100_000_000..150_000_000).contains(&total), "{total}");
    folder.out("stat narrow --undo");
}
