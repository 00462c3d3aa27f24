//! A game is all the lists that fit a disc, and an export runs as the menu would.

use crate::Folder;
use crate::collection::image;

const HEAD: &str = "\"Quay /ID SLUS_200.62\"\n";
const MASTER_CODE: &str = "Mastercode\n90100100 0C040001\n";
const CHT: &str = "out/CHT/SLUS_200.62.cht";

/// With `list`, and in `discs` a disc that has the master code.
fn with_disc(list: &str) -> Folder {
    let folder = Folder::with_list(list);
    folder.write("discs/Quay.iso", image("SLUS_200.62", 0x0C04_0001));
    folder
}

/// Exports for OPL with `options`, and gives the codes after the master code and what was said.
fn opl_codes(folder: &Folder, options: &str) -> (Vec<String>, String) {
    let arguments = format!("convert list.txt --to opl -o out {options}");
    let outcome = folder.run(&Vec::from_iter(arguments.split_whitespace()));
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    let is_code = |line: &&str| line.len() == 17 && line.starts_with(['0', '1', '2', 'D', 'E']);
    (folder.text(CHT).lines().filter(is_code).map(String::from).collect(), outcome.err)
}

#[test]
fn a_list_with_an_enable_code_and_a_patch_are_one_game_and_one_file() {
    let folder = with_disc(&format!(
        "{HEAD}Enable Code\n90100100 0C040001\n20310000 00000001\nMoney\n20300000 00000063\n"
    ));
    let patch = "gametitle=Quay SLUS-20062\n[Widescreen]\npatch=1,EE,00300010,word,3F400000\n";
    folder.write("patch.pnach", patch);
    assert_eq!(folder.ok("list list.txt patch.pnach").lines().count(), 1);
    for against in ["", "--against discs", "--against discs/Quay.iso"] {
        let (mut codes, _) =
            opl_codes(&folder, &format!("patch.pnach --game SLUS-20062 {against}"));
        codes.sort();
        assert_eq!(codes, ["20300000 00000063", "20300010 3F400000", "20310000 00000001"]);
    }
    let (codes, _) = opl_codes(&folder, "patch.pnach --cheat Widescreen");
    assert_eq!(codes, ["20300010 3F400000"], "the other list's enable code stays off");
}

#[test]
fn a_test_in_an_enable_code_guards_only_its_own_list() {
    let folder = Folder::with_list(format!(
        "{HEAD}Enable Code\n90100100 0C040001\nC0310000 00000001\n20310004 00000001\nMoney\n20300000 00000063\n\
         \"Quay Wide /ID SLUS_200.62\"\nWide\n20300010 3F400000\n"
    ));
    let (codes, _) = opl_codes(&folder, "--cheat Money --cheat Wide");
    // Each half of the tested word becomes a type E, which covers only the rest of its own cheat.
    let guarded = |line| ["E0020001 00310000", "E0010000 00310002", line];
    let expected = [guarded("20310004 00000001"), guarded("20300000 00000063")].concat();
    assert_eq!(codes, [&expected[..], &["20300010 3F400000"]].concat());
}

#[test]
fn opl_gets_a_cheat_with_what_it_needs_or_neither() {
    let folder = Folder::with_list(format!(
        "{HEAD}{MASTER_CODE}Money\n20300000 00000063\nRoutine\n//@off\n200B0000 03E00008\n\
         Jump\n//@needs Routine\n20130000 0C02C000\n"
    ));
    let (codes, said) = opl_codes(&folder, "");
    assert_eq!(codes, ["20300000 00000063"]);
    assert!(said.contains("it needs \"Routine\""), "{said}");
    assert_eq!(opl_codes(&folder, "--cheat Jump").0, ["200B0000 03E00008", "20130000 0C02C000"]);
}

#[test]
fn of_rivals_opl_gets_the_first_unless_one_is_chosen() {
    let folder = Folder::with_list(format!(
        "{HEAD}{MASTER_CODE}16:9\n20300010 3F400000\n\
         \"Quay Wider /ID SLUS_200.62\"\n21:9\n20300010 3F100000\n20300014 00000001\n"
    ));
    let (codes, said) = opl_codes(&folder, "");
    assert_eq!(codes, ["20300010 3F400000"]);
    assert!(said.contains("\"21:9\"") && said.contains("together with \"16:9\""), "{said}");
    assert_eq!(opl_codes(&folder, "--cheat 21:9").0, ["20300010 3F100000", "20300014 00000001"]);
}

