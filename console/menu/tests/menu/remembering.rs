//! What is kept on the memory card.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_abi::resident::Mode;

const FILES: [&str; 2] =
    ["mc0:/PS2CHEAT-DATA-SYSTEM/choices0.sav", "mc0:/PS2CHEAT-DATA-SYSTEM/choices1.sav"];
const SMALL: &str = "\"G /ID TEST_000.01\"\nA\n20300000 00000001\nB\n20300004 00000001\n\
                     C\n20300008 00000001\nD\n2030000C 00000001\n";

/// Starts the menu, and goes past the report of a file that cannot be read.
fn past_any_report(blob: &'static [u8], console: Console) -> Player {
    let mut player = Player::of(blob, console);
    if player.shows("Something cannot be read") {
        player.press(&[Buttons::CROSS]);
    }
    player
}

/// The console after `cheats` were toggled and the game was played.
fn after(cheats: &[&str], console: Console) -> Console {
    let mut player = past_any_report(compile(SMALL), console);
    player.choose(cheats).play();
    player.console
}

const BEFORE: &str = r#"
"Ferry /ID TEST_000.01"
[Boat]
01=Dinghy
02=Trawler
03=Liner
[Speed]
range -2.0 to 9.0 step 0.5 default 1.0
Sea
Moved
20300000 00000001
Renamed
20300004 00000001
Fixed
20300008 00000001
Dropped
2030000C 00000001
Twin
20300010 00000001
Twin
20300014 00000001
Boat
20300018 000000$Boat
Speed
2030001C $Speed
"#;

const AFTER: &str = r#"
"Ferry /ID TEST_000.01"
[Speed]
range -5.0 to 9.0 step 0.25 default 1.0
[Boat]
09=Raft
03=Liner
07=Trawler
Land
New
20300020 00000001
Moved
20300000 00000001
Sea
Twin
20300014 00000001
Twin
20300010 00000001
Another Name
20300004 00000001
Fixed
20300008 00000002
Speed
2030001C $Speed
Boat
20300018 000000$Boat
"#;

/// Makes one of everything that is kept.
fn fill(player: &mut Player) {
    player.choose(&["Moved", "Renamed", "Fixed", "Dropped", "Twin", "Boat", "Trawler"]);
    player
        .assign(Buttons::L1 | Buttons::R1)
        .press(&[Buttons::CIRCLE])
        .choose(&["Speed"])
        .number("-1.5");
    player.type_code("2030003000000063", "fish").option("Cheats run");
    player.choose(&["Start with", "mc0:/APPS/OPL.ELF"]).press(&[Buttons::CIRCLE]);
}

fn with_loader() -> Console {
    harbour().with("mc0:/APPS/OPL.ELF", program(&[]))
}

fn expect_filled(player: &mut Player, fixed: u32, dropped: u32, boat: u32) {
    let words =
        player.words([0, 4, 8, 0xC, 0x10, 0x14, 0x18, 0x1C, 0x20, 0x30].map(|at| 0x30_0000 + at));
    assert_eq!(words, [1, 1, fixed, dropped, 1, 0, boat, (-1.5_f32).to_bits(), 0, 0x63]);
    let launch = player.launch.as_ref().unwrap();
    assert_eq!(launch.executable.path, "mc0:/APPS/OPL.ELF");
    assert_eq!(
        (launch.rules.mode, launch.rules.switches[0]),
        (Mode::Vsync as u32, Buttons::L1 | Buttons::R1)
    );
}

#[test]
fn choices_survive_a_changed_list_and_one_that_was_dropped_comes_back() {
    let mut player = Player::new(BEFORE, with_loader());
    fill(&mut player);
    let mut player = Player::new(AFTER, player.console);
    expect_filled(player.expect("No longer in the list: Dropped."), 2, 0, 7);
    expect_filled(&mut Player::new(BEFORE, player.console), 1, 1, 2);
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let file = include_bytes!("../fixtures/choices-v1.sav");
    expect_filled(&mut Player::new(BEFORE, with_loader().with(FILES[0], file)), 1, 1, 2);
}

#[test]
fn a_file_of_version_2_opens_whole() {
    let file = include_bytes!("../fixtures/choices-v2.sav");
    expect_filled(&mut Player::new(BEFORE, with_loader().with(FILES[0], file)), 1, 1, 2);
}

