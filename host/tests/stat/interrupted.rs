//! Commands that are killed, or find the disk full, at each of their steps in turn.

#![cfg(target_os = "linux")]

use crate::{Folder, PS2CHEAT};
use std::process::Command;

const KILL: &str = "signal=KILL";
const FULL_DISK: &str = "error=ENOSPC";
const RENAMES: [&str; 3] = ["rename", "renameat", "renameat2"];
const EDITOR: &str = "CHECKSUM:100:SUM8 as U8 from 100 to END in \"index\"\nU8:100:Gold";
const EDIT: &str = "stat run ../G.CHT data --set Gold=9";

/// Runs `command` within `GAME` in a folder that `prepare` fills, with `fault` at the first call of
/// `syscall`, then at the second, and so on. `check` is given each folder, and whether the
/// command succeeded.
fn at_each(
    syscall: &str,
    fault: &str,
    command: &str,
    prepare: impl Fn(&Folder),
    mut check: impl FnMut(&Folder, bool),
) {
    testbed::setup::system_program("strace", "strace").unwrap();
    for call in 1.. {
        let folder = Folder::new();
        prepare(&folder);
        std::fs::create_dir_all(folder.path("GAME")).unwrap();
        let mut strace = Command::new("strace");
        strace.current_dir(folder.path("GAME")).arg("-o").arg(folder.path("trace"));
        strace.args(["-e", &format!("trace=?{syscall}")]);
        strace.args(["-e", &format!("inject=?{syscall}:{fault}:when={call}")]);
        let output = strace.arg(PS2CHEAT).args(command.split(' ')).output().unwrap();
        check(&folder, output.status.success());
        let trace = folder.text("trace");
        if !trace.contains("INJECTED") && !trace.contains("SIGKILL") {
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            return;
        }
    }
}

fn two_files(folder: &Folder) {
    folder.loose_save("GAME", [1, 2]);
    folder.write("GAME/index", [3]);
    folder.write("G.CHT", EDITOR);
}

/// Whether both files are edited. Fails if only one is.
#[track_caller]
fn is_edited(folder: &Folder) -> bool {
    let both = [folder.read("GAME/data"), folder.read("GAME/index")].concat();
    assert!(both == [1, 2, 3] || both == [9, 2, 11], "{both:?}");
    both[0] == 9
}

#[test]
fn an_edit_with_its_checksum_in_another_file_changes_both_or_neither() {
    let mut outcomes = [0, 0];
    for syscall in RENAMES.into_iter().chain(["fsync"]) {
        at_each(syscall, KILL, EDIT, two_files, |folder, _| {
            outcomes[usize::from(is_edited(folder))] += 1;
            assert_eq!(folder.names("GAME"), ["data", "icon.sys", "index"]);
        });
        at_each(syscall, FULL_DISK, EDIT, two_files, |folder, has_succeeded| {
            assert_eq!(is_edited(folder), has_succeeded);
        });
    }
    assert!(outcomes.iter().all(|&count| count > 4), "{outcomes:?}");
}

#[test]
fn where_folders_cannot_be_exchanged_the_next_command_takes_half_an_edit_back() {
    let with_subfolder = |folder: &Folder| {
        two_files(folder);
        folder.write("GAME/notes/todo", "");
    };
    let mut undone = 0;
    for syscall in RENAMES {
        at_each(syscall, KILL, EDIT, with_subfolder, |folder, _| {
            undone += folder.said("stat run G.CHT GAME/data").matches("cut short").count();
            is_edited(folder);
        });
        at_each(syscall, FULL_DISK, EDIT, with_subfolder, |folder, has_succeeded| {
            assert_eq!(is_edited(folder), has_succeeded);
        });
    }
    assert_eq!(undone, 1);
}

#[test]
fn a_folder_card_never_lacks_a_save_that_is_being_replaced() {
    let prepare = |folder: &Folder| {
        folder.folder_card("card");
        for name in ["ONE", "TWO"] {
            folder.loose_save(&format!("card/{name}"), "old");
            folder.loose_save(name, "new");
        }
    };
    let copy = "save copy ../ONE ../TWO ../card --replace";
    let saves =
        |folder: &Folder| ["ONE", "TWO"].map(|name| folder.text(&format!("card/{name}/data")));
    for syscall in RENAMES.into_iter().chain(["fsync", "mkdir"]) {
        at_each(syscall, KILL, copy, prepare, |folder, _| {
            assert!(saves(folder).iter().all(|data| data == "old" || data == "new"));
            assert_eq!(folder.names("card"), ["ONE", "TWO", "_pcsx2_superblock"]);
        });
        at_each(syscall, FULL_DISK, copy, prepare, |folder, has_succeeded| {
            assert_eq!(saves(folder), [if has_succeeded { "new" } else { "old" }; 2]);
        });
    }
}