#[test]
fn a_name_never_finds_a_cheat_that_says_more() {
    let folder = Folder::with_list(
        "Enemies Have Infinite Health\n20300000 00000001\nInf HP\n20300004 00000001\n",
    );
    let outcome = folder.run(&["expand", "list.txt", "--cheat", "Infinite Health"]);
    assert!(outcome.code == 1 && outcome.err.contains("Enemies Have"), "{}", outcome.err);
}

#[test]
fn two_revisions_share_opls_file_only_if_their_cheats_agree() {
    let revisions = |second: &str| {
        let revision = |checksum, address| {
            format!("{HEAD}//ELF CRC {checksum}\n{MASTER_CODE}Money\n{address} 00000063\n")
        };
        Folder::with_list(revision("11111111", "20300000") + &revision("22222222", second))
    };
    assert_eq!(opl_codes(&revisions("20300000"), "").0, ["20300000 00000063"]);

    let differing = revisions("20300100");
    differing.fails("convert list.txt --to opl -o out", "[SLUS-20062_22222222]");
    assert!(!differing.path(CHT).exists());
    assert_eq!(opl_codes(&differing, "--game SLUS-20062_22222222").0, ["20300100 00000063"]);
}

#[test]
fn a_list_with_its_serial_fits_a_packed_game() {
    let folder =
        with_disc(&format!("{HEAD}Mastercode\n90500000 0C140000\nMoney\n20300000 00000063\n"));
    for against in ["--against discs", "--against discs/Quay.iso"] {
        assert_eq!(opl_codes(&folder, against).0, ["20300000 00000063"]);
        assert!(folder.text(CHT).contains("90500000 0C140000"));
    }
}

#[test]
fn a_list_for_another_revision_gives_only_cheats_that_are_named() {
    let folder =
        with_disc(&format!("{HEAD}//ELF CRC 11111111\n{MASTER_CODE}Money\n20300000 00000063\n"));
    folder.fails("convert list.txt --to opl -o out --against discs/Quay.iso", "another revision");
    let (codes, said) = opl_codes(&folder, "--against discs/Quay.iso --cheat Money");
    assert!(codes == ["20300000 00000063"] && said.contains("another revision"), "{said}");
}

#[test]
fn a_damaged_image_costs_only_itself_and_is_named() {
    let folder = with_disc(&format!("{HEAD}{MASTER_CODE}Money\n20300000 00000063\n"));
    let Some(chd) = testbed::shared("cases/damaged-map.chd") else { return };
    folder.write("discs/map.chd", std::fs::read(chd).unwrap());
    folder.write("discs/cut.bin", &image("SLUS_200.63", 0)[..3000]);
    folder.write("discs/cut.cue", "FILE \"cut.bin\" BINARY\n  TRACK 01 MODE1/2048\n");
    let (codes, said) = opl_codes(&folder, "--against discs");
    assert_eq!(codes, ["20300000 00000063"]);
    assert!(
        said.contains("map.chd") && said.contains("cut.bin") && !said.contains("panic"),
        "{said}"
    );
    folder.fails("build list.txt --against discs --strict", "2 disc images");
}

#[test]
fn build_takes_each_games_own_selection() {
    let folder = Folder::with_list(format!(
        "{HEAD}[Car]\n82=Van\n84=Stinger\nSpawn\n20300000 000000$Car\n\
         \"Ferry /ID SLES_500.01\"\nFuel\n20300000 00000001\n\"Tide /ID SLES_500.02\"\nOar\n20300000 00000002\n"
    ));
    let build = |options: &str| {
        let arguments = format!("build list.txt {options}");
        let outcome = folder.run(&Vec::from_iter(arguments.split(' ')));
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        (std::fs::read(folder.path("CHEATS.ELF")).unwrap(), outcome.err)
    };
    let names =
        |elf: &[u8], name: &str| elf.windows(name.len()).any(|bytes| bytes == name.as_bytes());
    let chosen = "--game Quay --cheat Spawn --pick Car=Stinger --game Ferry --cheat Fuel";
    let (elf, said) = build(chosen);
    assert!(names(&elf, "Spawn (Stinger)") && said.contains("2 games"), "{said}");
    assert!(build(&format!("{chosen} --all-games")).1.contains("3 games"));
    assert!(names(&build("--game Quay --game Ferry --cheat Fuel").0, "Ferry"));
    assert!(!names(&build("--game Quay").0, "Spawn (Stinger)"));
    folder.fails("build list.txt --game Quay --cheat Spawn", "--pick Car=LABEL");
}