#[test]
fn choices_in_the_folder_of_release_0_1_0_are_found_and_left_as_they_are() {
    const EARLIER: &str = "mc0:/PS2CHEAT/choices1.sav";
    let file = include_bytes!("../fixtures/choices-v1.sav");
    expect_filled(&mut Player::new(BEFORE, with_loader().with(EARLIER, file)), 1, 1, 2);

    let earlier = after(&["A"], harbour()).files[FILES[0]].clone();
    let console = after(&["C"], after(&["B"], harbour().with(EARLIER, earlier.clone())));
    assert_eq!(console.files[EARLIER], earlier);
    assert_eq!(Player::new(SMALL, console).ticked(), ["A", "B", "C"]);
}

#[test]
fn the_save_folder_has_an_icon_and_an_unchanged_game_writes_nothing() {
    let console = after(&["A"], harbour());
    let description = &console.files["mc0:/PS2CHEAT-DATA-SYSTEM/icon.sys"];
    assert_eq!((description.len(), &description[..4]), (964, &b"PS2D"[..]));
    let model = String::from_utf8_lossy(&description[260..324]).replace('\0', "");
    assert!(
        console.files[&format!("mc0:/PS2CHEAT-DATA-SYSTEM/{model}")].starts_with(&[0, 0, 1, 0])
    );
    assert_eq!(after(&[], console.clone()).power, console.power);
}

#[test]
fn power_lost_at_any_step_of_a_save_leaves_the_old_state_or_the_new() {
    let blob = compile(SMALL);
    let mut console = harbour();
    let mut before = vec![];
    // The first save makes the folder, the second a file, and the others replace each file.
    for cheat in ["A", "B", "C", "D"] {
        let whole = after(&[cheat], console.clone());
        for steps in 0..console.power - whole.power {
            let mut player = Player::of(blob, console.clone());
            player.choose(&[cheat]).console.power = steps;
            player.press(&[Buttons::CIRCLE]).expect("Not saved");
            let mut player = past_any_report(blob, Console { power: usize::MAX, ..player.console });
            assert_eq!(player.ticked(), before, "after {steps} steps of saving {cheat}");
            player.choose(&[cheat]).press(&[Buttons::CIRCLE]);
            let repaired = player.console.files.values().collect::<Vec<_>>();
            assert!(whole.files.values().all(|file| repaired.contains(&file)));
        }
        before.push(cheat);
        assert_eq!(Player::of(blob, whole.clone()).ticked(), before);
        console = whole;
    }
}

#[test]
fn any_damaged_byte_is_reported_and_falls_back_to_the_save_before() {
    let blob = compile(SMALL);
    let console = after(&["B"], after(&["A"], harbour()));
    for at in 0..console.files[FILES[1]].len() {
        let mut console = console.clone();
        console.files.get_mut(FILES[1]).unwrap()[at] ^= 0x10;
        let mut player = Player::of(blob, console);
        player.expect("choices1.sav is damaged").press(&[Buttons::CROSS]);
        assert_eq!(player.ticked(), ["A"]);
    }
}

#[test]
fn a_damaged_file_is_never_written_over_and_is_reported_until_the_next_save() {
    let mut console = after(&["A"], harbour()).with(FILES[1], "damaged");
    for cheat in ["B", "C", "D"] {
        console = after(&[cheat], console);
        assert_eq!(console.files[FILES[1]], b"damaged");
        Player::new(SMALL, console.clone()).expect_no("damaged").expect(&format!("* {cheat}"));
    }
    assert_eq!(console.files.keys().filter(|path| path.ends_with(".sav")).count(), 3);
}

#[test]
fn a_folder_of_nothing_but_damaged_files_is_left_alone() {
    let mut console = after(&["A"], harbour());
    for number in 0..8 {
        console =
            console.with(&format!("mc0:/PS2CHEAT-DATA-SYSTEM/choices{number}.sav"), "damaged");
    }
    let mut player = past_any_report(compile(SMALL), console.clone());
    player.choose(&["B"]).press(&[Buttons::CIRCLE]).expect("full of damaged files");
    assert!(player.console.files == console.files);
}

#[test]
fn a_save_that_does_not_decode_again_does_not_count() {
    let mut player = Player::new(SMALL, Console { garbles: true, ..harbour() });
    player.choose(&["A"]).option("Save now").expect("did not keep what was written");
    player.console.garbles = false;
    player.choose(&["Save now"]);
    assert_eq!(past_any_report(compile(SMALL), player.console).ticked(), ["A"]);
}

