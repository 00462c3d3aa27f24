//! Past value maps: fields, ranges, records, groups and blanks.

use crate::Folder;
use serde_json::json;

fn showcase() -> Folder {
    Folder::with_list(include_str!("../../../examples/showcase.txt"))
}

#[test]
fn the_showcase_is_sound_and_expands_as_its_page_says() {
    let folder = showcase();
    assert!(folder.ok("check list.txt").starts_with("1 game, 11 cheats, 0 unusable"));
    let cases: [(_, &[_], _); 7] = [
        (
            "Hold a Button to Spawn a Car",
            &["Button={L1}", "Car=84"],
            "E001FBFF 00276100\n20275FB4 24040084\n",
        ),
        ("Slot Holds Item", &["Slot=3", "Item=Rope"], "10277010 00006301\n"),
        ("Fill Every Slot", &["Item=Crème Brûlée"], "40277000 00630002\n00000010 00000000\n"),
        ("Set Money", &[], "20276000 000003E8\n"),
        ("Set Gravity", &["Gravity=1.5"], "20276120 3FC00000\n"),
        ("Tide Height", &["Tide_Height=0xABCD"], "10276124 0000ABCD\n"),
        ("Weather", &["Weather=Storm"], "00276128 00000002\n"),
    ];
    for (cheat, picks, lines) in cases {
        assert_eq!(folder.expand(cheat, picks), lines);
    }
    let first = &folder.game()["cheats"][0];
    assert_eq!(
        [&first["note"], &first["author"]],
        ["The car appears at the nearest quay.", "ps2cheat"]
    );
    assert_eq!(folder.cheats("path")[4], "Vehicles/Handling/Ice");
    assert_eq!(folder.game()["serial"], "TEST-00001");
}

#[test]
fn a_record_cheat_can_be_on_twice_and_alternatives_cannot() {
    let folder = showcase();
    let twice = "expand list.txt --cheat @9 --pick Slot=1 --pick Item=Rope --cheat @9 --pick Slot=99 --pick Item=Flare";
    assert_eq!(folder.ok(twice), "10277000 00006301\n10277310 00006302\n");
    folder.fails("expand list.txt --cheat Handling/Ice --cheat Arcade", "allows only one");
    folder.fails("expand list.txt --cheat @9 --pick Slot=100 --pick Item=Rope", "1 to 99");
}

#[test]
fn negative_numbers_and_chained_records_fill_their_fields() {
    let folder = Folder::with_list(
        "\"G\"\n[N]\nrange -100 to 100 step 5\n[Who]\n00=Ann\n02=Bo\n[Slot]\nrange 1 to 4\n\
         C\n20300000+${Who}*100+${Slot}*4 AA${N}BB\n",
    );
    assert_eq!(folder.expand("C", &["Who=Bo", "Slot=2", "N=-5"]), "20300204 AAFFFBBB\n");
}

#[test]
fn a_value_that_could_go_wrong_makes_its_cheat_unusable() {
    let cases = [
        ("1234=Wide", "20100000 000000${P}", "needs 4 digits, and has 2"),
        ("range 0.0 to 1.0", "20100000 3C01${P}", "needs 8 digits"),
        ("range 0 to 9", "20100000+${P}*6 00000001", "with P=1, address 00100006"),
        ("range 0 to 99999", "21F00000+${P}*100 00000001", "with P="),
        ("range 5 to 1", "20100000 $P", "no value map called P"),
        ("range 0 to 9", "20100000 00${P}${P}", "not a whole code line"),
    ];
    for (values, line, reason) in cases {
        Folder::with_list(format!("\"G\"\n[P]\n{values}\nC\n{line}\n"))
            .fails("check list.txt", reason);
    }
}

#[test]
fn a_legend_serves_its_own_cheats_only() {
    let folder = Folder::with_list(
        "\"G\"\nLives\n00100000 000000??\nSlot 1\n00100001 000000xx\nSlot 2\n00100002 000000xx\n\
         Replace xx with\n00 - Ann\n01 - Bo\nSpeed\nD0100010 0000????\n10100004 0000????\n// 3F80 = x1\n// 4000 = x2\n\
         Count\n10100006 0000????\n1 = 0001\n10 = 000A\n12:00 AM\n20100008 00000001\n",
    );
    assert_eq!(
        folder.cheats("path"),
        json!(["Lives", "Slot 1", "Slot 2", "Speed", "Count", "12:00 AM"])
    );
    assert_eq!(
        folder.cheats("maps"),
        json!([["Lives"], ["Slot"], ["Slot"], ["Speed_2", "Speed"], ["Count"], []])
    );
    assert_eq!(folder.expand("Slot 1", &["Slot=Bo"]), "00100001 00000001\n");
    assert_eq!(
        folder.expand("Speed", &["Speed=x2", "Speed_2=255"]),
        "D0100010 000000FF\n10100004 00004000\n"
    );
    assert_eq!(folder.expand("Count", &["Count=10"]), "10100006 0000000A\n");
}

#[test]
fn what_cheat_device_reads_as_a_map_or_a_title_still_is_one() {
    let folder = Folder::with_list(
        "\"G\"\n[{X}]\n1234=One\nC\n20100000 123456${X}\n[Shooting]\nRange 5 to 10\n20100000 00000001\n\
         $100 $200\n20100000 00000002\nWalk-Thru-Water\n20100000 00000003\n",
    );
    assert_eq!(folder.expand("C", &["{X}=One"]), "20100000 12341234\n");
    assert_eq!(
        folder.cheats("title"),
        json!(["C", "Range 5 to 10", "$100 $200", "Walk-Thru-Water"])
    );
}
