//! Titles, games and tables, wherever people put them.

use crate::Folder;
use serde_json::{Value, json};

const OAR: &str = "20310000 00000063";
const SAIL: &str = "10310004 000003E7";

fn read(list: &str) -> Folder {
    Folder::with_list(list.replace("OAR", OAR).replace("SAIL", SAIL))
}

fn patch(line: &str) -> String {
    format!("patch=1,EE,{}", line.replace(' ', ",extended,"))
}

fn pnach(list: &str) -> Folder {
    Folder::with_list(list.replace("OAR", &patch(OAR)).replace("SAIL", &patch(SAIL)))
}

#[test]
fn titles_are_found_in_any_markup_and_on_either_side_of_their_code() {
    let lists = [
        "## Oars\nOAR\n## Sails ##\nSAIL",
        "# Oars\nOAR\n\n# Sails\nSAIL",
        "**Oars**\n```\nOAR\n```\n---\n__Sails__\n`SAIL`",
        "[b]Oars[/b]\n[code]OAR[/code]\n[color=red]Sails[/color]\n[code]\nSAIL\n[/code]",
        "<h3>Oars</h3>\nOAR<br>\n<p><b>Sails</b></p>\nSAIL<br>",
        "Oars: OAR\nSails - SAIL",
        "| Oars | OAR |\n|---|---|\n| Sails | SAIL |",
        "OAR Oars\nSAIL - Sails",
        "OAR // Oars\nSAIL // Sails",
        "Oars\n=====\nby Ann\nOAR\n\nSails\nAuthor: Ann\nNote: at sea\n-----\nSAIL",
        "== Oars ==\nOAR\n- Sails\nCode: SAIL",
        "^2 = GameID: SLUS_299.02\n+Oars by Ann , CRYPT_RAW\n$OAR\n+Sails\n%Credits: Ann\n$SAIL",
        "// Oars\n// OAR\n\n// Sails\n// SAIL",
    ];
    for list in lists {
        let folder = read(&format!("\"G\"\n{list}\n"));
        assert_eq!(folder.cheats("title"), json!(["Oars", "Sails"]), "{list}");
        assert_eq!(folder.cheats("lines"), json!([[OAR], [SAIL]]), "{list}");
    }
    assert_eq!(read("Oars\nby Ann\nOAR\nBy Sea\nSAIL").cheats("author"), json!(["Ann", ""]));
    assert_eq!(read("Oars\nOAR\n// Sails\nSAIL // Wind").cheats("lines"), json!([[OAR, SAIL]]));
}

#[test]
fn comments_make_cheats_or_parts_that_the_old_name_of_the_whole_turns_on() {
    let both = format!("{OAR}\n{SAIL}\n");
    let folder = pnach("//Oars\nOAR\n\n//-----\n//Sails\n//by Ann\nSAIL\n\n//Fog\n//OAR\n");
    assert_eq!(folder.cheats("path"), json!(["Oars", "Sails", "Fog"]));
    assert_eq!(folder.expand("Patches", &[]), both);
    assert_eq!(
        pnach("comment=Oars\nOAR\ncomment=Sails\nSAIL").cheats("title"),
        json!(["Oars", "Sails"])
    );

    let head = "\"G /ID SLUS_299.02\"\nMastercode\n90100100 0C040000\n";
    let folder = read(&format!("{head}//[Widescreen]\n\n//X\nOAR\n//Y\nSAIL\n\n//16:10\n//OAR\n"));
    assert_eq!(folder.cheats("path"), json!(["Widescreen/X", "Widescreen/Y", "Widescreen/16:10"]));
    assert_eq!(folder.expand("Mastercode", &[]), both);
    folder.ok("convert list.txt --to opl -o o.cht");
    assert!(!folder.text("o.cht").contains("16:10"));

    folder.write("Widescreen/a.cht", format!("{head}{both}"));
    assert!(folder.ok("list Widescreen --game G").contains("@1     Widescreen\n"));
    assert_eq!(folder.ok("expand Widescreen --cheat Mastercode"), both);
}

#[test]
fn a_comment_inside_a_condition_or_a_code_starts_nothing() {
    for head in ["E002FBFF 00276100\nOAR", "40310000 00020001", "0CCA0E26 1456B80C"] {
        let tail = if head.starts_with('0') { "1CA7B8C4 14BE598C" } else { "00000001 00000000" };
        let tail = if head.starts_with('E') { SAIL } else { tail };
        let folder = read(&format!("//One\n{head}\n//Still one\n{tail}\n"));
        assert_eq!(folder.cheats("title"), json!(["One"]), "{head}");
        assert_eq!(folder.cheats("unusable"), json!([null]), "{head}");
    }
}

#[test]
fn a_game_and_its_disc_are_found_wherever_they_stand() {
    let starts = [
        "\"Quay /ID cdrom0:\\SLES_599.03;1\"",
        "\"Quay /ID SLES-59903GH\"",
        "\"Quay /ID SLES_599.03",
        "Quay /ID SLES_599.03",
        "Quay (SLES-59903)",
        "\"Quay\"\nELF: SLES_599.03",
        "\"Quay\"\n// Serial: sles 59903",
        "Quay\nGame ID = SLES-59903/P",
        "^2 = GameID: SLES_599.03\n^3 = NAME: Quay",
    ];
    for start in starts {
        let folder = read(&format!("\"G /ID SLUS_299.02\"\nOars\nOAR\n{start}\nSails\nSAIL\n"));
        let games = "@1     G [SLUS-29902] (1 cheat)\n@2     Quay [SLES-59903] (1 cheat)\n";
        assert_eq!(folder.ok("list list.txt"), games, "{start}");
    }
    let names = [
        ("0BADF00D - Quay SLES-59903.pnach", "Quay [SLES-59903_0BADF00D]"),
        ("BADF00D - QuaySLES 59903 .pnach", "Quay [SLES-59903_0BADF00D]"),
        ("Quay [SLES_599.03] [0BADF00D].pnach", "Quay [SLES-59903_0BADF00D]"),
        ("SLES-59903B_0BADF00D.pnach", "[SLES-59903_0BADF00D]"),
        ("SLES-59903/Quay.pnach", "Quay [SLES-59903]"),
        ("0BADF00D - Quay SLES-59903 SLUS-29902.pnach", "Quay [0BADF00D]"),
    ];
    for (name, game) in names {
        let folder = read("");
        folder.write(name, patch(OAR));
        let listed = folder.out(&["list", name]);
        assert!(listed.contains(game), "{name}: {listed}");
    }
}

