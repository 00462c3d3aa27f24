//! What every command that writes must leave alone.

use crate::{Folder, save};
use std::fs;
use std::thread;

const LIST: &str = "\"Game\"\nGold\n20100000 00000001\n";

#[test]
fn a_result_replaces_only_an_earlier_one_of_its_kind() {
    let folder = Folder::new();
    folder.write("list.txt", LIST);
    let card = [&b"Sony PS2 Memory Card Format 1.2.0.0"[..], &[0; 999]].concat();
    let others = [
        ("card.ps2", card, "it is a memory card"),
        ("OPL.ELF", b"\x7FELF\x01\x01\x01\0 a loader".to_vec(), "it is a program"),
        ("a.sav", save(64, &[(3, &[0])]), "it is some other data"),
    ];
    for (name, bytes, message) in others {
        folder.write(name, &bytes);
        for command in ["compile", "build", "convert --to text"] {
            folder.fails(&format!("{command} list.txt -o {name}"), message);
        }
        assert_eq!(folder.read(name), bytes);
    }
    folder.write("notes.txt", "mine");
    folder.fails("compile list.txt -o notes.txt", "it is text and not a blob");
    for _ in 0..2 {
        folder.out("convert list.txt --to text -o notes.txt");
    }
    assert_eq!(folder.text("notes.txt.1.bak"), "mine");
    assert!(!folder.path("notes.txt.2.bak").exists());

    for command in ["compile", "build"] {
        folder.write("list.txt", LIST);
        folder.out(&format!("{command} list.txt -o {command}.out"));
        folder.write("list.txt", LIST.replace("Gold", "Silver"));
        folder.out(&format!("{command} list.txt -o {command}.out"));
        assert!(!folder.path(&format!("{command}.out.1.bak")).exists());
    }
}

#[test]
fn commands_that_run_at_once_all_get_their_edits_in() {
    const COMMANDS: usize = 8;
    let folder = &Folder::new();
    let stats = (0..COMMANDS).map(|index| format!("U8:{:X}:S{index}\n", 0x110 + index));
    folder.write("A.CHT", stats.collect::<String>());
    folder.write("a.sav", save(64, &[(40, &[44, 1])]));
    folder.out("stat search 300 a.sav");
    thread::scope(|scope| {
        for index in 0..COMMANDS {
            scope
                .spawn(move || folder.out(&format!("stat run A.CHT a.sav --set S{index}={index}")));
            scope.spawn(move || folder.out(&format!("stat keep K{index} --to NEW.CHT")));
        }
    });
    assert_eq!(folder.read("a.sav")[0x10..0x18], [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(folder.text("NEW.CHT").matches("INT:128:K").count(), COMMANDS);
}

#[test]
fn a_save_keeps_its_other_names_its_owner_and_its_permissions() {
    let folder = Folder::new();
    folder.write("A.CHT", "U8:100:Gold");
    folder.write("a.sav", save(64, &[]));
    #[cfg(unix)]
    let ownership = {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
        // Where the tests do not run as root, the file stays their own.
        let _ = chown(folder.path("a.sav"), Some(1234), Some(1234));
        fs::set_permissions(folder.path("a.sav"), PermissionsExt::from_mode(0o640)).unwrap();
        let of = |name| fs::metadata(folder.path(name)).unwrap();
        move |name| (of(name).uid(), of(name).gid(), of(name).mode())
    };
    #[cfg(unix)]
    let before = ownership("a.sav");
    folder.out("stat run A.CHT a.sav --set Gold=1");
    fs::hard_link(folder.path("a.sav"), folder.path("b.sav")).unwrap();
    folder.out("stat run A.CHT a.sav --set Gold=2");
    assert_eq!(folder.read("b.sav"), save(64, &[(0, &[2])]));
    assert_eq!(folder.read("a.sav.2.bak"), save(64, &[(0, &[1])]));
    #[cfg(unix)]
    assert_eq!([ownership("a.sav"), ownership("a.sav.1.bak")], [before; 2]);
}

#[test]
fn no_control_character_of_a_title_reaches_the_terminal() {
    let folder = Folder::new();
    folder
        .write("list.txt", "\"G\"\n//@cheat \"a\\rb\\u009b2Jc\\u001b[2J £\"\n20100000 00000001\n");
    let (_, listed, _) = folder.run("list list.txt --game G");
    let (_, _, refusal) = folder.run("expand list.txt --cheat a\r\u{9B}");
    for text in [&listed, &refusal] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
    assert!(listed.contains('£'), "{listed}");
    let (_, json, _) = folder.run("list list.txt --game G --json");
    assert!(json.contains(r"a\rb\u009b2Jc"), "{json}");
}
