//! Which families fold, and what they are called.

use ps2cheat_compiler::{Library, fold};
use ps2cheat_list::{CheatList, Entry, Origin, Pick};

const TOOLS: [&str; 8] = ["Rope", "Flare", "Oar", "Net", "Tar", "Hook", "Lamp", "Sail"];

fn folded(name: &str, list: &str) -> CheatList {
    let mut game = Library::from_file(name, list.as_bytes()).unwrap().lists.remove(0);
    fold(&mut game);
    game
}

/// The titles of a list, each with its labels.
fn rows(game: &CheatList) -> Vec<String> {
    let row = |(index, entry): (usize, &Entry)| {
        let Some(reference) = entry.cheat().and_then(|cheat| cheat.references.first()) else {
            return entry.title.clone();
        };
        let map = &game.parameters[reference.parameter];
        let labels: Vec<_> = (0..=map.last_pick().0).map(|pick| map.label(Pick(pick))).collect();
        let between = if game.any_number_of(index).is_some() { " + " } else { " | " };
        format!("{}: {}", entry.title, labels.join(between))
    };
    game.entries.iter().enumerate().map(row).collect()
}

fn outline(cheats: &str) -> Vec<String> {
    rows(&folded("list.txt", &format!("\"Quay\"\n{cheats}")))
}

/// Cheats for successive words, titled `pattern` with each of `names` for its `*`.
fn table(pattern: &str, names: &[&str]) -> String {
    let cheat = |(place, name): (usize, &&str)| {
        format!("{}\n{:08X} 00000063\n", pattern.replace('*', name), 0x2030_0000 + 4 * place)
    };
    names.iter().enumerate().map(cheat).collect()
}

/// Cheats that store different values in one word.
fn rivals(titles: &[&str]) -> String {
    titles
        .iter()
        .zip(1..)
        .map(|(title, value)| format!("{title}\n20310000 {value:08X}\n"))
        .collect()
}

#[test]
fn the_example_folds_as_its_page_shows() {
    let game = folded("list.txt", include_str!("../../../../examples/flat.txt"));
    assert_eq!(
        rows(&game),
        [
            "Infinite Fuel",
            "Weather: Clear | Fog | Storm",
            "Hold {L1} To Spawn A Car Codes",
            "Spawn A Car ({L1}): Dockside Van | Ferry Taxi | Stinger",
            "Cargo: Have Rope + Have Flare + Have Oar + Have Net",
            "Ada, Bo and Cy",
            "Max Rowing: Ada + Bo + Cy",
            "Never Seasick: Ada + Bo + Cy",
        ]
    );
    assert_eq!(game.entries[3].cheat().unwrap().needs, [2]);
}

#[test]
fn unrelated_neighbours_do_not_fold() {
    let titles = ["Infinite Fuel", "Infinite Time", "Infinite Air", "Infinite Rope", "No Fog"];
    assert_eq!(outline(&table("*", &titles)), titles);
}

#[test]
fn a_heading_that_says_nothing_names_no_fold() {
    for heading in ["Cheats", "Required", "Patches", "Misc. Codes", "A boat must be in the dock"] {
        let list = format!("//@group {heading}\n{}//@end\n", table("*", &TOOLS));
        assert_eq!(outline(&list).len(), 1 + TOOLS.len(), "{heading}");
    }
    let list = format!("Cheats\n{}", table("Spare *", &TOOLS[..4]));
    assert_eq!(outline(&list), ["Cheats", "Spare: Rope + Flare + Oar + Net"]);
}

#[test]
fn shared_words_that_say_nothing_name_no_fold() {
    for pattern in ["*", "No *", "* P1", "* (Dock Only)", "P1 Press Select For *"] {
        assert_eq!(outline(&table(pattern, &TOOLS)).len(), TOOLS.len(), "{pattern}");
    }
    assert_eq!(outline(&table("Slot *", &["1", "2", "3", "4"])).len(), 4);
}

#[test]
fn a_verb_names_only_a_long_fold() {
    assert_eq!(outline(&table("Unlock *", &TOOLS[..7])).len(), 7);
    assert_eq!(outline(&table("Unlock *", &TOOLS)), [format!("Unlock...: {}", TOOLS.join(" + "))]);
}

