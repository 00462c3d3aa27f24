//! Value maps mean what Cheat Device documents.

use crate::Folder;
use testbed::shared;

#[test]
fn a_value_replaces_as_many_low_bytes_as_it_needs() {
    let cases = [
        ("2404$M", "84", "24040084"),
        ("FF$M", "1234", "FF001234"),
        ("123456$M", "00FF", "123456FF"),
        ("123456$M", "0100", "12340100"),
        ("123456$M", "010000", "12010000"),
        ("1234$M", "12345678", "12345678"),
        ("123456$M", "0", "12345600"),
        ("1$M", "5", "10000005"),
        ("$M", "7", "00000007"),
    ];
    for (word, value, expected) in cases {
        let folder = Folder::with_list(format!("\"G\"\n[M]\n{value}=It\nC\n20100000 {word}\n"));
        assert_eq!(
            folder.expand("C", &["M=It"]),
            format!("20100000 {expected}\n"),
            "{word} {value}"
        );
    }
}

#[test]
fn every_reference_is_filled_in_either_word() {
    let folder = Folder::with_list(
        "\"G\"\n[A]\n01=One\n02=Two\n[Weight]\n3F800000=Light\nC\n\
         20100000 $A\n20100004 AB$A\n40100010 00020001\n$Weight 00000000\n",
    );
    assert_eq!(
        folder.expand("C", &["A=Two", "Weight=Light"]),
        "20100000 00000002\n20100004 AB000002\n40100010 00020001\n3F800000 00000000\n"
    );
}

#[test]
fn a_map_may_have_the_name_of_a_forums_tag() {
    for name in ["code", "CODE", "em", "b", "table"] {
        let list = format!("\"G\"\n[{name}]\n01=Red\n02=Blue\n\nPaint\n00300200 ${name}\n");
        let lines = Folder::with_list(list).expand("Paint", &[&format!("{name}=Blue")]);
        assert_eq!(lines, "00300200 00000002\n");
    }
}

#[test]
fn sixteen_maps_and_255_entries_are_not_limits() {
    let entries: String = (0..300).map(|value| format!("{value:04X}=Item {value}\n")).collect();
    let maps: String = (0..20).map(|map| format!("[M{map}]\n{entries}")).collect();
    let folder = Folder::with_list(format!("\"G\"\n{maps}C\n20100000 $M19\n"));
    assert_eq!(folder.expand("C", &["M19=Item 299"]), "20100000 0000012B\n");
}

#[test]
fn a_map_belongs_to_its_game() {
    let folder = Folder::with_list("\"A\"\n[M]\n01=One\n\"B\"\nC\n20100000 $M\n");
    let outcome = folder.run(&["expand", "list.txt", "--game", "B", "--cheat", "C"]);
    assert_eq!((outcome.code, outcome.out.as_str()), (1, ""));
    assert!(outcome.err.contains("no value map called M"));
}

#[test]
fn the_examples_on_cheat_devices_own_page_expand_as_it_says() {
    let Some(page) = shared("notes/value-maps-original.txt") else { return };
    let page = std::fs::read_to_string(page).unwrap();
    let (_, examples) = page.split_once("\nExample").unwrap();
    let (basic, advanced) = examples.split_once("Advanced Examples").unwrap();

    let folder = Folder::with_list(basic.split('•').next().unwrap());
    let lines = folder.expand("Press {SELECT} to Spawn a Car", &["Car=Stinger"]);
    assert_eq!(lines.lines().collect::<Vec<_>>()[3..], ["20275FB4 24040084"]);
    assert_eq!(folder.game()["maps"][0]["entries"].as_array().unwrap().len(), 7);

    let folder = Folder::with_list(advanced);
    folder.out(&["compile", "list.txt", "-o", "page.blob"]);
    let labels = ["Bar", "Whitespace doesnt matter here", "Item 3"];
    for (value, label) in labels.iter().enumerate() {
        for number in 1..=4 {
            let cheat = format!("All of these cheats are equivalent/Cheat {number}");
            let expected = format!("20000000 {value:08X}\n");
            assert_eq!(folder.expand(&cheat, &[&format!("Foo={label}")]), expected);
        }
    }
    let sixteen = [
        ("Cheat 1", "Value 1", "10000000 00001234"),
        ("Cheats 2", "Value 2", "10000000 0000FFFF"),
        ("Cheat 3", "This value...", "20000000 123400FF"),
        ("Cheat 3", "Is the same as this one!", "20000000 123400FF"),
        ("Cheat 4", "Value 1", "20000000 FF001234"),
    ];
    for (cheat, label, line) in sixteen {
        let cheat = format!("Cheat that uses 16-bit values/{cheat}");
        assert_eq!(folder.expand(&cheat, &[&format!("AnotherMap={label}")]).trim(), line);
    }
    let wide = folder.expand("Cheat that uses 32-bit values", &["32-BitValues=Big Value 2"]);
    assert_eq!(wide, "20000000 87654321\n");
}