/// The entries of the first map, as value and label.
fn table(blank: &str, rows: &str) -> Value {
    let folder = read(&format!("\"G\"\nBait\n00310000 000000{blank}\n{rows}\nSails\nSAIL\n"));
    assert_eq!(folder.cheats("path"), json!(["Bait", "Sails"]), "{rows}");
    let entries = folder.game()["maps"][0]["entries"].as_array().cloned().unwrap_or_default();
    entries.iter().map(|entry| json!([entry["value"], entry["label"]])).collect()
}

#[test]
fn tables_are_read_in_any_shape() {
    let shapes = [
        "0F = Worm\n10 = Red Fly",
        "0F Worm\n10 Red Fly",
        "0FWorm\n10Red Fly",
        "0x0F -> Worm\n0x10 -> Red Fly",
        "Worm: 0f\nRed Fly: 10",
        "Worm\t0F\nRed Fly\t10",
        "Worm (0F)\nRed Fly (10)",
        "0F - Worm    10 - Red Fly",
        "0F=Worm 10=Red Fly",
        "0F Worm\t10 Red Fly",
        "| 0F | Worm |\n| 10 | Red Fly |",
        "Values in decimal:\n15 = Worm\n16 = Red Fly",
        "// Replace nn with\n// 0F) Worm\n// 10) Red Fly",
    ];
    for rows in shapes {
        assert_eq!(table("nn", rows), json!([[15, "Worm"], [16, "Red Fly"]]), "{rows}");
    }
    assert_eq!(table("??", "9 = Worm\n10 = Fly"), json!([[9, "Worm"], [10, "Fly"]]));
    assert_eq!(table("??", "20 = Worm\n255 = Fly"), json!([[20, "Worm"], [255, "Fly"]]));
    assert_eq!(table("??", "01 = Worm\n1FF = Fly"), json!([[1, "Worm"]]));
    for map in ["[Bait] decimal\n16=Fly", "[Bait]\nWorm = 0F\nFly = 10", "[Bait]\n0F Worm\n10 Fly"]
    {
        let folder = read(&format!("{map}\nSet\n00310000 $Bait"));
        assert_eq!(folder.expand("Set", &["Bait=Fly"]), "00310000 00000010\n", "{map}");
    }
}

#[test]
fn each_blank_is_a_choice_that_somebody_must_make() {
    let folder = read(
        "\"G /ID SLUS_299.02\"\nM\n90100100 0C040000\nHold\n20310000 00zzxxyy\nxx = fish\nzz = count\n\
         yy:\n01 Net\n02 Rod\nFish\n07 Cod\n08 Eel\nSails\nSAIL\n",
    );
    assert_eq!(folder.expand("Hold", &["fish=Eel", "Hold=Rod", "count=3"]), "20310000 00030802\n");
    folder.fails(
        "expand list.txt --cheat Hold --pick fish=Eel --pick Hold=Rod",
        "--pick count=NUMBER",
    );

    let folder =
        read("\"G /ID SLUS_299.02\"\nM\n90100100 0C040000\nHold\n10310000 0000????\nSails\nSAIL\n");
    let said = folder.run(&["convert", "list.txt", "--to", "opl", "-o", "o.cht"]).err;
    assert!(
        said.contains("--pick Hold=NUMBER") && !folder.text("o.cht").contains("Hold"),
        "{said}"
    );
}

#[test]
fn no_value_is_cut_to_fit() {
    let folder = read("[Gold]\nrange -200 to 300\nSet\n00310000 $Gold\n");
    assert!(folder.run(&["check", "list.txt"]).err.contains("Gold=300 does not fit the 8 bits"));
    assert_eq!(folder.expand("Set", &["Gold=255"]), "00310000 000000FF\n");
    for value in ["256", "-129"] {
        folder.fails(&format!("expand list.txt --cheat Set --pick Gold={value}"), "does not fit");
    }
    read("[Pull]\nrange 0.5 to 2.0\nSet\n10310000 $Pull\n").fails("check list.txt", "does not fit");
}

#[test]
fn older_encodings_read_right() {
    let titles = [
        (encoding_rs::SHIFT_JIS, "所持金が減らない"),
        (encoding_rs::GBK, "金钱最大，生命不减"),
        (encoding_rs::WINDOWS_1251, "Бесконечные патроны"),
        (encoding_rs::WINDOWS_1252, "Munición infinita"),
    ];
    for (encoding, title) in titles {
        let list = format!("\"G\"\n{title}\n{OAR}\n");
        assert_eq!(Folder::with_list(encoding.encode(&list).0).cheats("title"), json!([title]));
    }
}

#[test]
fn a_script_is_no_list() {
    let script = "local ee = getEE()\n--[[\n2044023C 00087344\n]]\nee.write(0x300040, 1)\n";
    read(script).fails("check list.txt", "program's source");
}