#[test]
fn a_fold_beside_its_total_is_named_after_its_heading() {
    let docks = table("Dock *", &["1", "2", "3", "4"]);
    let list =
        format!("Free Mooring Codes\n{docks}All Docks\n40300000 00040001\n00000063 00000000\n");
    assert_eq!(outline(&list)[1], "Free Mooring: Dock 1 + Dock 2 + Dock 3 + Dock 4");
}

#[test]
fn a_fold_takes_in_a_stray_unless_their_order_matters() {
    let spares = table("Spare *", &TOOLS[..4]);
    let list =
        |between| format!("{spares}Calm Sea\n{between} 00000000\nspare Keel\n20340000 00000063\n");
    assert_eq!(outline(&list("20380000")), ["Spare: Rope + Flare + Oar + Net + Keel", "Calm Sea"]);
    assert_eq!(outline(&list("20340000")).len(), 6);

    let tides = rivals(&["Low Tide", "High Tide", "Neap Tide"]);
    let list = format!("Spring Tide\n20310000 00000009\nCalm Sea\n20380000 00000000\n{tides}");
    assert_eq!(outline(&list), ["Calm Sea", "Tide: Spring | Low | High | Neap"]);
}

#[test]
fn rivals_that_test_what_they_store_fold_to_one_choice() {
    let cheat =
        |value: u32| format!("Starting Crew {value}\nD0310000 00000000\n10310000 {value:08X}\n");
    assert_eq!(outline(&[9, 5, 2].map(cheat).concat()), ["Starting Crew: 9 | 5 | 2"]);
}

#[test]
fn blocks_of_players_fold_under_their_own_headings() {
    let block = |(name, page)| {
        format!("{name} Codes\n{}", table("P*", &["1", "2", "3", "4"]).replace("20300", page))
    };
    let list = [("Fast Oars", "20310"), ("Dry Boots", "20320"), ("Long Rope", "20330")].map(block);
    assert_eq!(outline(&list.concat())[1], "Dry Boots: P1 + P2 + P3 + P4");
}

#[test]
fn the_labels_of_a_fold_are_distinct() {
    let list = format!("Clock Codes\n{}", rivals(&["Time"; 5]));
    assert_eq!(outline(&list).len(), 6);
    let list = format!("Clock Codes\n{}", rivals(&["Dawn", "Noon", "Dawn", "Dawn (2)"]));
    assert_eq!(outline(&list), ["Clock: Dawn | Noon | Dawn (3) | Dawn (2)"]);
}

#[test]
fn a_fold_needs_the_cheat_above_that_must_be_on() {
    let list = format!(
        "\"Quay\"\nFog\n20380000 00000000\nStores (Must Be On)\n20390000 00000001\n{}",
        table("Spare *", &TOOLS)
    );
    assert_eq!(folded("list.txt", &list).entries[2].cheat().unwrap().needs, [1]);
}

#[test]
fn cheats_with_comments_for_titles_fold_and_keep_their_origin() {
    let mut list = String::from("gametitle=Quay\n");
    for (place, tool) in TOOLS.iter().enumerate() {
        list += &format!("//Have 99 {tool}\npatch=1,EE,0030001{place},extended,00000063\n");
    }
    for (value, name) in ["Ada", "Bo", "Cy"].iter().enumerate() {
        list += &format!("//Play As {name}\npatch=1,EE,00310000,extended,0000000{value}\n");
    }
    let game = folded("list.pnach", &list);
    assert_eq!(
        rows(&game),
        [format!("Have 99: {}", TOOLS.join(" + ")), "Play As: Ada | Bo | Cy".into()]
    );
    assert!(game.cheats().all(|(_, cheat)| cheat.origin == Origin::Untitled));
}

#[test]
fn a_fold_with_a_serial_in_its_title_reads_back() {
    let game = folded("list.txt", &format!("\"Quay\"\n{}", table("SLES-12345 Spare *", &TOOLS)));
    assert_eq!(game.entries.len(), 1);
    crate::assert_is_written_whole(&game);
}
