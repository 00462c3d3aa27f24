//! The loaders that `build` names to the menu.

use crate::Folder;

const LIST: &str = "\"Game\"\nCheat\n20300000 00000001\n";

#[test]
fn boot_paths_are_stored_as_the_consoles_drivers_spell_them() {
    let folder = Folder::with_list(LIST);
    let paths = ["mc?:/APPS/OPL.ELF", r"MASS:\Apps\opl.elf", "cdrom0:/boot.elf"];
    let options = paths.into_iter().flat_map(|path| ["--boot", path]);
    folder.out(&["build", "list.txt"].into_iter().chain(options).collect::<Vec<_>>());
    let elf = std::fs::read(folder.path("CHEATS.ELF")).unwrap();
    let stored = "mc0:/APPS/OPL.ELF\nmc1:/APPS/OPL.ELF\nmass:/Apps/opl.elf\ncdrom0:\\BOOT.ELF;1\n";
    assert!(String::from_utf8_lossy(&elf).contains(stored));
}

#[test]
fn a_path_that_no_console_has_is_a_wrong_call() {
    let folder = Folder::with_list(LIST);
    let long = format!("mc0:/{}", "A".repeat(251));
    for path in ["OPL.ELF", r"C:\OPL.ELF", "mc0:/APPS/", "mc0:/A\nB", &long] {
        assert_eq!(folder.run(&["build", "list.txt", "--boot", path]).code, 2, "{path}");
    }
    assert!(!folder.path("CHEATS.ELF").exists());
}
