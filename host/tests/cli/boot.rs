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

#[test]
fn a_loader_is_carried_whole_with_its_name_and_arguments() {
    let folder = Folder::with_list(LIST);
    // Any PS2 program will do as the loader.
    folder.ok("build list.txt -o nhddl-usb.elf");
    folder.ok("build list.txt --loader nhddl-usb.elf --arg -video=480p --arg -noinit --auto-start");
    let [elf, loader] =
        ["CHEATS.ELF", "nhddl-usb.elf"].map(|name| std::fs::read(folder.path(name)).unwrap());
    let name = elf.windows(13).position(|bytes| bytes == b"nhddl-usb.elf").unwrap();
    assert!(elf[..name - 4].ends_with(b"-video=480p\n-noinit\n"));
    assert!(elf[name + 20..].starts_with(&loader));
}

#[test]
fn what_cannot_be_started_is_refused_and_nothing_is_written() {
    let folder = Folder::with_list(LIST);
    folder.fails("build list.txt --loader list.txt", "not a PS2 program");
    folder.fails("build list.txt --loader OPL.ELF", "cannot include OPL.ELF");
    let many = " --arg -x".repeat(15);
    folder.fails(&format!("build list.txt --boot mc0:/A.ELF{many}"), "14 arguments");
    let long = "x".repeat(245);
    folder.fails(&format!("build list.txt --boot mc0:/A.ELF --arg {long}"), "256 bytes");
    for option in [&["--auto-start"][..], &["--arg", "-x"]] {
        assert_eq!(folder.run(&[&["build", "list.txt"], option].concat()).code, 2);
    }
    assert!(!folder.path("CHEATS.ELF").exists());
}

#[test]
fn the_loader_is_never_written_over() {
    let folder = Folder::with_list(LIST);
    folder.ok("build list.txt -o OPL.ELF");
    folder.fails("build list.txt --loader OPL.ELF -o OPL.ELF", "is the input");
}