#[test]
fn a_full_card_keeps_its_state_and_does_not_stop_the_launch() {
    let full = Console { full: Some("mc0:"), ..after(&["B"], after(&["A"], harbour())) };
    let mut player = Player::new(SMALL, full.clone());
    player.choose(&["C"]).hold(Buttons::START, 30).expect("the memory card is full").settle();
    assert!(player.launch.is_some());
    assert_eq!(Player::new(SMALL, player.console).ticked(), ["A", "B"]);

    let two_cards = after(&["C"], full.with("mc1:/OTHER/SAVE", ""));
    assert_eq!(Player::new(SMALL, two_cards).ticked(), ["A", "B", "C"]);
}

#[test]
fn with_no_card_the_menu_says_so_and_launches() {
    let mut player = Player::new(SMALL, harbour());
    player.console.folders.remove("mc0:");
    assert_eq!(
        Player::new(SMALL, player.console)
            .expect("no memory card")
            .choose(&["A"])
            .words([0x30_0000]),
        [1]
    );
}

#[test]
fn a_card_that_is_put_in_late_loses_no_game_and_no_typed_code() {
    let lists = format!("{SMALL}{}", SHOWCASE.replace("TEST_000.01", "SLUS_999.01"));
    let mut player = Player::new(&lists, harbour());
    player.type_code("2030003000000063", "fish").press(&[Buttons::CIRCLE]);
    player
        .choose(&["Harbour Run Showcase", "Ice"])
        .press(&[Buttons::CIRCLE])
        .console
        .folders
        .remove("mc0:");
    let mut player = Player::new(&lists, player.console);
    player.choose(&["A"]).console.folders.insert("mc0:".into());
    player.option("Save now").press(&[Buttons::CIRCLE]).choose(&["B"]).play();
    let mut player = Player::new(&lists, player.console);
    player
        .expect("Fish")
        .expect("* B")
        .press(&[Buttons::CIRCLE])
        .choose(&["Harbour Run Showcase"])
        .expect("* Ice");
}

#[test]
fn a_file_that_cannot_be_read_or_is_from_a_later_release_is_not_written_over() {
    let console = after(&["B"], after(&["A"], harbour()));
    let failing = Console { failing: Some(FILES[1].into()), ..console.clone() };
    Player::new(SMALL, failing.clone()).expect("The choices in mc0:/PS2CHEAT-DATA-SYSTEM cannot");
    assert!(after(&["C"], failing).files == console.files);

    let mut later = b"PS2CSAVE\x63\0\0\0\x09\0\0\0".to_vec();
    later.extend(crc32fast::hash(&later).to_le_bytes());
    let console = console.with(FILES[0], later);
    Player::new(SMALL, console.clone()).expect("a newer ps2cheat");
    assert!(after(&["C"], console.clone()).files == console.files);
}

#[test]
fn choices_made_without_the_disc_and_with_it_are_the_same_games() {
    let list =
        "\"Quay\"\nEnable Code\n90100100 0C040000\nA\n20300000 00000001\nB\n20300004 00000001\n";
    let mut player = Player::new(list, Console::default());
    player.choose(&["Quay", "A"]).press(&[Buttons::CIRCLE]);
    let mut player =
        Player::new(list, player.console.with_disc("SLUS_999.01", &[[0x10_0100, 0x0C04_0000]]));
    player.expect("* A").choose(&["B"]).play();
    let mut player =
        Player::new(list, Console { drive: ps2cheat_menu::DriveState::Empty, ..player.console });
    player.expect("1 / 2").search("q").press(&[Buttons::CROSS]);
    assert_eq!(player.ticked(), ["A", "B"]);

    let with_serial = list.replace("Quay", "Quay /ID SLUS_999.01");
    assert_eq!(Player::new(&with_serial, player.console).choose(&["Quay"]).ticked(), ["A", "B"]);
}

#[test]
fn playing_with_nothing_on_does_not_wipe_a_card_that_was_put_in_late() {
    let mut console = after(&["A"], harbour());
    console.folders.remove("mc0:");
    let mut player = Player::new(SMALL, console);
    player.console.folders.insert("mc0:".into());
    assert_eq!(player.option("Save now").press(&[Buttons::CIRCLE]).words([0x30_0000]), [0]);
    assert_eq!(Player::new(SMALL, player.console).ticked(), ["A"]);
}
