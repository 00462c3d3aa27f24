//! A patch is whole, and a collection's comments are cheats.

use crate::Folder;
use serde_json::json;

const HEAD: &str = "\"Quay /ID SLUS_200.62\"\n//ELF CRC 7EA439F5\nMastercode\n90100100 0C040001\n";
const IN_PARTS: &str = "//Widescreen hack\n\n//Zoom\n20300010 3F400000\n//Films\n20300020 3F400000\n\n\
                        //16:10\n//20300010 3F555555\n";
const PNACH: &str = "SLUS-20062_7EA439F5.pnach";
const BOTH_PARTS: &str = "20300010 3F400000\n20300020 3F400000\n";

fn patch(address: u32, value: u32) -> String {
    format!("patch=1,EE,{address:08X},word,{value:08X}\n")
}

#[test]
fn a_patch_is_one_row_one_search_result_and_one_export() {
    let folder = Folder::with_list(format!("{HEAD}{IN_PARTS}"));
    assert!(folder.ok("list list.txt").contains("(1 cheat)"));
    let found = folder.ok("list list.txt --search films");
    assert!(found.contains("Widescreen hack") && !found.contains("Films"), "{found}");
    assert_eq!(folder.expand("Widescreen hack", &[]), BOTH_PARTS);
    assert_eq!(folder.expand("Films", &[]), "20300020 3F400000\n");
    folder.ok("convert list.txt --to opl -o one.cht --strict");
    assert!(folder.text("one.cht").ends_with(&format!("\nWidescreen hack\n{BOTH_PARTS}")));
    folder.ok("convert list.txt --to pnach -o one.pnach");
    assert!(folder.text("one.pnach").contains(
        "[Widescreen hack]\npatch=1,EE,20300010,extended,3F400000\npatch=1,EE,20300020,"
    ));
}

#[test]
fn a_damaged_part_costs_the_whole_patch() {
    let parts = "//Widescreen\n\n//Jump\n20130000 08030000\n//Routine\n200C0000 3C013F4\n200C0004 03E00008\n";
    let folder = Folder::with_list(format!("{HEAD}{parts}Money\n20300000 00000063\n"));
    let said = folder.says("convert list.txt --to opl -o one.cht");
    assert!(said.contains("\"Widescreen\" cannot be exported"), "{said}");
    assert!(!folder.text("one.cht").contains("20130000"));
    folder.fails("convert list.txt --to opl -o one.cht --cheat Widescreen", "cannot be exported");
    folder.fails("build list.txt --cheat Widescreen", "");
}

#[test]
fn copies_are_one_row_however_comments_cut_them_and_name_their_sources() {
    let folder = Folder::with_list(
        "\"Quay /ID SLUS_200.62\"\nWidescreen\n20300010 3F400000\n20300020 3F400000\n",
    );
    folder.write("SLUS_200.62.cht", format!("{HEAD}{IN_PARTS}"));
    let lines = patch(0x30_0020, 0x3F40_0000) + &patch(0x30_0010, 0x3F40_0000);
    folder.write(PNACH, format!("[Widescreen 16:9]\ngsaspectratio=16:9\n{lines}"));
    let inputs = format!("list.txt SLUS_200.62.cht {PNACH}");
    assert!(folder.ok(&format!("list {inputs}")).contains("(1 cheat)"));
    let sources = "found in an OPL file, a PCSX2 pnach and a cheat list";
    assert!(folder.ok(&format!("list {inputs} --game @1")).contains(sources));
    folder.ok(&format!("convert {inputs} --to text -o all.txt"));
    folder.ok("compile all.txt -o all.blob");
    assert!(folder.ok("list all.blob --game @1").contains(sources));
}

#[test]
fn variants_cannot_be_named_together() {
    let folder = Folder::with_list("");
    let [wide, wider] = [0x3F40_0000, 0x3F10_0000].map(|value| patch(0x30_0010, value));
    folder.write(PNACH, format!("[16:9]\n{wide}[21:9]\n{wider}[60FPS]\n{}", patch(0x30_0010, 1)));
    folder.fails(&format!("expand {PNACH} --cheat 16:9 --cheat 21:9"), "variants of one patch");
    assert_eq!(folder.ok(&format!("expand {PNACH} --cheat 16:9 --cheat 60FPS")).lines().count(), 2);
}

#[test]
fn comments_in_a_collection_are_cheats_that_fold_and_never_go_on_together() {
    let mut text = format!("//Full Purse\n{}", patch(0x30_0100, 999));
    for (number, name) in (0..).zip(["Ann", "Bo", "Cy", "Di"]) {
        text += &format!("//Play As {name}\n{}", patch(0x30_0000, number));
    }
    let folder = Folder::with_list(text);
    assert!(folder.ok("list list.txt").contains("(5 cheats)"));
    let folded = folder.ok("list list.txt --fold --game @1");
    assert!(folded.contains("Full Purse") && folded.contains("Play As  $"), "{folded}");
    assert_eq!(folder.ok("expand list.txt --fold --cheat Cy"), "20300000 00000002\n");
}

