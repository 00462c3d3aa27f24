//! What each command prints, writes and exits with.

use crate::Folder;
use std::fs;
use std::process::Command;

const LIST: &str =
    "\"G\"\n[Car]\n82=Van\n84=Stinger\nOne\nSame\n20100000 $Car\nTwo\nSame\n20100004 00000002\n";
const FAULTY: &str = "\"G\"\nGood\n20100000 00000001\nBad\n20100002 00000001\n";

#[test]
fn check_names_the_place_and_fails_only_for_an_unusable_cheat() {
    assert_eq!(Folder::with_list(LIST).run(&["check", "list.txt"]).code, 0);
    let outcome = Folder::with_list(FAULTY).run(&["check", "list.txt"]);
    assert_eq!(outcome.code, 1);
    assert!(outcome.err.starts_with("list.txt:5: error: \"Bad\""), "{}", outcome.err);
    assert!(outcome.err.contains("20100002 00000001\n    help: "));
}

#[test]
fn a_fault_stops_only_a_strict_build_which_then_keeps_the_old_file() {
    let folder = Folder::with_list(FAULTY);
    folder.out(&["build", "list.txt", "-o", "CHEATS.ELF"]);
    let built = fs::read(folder.path("CHEATS.ELF")).unwrap();
    assert!(built.starts_with(b"\x7FELF"));
    assert_eq!(folder.run(&["build", "list.txt", "--strict", "-o", "CHEATS.ELF"]).code, 1);
    assert_eq!(fs::read(folder.path("CHEATS.ELF")).unwrap(), built);
}

#[test]
fn a_blob_is_an_input_like_its_list() {
    let folder = Folder::with_list(LIST);
    folder.out(&["compile", "list.txt", "-o", "a.blob"]);
    let [list, blob] =
        ["list.txt", "a.blob"].map(|input| folder.out(&["list", input, "--game", "g"]));
    assert_eq!(list, blob);
    assert!(list.contains("Same  $Car") && list.contains("84 = Stinger"));
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with_list(LIST);
    assert_eq!(folder.run(&["compile", "list.txt", "-o", "./list.txt"]).code, 1);
    assert_eq!(fs::read_to_string(folder.path("list.txt")).unwrap(), LIST);
}

#[test]
fn an_ambiguous_or_unknown_name_gets_candidates_that_work() {
    let folder = Folder::with_list(LIST);
    let outcome = folder.run(&["expand", "list.txt", "--cheat", "Same"]);
    assert!(outcome.code == 1 && outcome.err.contains("@4     Two/Same"), "{}", outcome.err);
    assert_eq!(folder.expand("@4", &[]), folder.expand("two/same", &[]));
    let outcome =
        folder.run(&["expand", "list.txt", "--cheat", "One/Same", "--pick", "Car=Stonger"]);
    assert!(outcome.code == 1 && outcome.err.contains("84 = Stinger"));
    assert_eq!(folder.expand("One/Same", &["Car=84"]), "20100000 00000084\n");
}

#[test]
fn input_without_a_cheat_fails_and_a_wrong_call_exits_with_2() {
    let folder = Folder::with_list("Just some words\n");
    assert_eq!(folder.run(&["compile", "list.txt", "-o", "a.blob"]).code, 1);
    assert!(!folder.path("a.blob").exists());
    assert_eq!(folder.run(&["expand", "list.txt"]).code, 2);
}

#[test]
fn no_output_replaces_a_list_that_is_read_or_a_read_only_file() {
    let folder = Folder::with_list(LIST);
    folder.write("ram.bin", vec![0; 32 << 20]);
    folder.fails("apply list.txt --cheat @4 --memory ram.bin -o list.txt", "also an input");
    folder.fails("convert list.txt --to text --against ram.bin -o ram.bin", "is the input");
    let mut permissions = fs::metadata(folder.path("ram.bin")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("ram.bin"), permissions).unwrap();
    folder.fails("compile list.txt -o ram.bin", "read-only");
    assert_eq!(folder.text("list.txt"), LIST);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_stays_a_pipe() {
    let folder = Folder::with_list(LIST);
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    folder.ok("convert list.txt --to text -o pipe");
    assert!(!folder.path("pipe").is_file());
    assert!(reader.join().unwrap().contains("84=Stinger"));
}

#[test]
fn check_fails_even_if_no_one_reads_its_report() {
    let folder = Folder::with_list(FAULTY);
    let (_, closed) = std::io::pipe().unwrap();
    let mut check = Command::new(env!("CARGO_BIN_EXE_ps2cheat"));
    check.arg("check").arg(folder.path("list.txt")).stderr(closed);
    assert_eq!(check.output().unwrap().status.code(), Some(1));
}

#[test]
fn a_warning_quotes_the_line_that_opl_drops() {
    let folder = Folder::with_list("\"G\"\nFill\n40100000 00020001\n00000000 00000001\n");
    let warning = folder.run(&["check", "list.txt"]).err;
    assert!(warning.starts_with("list.txt:4: ") && warning.contains("OPL's loader"), "{warning}");
}

#[test]
fn a_blob_files_accented_titles_under_their_letter() {
    let games = ["Zoo", "Ōkami", "Éa", "eb", "Pong"];
    let folder = Folder::with_list(
        games.map(|title| format!("\"{title}\"\nC\n20100000 00000001\n")).concat(),
    );
    folder.ok("compile list.txt -o a.blob");
    let listed = folder.ok("list a.blob");
    let titles = Vec::from_iter(listed.lines().flat_map(|line| line.split_whitespace().nth(1)));
    assert_eq!(titles, ["Éa", "eb", "Ōkami", "Pong", "Zoo"]);
}

#[test]
fn a_title_cannot_work_the_terminal() {
    let folder = Folder::with_list("\"G\x1B[2J\"\nBad\x1B]0;x\x07 é\n20100001 00000001\n");
    for command in [&["check"][..], &["list"], &["expand", "--cheat", "none"]] {
        let outcome = folder.run(&[command, &["list.txt"]].concat());
        let printed = outcome.out + &outcome.err;
        assert!(printed.contains("Bad é") || printed.contains(" G ("), "{printed:?}");
        assert!(!printed.contains('\x1B'), "{printed:?}");
    }
}
