//! `--fold`, tables, any number of values, and cheats that need others.

use crate::Folder;
use crate::convert::assert_text_is_lossless;
use serde_json::json;

const FLAT: &str = include_str!("../../../examples/flat.txt");
const PERMITS: &str = "\"G /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\nM\n90100100 0C040000\n\
[Permit] table\n0,01=Harbour\n0,02=Motorway, North\n1,80=Night Ferry\n\n\
Hold Permits\n//@needs Open Customs\n70276130+${Permit.1} 00000000+${Permit.2}\n\
Open Customs\n00276134 00000001\n";

#[test]
fn a_folded_blob_gives_the_lines_of_the_flat_list_under_either_name() {
    let folder = Folder::with_list(FLAT);
    let report = folder.run(&["compile", "list.txt", "--fold", "-o", "a.blob"]).err;
    assert!(report.contains("folded 16 cheats") && report.contains("1 game, 7 cheats"), "{report}");
    let folded = |arguments: &[&str]| folder.out(&[&["expand", "a.blob"], arguments].concat());
    for name in ["Have Oar", "Storm Weather", "Bo Codes/Never Seasick", "Cargo Codes/Have Net"] {
        assert_eq!(folded(&["--cheat", name]), folder.expand(name, &[]), "{name}");
    }
    let trigger = folder.expand("Hold {L1} To Spawn A Car Codes", &[]);
    assert_eq!(folded(&["--cheat", "Stinger"]), trigger + &folder.expand("Stinger", &[]));
    let two = folder.expand("Have Rope", &[]) + &folder.expand("Have Net", &[]);
    assert_eq!(folded(&["--cheat", "Cargo", "--pick", "Cargo=net,rope"]), two);
    assert_eq!(folded(&["--cheat", "Cargo", "--pick", "Cargo=net", "--pick", "Cargo=rope"]), two);
    assert_eq!(folded(&["--cheat", "Have Net", "--cheat", "Have Rope"]), two);
    assert_eq!(folded(&["--cheat", "Max Rowing", "--pick", "Which=all"]).lines().count(), 3);
    folder.fails("expand a.blob --cheat fog --cheat storm", "only one of its values");
    assert_text_is_lossless(&folder, "a.blob");
}

#[test]
fn a_menu_is_built_folded() {
    let folder = Folder::with_list(FLAT);
    assert!(folder.run(&["build", "list.txt", "--fold"]).err.contains("1 game, 7 cheats"));
}

#[test]
fn a_row_of_a_table_fills_several_places_and_brings_what_its_cheat_needs() {
    let folder = Folder::with_list(PERMITS);
    assert_eq!(
        folder.expand("Hold Permits", &["Permit=Night Ferry", "Permit=Motorway, North"]),
        "70276130 00000002\n70276131 00000080\n00276134 00000001\n"
    );
    assert_eq!(folder.cheats("needs"), json!([[2], []]));
    assert_text_is_lossless(&folder, "list.txt");
    folder.ok("convert list.txt --to opl -o all.cht");
    assert_eq!(folder.text("all.cht").matches("Hold Permits (").count(), 3);
    folder.ok("convert list.txt --to pnach -o all.pnach");
    assert!(folder.text("all.pnach").contains("description=Switch on \"Open Customs\" too."));
    folder.ok("convert list.txt --to text -o one.txt --cheat Harbour");
    assert!(folder.text("one.txt").contains("Hold Permits (Harbour)\n//@needs Open Customs\n"));
}

#[test]
fn a_row_of_another_length_is_left_out_with_a_warning() {
    let folder = Folder::with_list(PERMITS.replace("0,02=", "0,02,03=").replace("1,80=", "1="));
    let report = folder.run(&["check", "list.txt"]).err;
    assert_eq!(report.matches("the rows of its map have 2 numbers").count(), 2, "{report}");
}

#[test]
fn a_need_is_the_nearest_of_its_name_and_a_heading_hands_it_to_all() {
    let part = |name: &str, at: u8| {
        format!(
            "{name}\n//@needs On\nTrees\n203000{at}0 00000001\nOn\n203000{at}4 00000001\nRocks\n203000{at}8 00000001\n"
        )
    };
    let folder = Folder::with_list(format!("\"G\"\n{}{}", part("Town", 1), part("Hills", 2)));
    assert_eq!(folder.cheats("needs"), json!([[3], [], [3], [7], [], [7]]));
    assert_text_is_lossless(&folder, "list.txt");
}

#[test]
fn a_need_is_found_however_its_name_is_typed() {
    for name in ["CAFÉ open", "Cafe\u{301}\u{A0}Open", "Café  Open // first"] {
        let list =
            format!("\"G\"\nCafé Open\n20300000 00000001\nB\n//@needs {name}\n20300004 00000001\n");
        assert_eq!(Folder::with_list(list).cheats("needs"), json!([[], [1]]), "{name}");
    }
}

#[test]
fn a_cheat_whose_need_cannot_be_met_is_unusable() {
    let line = "20300000 00000001";
    for (list, reason) in [
        (format!("A\n//@needs B\n{line}\n"), "which is not in its list"),
        (format!("A\n//@off\n//@needs B\n{line}\n"), "which is not in its list"),
        (
            format!("A\n//@needs B\n{line}\nB\n//@needs C\n{line}\nC\n20300001 00000001\n"),
            "which cannot be used",
        ),
        (format!("A\n//@needs B\n{line}\nB\n20300004 0000????\n"), "has a value to pick"),
        (
            format!("//@either E\nA\n//@needs B\n{line}\nB\n{line}\n//@end\n"),
            "cannot be on with it",
        ),
    ] {
        let folder = Folder::with_list(format!("\"G\"\n{list}"));
        assert!(folder.cheats("unusable")[0].as_str().unwrap().contains(reason), "{list}");
        assert_text_is_lossless(&folder, "list.txt");
    }
}