#[test]
fn a_wild_reach_spoils_only_its_own_cheat() {
    let folder = Folder::with_list(format!(
        "//Sleep\npatch=1,EE,E0FF0001,extended,00300000\n//Money\n{}//Lives\n{}",
        patch(0x30_0004, 99),
        patch(0x30_0008, 9)
    ));
    assert_eq!(folder.cheats("title"), json!(["Sleep", "Money", "Lives"]));
    assert!(folder.cheats("unusable")[0].is_string());
    assert_eq!(folder.expand("Money", &[]), "20300004 00000063\n");
}

#[test]
fn a_pnachs_first_cheat_that_must_be_on_comes_along() {
    let text = format!("[Must Be On]\n{}[Money]\n{}", patch(0x30_0000, 1), patch(0x30_0004, 99));
    assert_eq!(Folder::with_list(text).cheats("enables"), json!([true, false]));
}

#[test]
fn a_comment_that_names_another_kind_starts_another_patch() {
    let folder = Folder::with_list(format!("{HEAD}{IN_PARTS}\n//60 FPS\n20300030 00000001\n"));
    assert_eq!(folder.expand("Widescreen hack", &[]), BOTH_PARTS);
    assert_eq!(folder.expand("60 FPS", &[]), "20300030 00000001\n");
}

#[test]
fn a_patch_ends_where_cheats_begin_and_not_at_a_fix_or_a_slip() {
    let comments =
        ["Widescreen", "Render fix for progressive mode", "Y-FOV", "Infinite Health", "Money"];
    let parts = (0..)
        .zip(comments)
        .map(|(number, title)| format!("//{title}\n{}", patch(0x30_0000 + 4 * number, 1)));
    let folder = Folder::with_list(parts.collect::<String>());
    assert_eq!(folder.ok("expand list.txt --for-all widescreen").lines().count(), 3);
    assert!(folder.ok("list list.txt").contains("(3 cheats)"));

    let folder = Folder::with_list(format!("{HEAD}{}", IN_PARTS.replace("//Films", "/Films")));
    assert_eq!(folder.ok("expand list.txt --for-all widescreen"), BOTH_PARTS);
    let potions =
        format!("//Have 480 Potions\n{}//Gold\n{}", patch(0x30_0000, 1), patch(0x30_0004, 1));
    assert_eq!(Folder::with_list(potions).cheats("path"), json!(["Have 480 Potions", "Gold"]));
}

#[test]
fn a_merged_patch_answers_to_its_earlier_names() {
    let folder = Folder::with_list("");
    folder.write(
        "in/SLUS_200.62.cht",
        format!("{HEAD}//Widescreen\n\n//Zoom\n20300010 3F400000\n//Films\n20300020 3F400000\n"),
    );
    let lines = patch(0x30_0010, 0x3F40_0000) + &patch(0x30_0020, 0x3F40_0000);
    folder.write(
        &format!("in/{PNACH}"),
        format!("[Widescreen 16:9]\n{lines}[Fog]\n{}", patch(0x30_0030, 1)),
    );
    for name in ["Widescreen", "Widescreen 16:9", "Mastercode"] {
        assert_eq!(folder.out(&["expand", "in", "--cheat", name]), BOTH_PARTS, "{name}");
    }
    assert_eq!(folder.ok("expand in --cheat Zoom"), "20300010 3F400000\n");
}

#[test]
fn titles_that_only_resemble_remarks_stay_titles() {
    let titles = ["Infinite ammo!", "Hello kitty costume", "Enjoy unlimited ammo", "10250500 Gil"];
    let cheats = titles.map(|title| format!("{title}\n20300000 00000001\n")).concat();
    assert_eq!(
        Folder::with_list(format!("Weapons\n{cheats}")).cheats("path"),
        json!(titles.map(|title| format!("Weapons/{title}")))
    );
}

#[test]
fn an_adjustment_goes_on_after_the_patch_that_it_changes() {
    let base = patch(0x30_0010, 0x3F40_0000) + &patch(0x30_0020, 0x3F40_0000);
    let wider = format!(
        "[21:9]\ndescription=Combine with 'Widescreen 16:9'.\n{}",
        patch(0x30_0010, 0x3F10_0000)
    );
    let folder = Folder::with_list(format!("[Widescreen 16:9]\n{base}{wider}"));
    assert_eq!(folder.expand("21:9", &[]), format!("{BOTH_PARTS}20300010 3F100000\n"));

    let folder = Folder::with_list(format!("{HEAD}{IN_PARTS}"));
    let lines = folder.ok("expand list.txt --for-all widescreen --cheat 16:10");
    assert_eq!(lines, format!("{BOTH_PARTS}20300010 3F555555\n"));
}

#[test]
fn a_patch_is_known_by_any_comment_above_it_and_goes_on_past_another_kind() {
    for top in ["//wide", "//hor fov", "/*\n * Thanks to Ann\n * Ported\n */\n\n// 16:9"] {
        let parts =
            "20300010 3F400000\n//480p by Bo\n20300030 00000001\n//Portraits\n20300020 3F400000\n";
        let folder = Folder::with_list(format!("{HEAD}{top}\n{parts}"));
        assert_eq!(folder.ok("expand list.txt --for-all widescreen"), BOTH_PARTS, "{top}");
    }
}
