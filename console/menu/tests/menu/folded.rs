//! Folded lists: any number of values, finding a label, needs, and choices that outlast folding.

use crate::player::{Buttons, Player, compile, harbour};
use ps2cheat_compiler::Library;

const FLAT: &str = include_str!("../../../../examples/flat.txt");
const CARGO: [usize; 4] = [0x27_7000, 0x27_7008, 0x27_7010, 0x27_7018];
const CAR: usize = 0x27_5FB4;
const ROWING: [usize; 3] = [0x27_7400, 0x27_7420, 0x27_7440];

fn fold(list: &str) -> &'static [u8] {
    let mut library = Library::from_file("list.txt", list.as_bytes()).unwrap();
    library.fold();
    library.blob().leak()
}

fn folded() -> Player {
    Player::of(fold(FLAT), harbour())
}

#[test]
fn any_number_of_values_is_on_and_one_row_says_how_many() {
    let mut player = folded();
    player.choose(&["Cargo", "All"]).expect("4 of 4 on").choose(&["Have Flare"]);
    assert!(player.picture().is_like("several"), "look at it in target/tmp");
    player.press(&[Buttons::CIRCLE]).expect("3 of 4").expect_no("Have Oar");
    player.choose(&["Cargo", "None", "Have Net"]).press(&[Buttons::CIRCLE]).expect("Have Net");
    player.choose(&["Cargo", "Have Rope"]).press(&[Buttons::CIRCLE]);
    assert_eq!(player.words(CARGO), [0x6301, 0, 0, 0x6304]);
}

#[test]
fn all_and_none_keep_to_what_a_search_shows() {
    let mut player = folded();
    player.choose(&["Cargo"]).search("r").choose(&["All"]).expect("3 of 4 on");
    player.press(&[Buttons::CIRCLE]).search("oar").choose(&["None"]).expect("2 of 4 on");
    assert_eq!(player.press(&[Buttons::CIRCLE; 2]).words(CARGO), [0x6301, 0x6302, 0, 0]);
}

#[test]
fn a_value_has_a_switch_of_its_own() {
    let mut player = folded();
    player.choose(&["Cargo", "Have Net", "Have Flare"]).assign(Buttons::L1 | Buttons::UP);
    player.press(&[Buttons::CIRCLE]).expect("Have Flare   {L1}{UP} Have Oar");
}

#[test]
fn a_search_finds_a_label_and_opens_its_cheat_on_it() {
    let mut player = folded();
    player.search("stinger").expect("Stinger…").press(&[Buttons::CROSS]);
    assert_eq!(player.cursor(), "Stinger");
    player.press(&[Buttons::CROSS, Buttons::CIRCLE]).search("taxi").press(&[Buttons::CROSS; 2]);
    player.press(&[Buttons::CIRCLE]).search("bo rowing").press(&[Buttons::CROSS]);
    assert_eq!(player.cursor(), "Bo");
    player.press(&[Buttons::CROSS, Buttons::CIRCLE]);
    assert_eq!(player.words([CAR, ROWING[0], ROWING[1]]), [0x2404_0083, 0, 0x63]);
}

#[test]
fn a_cheat_brings_what_it_needs_and_goes_off_without_it() {
    let list = "\"G /ID TEST_000.01\"\n//@either Mode\nCalm\n20300000 00000001\nRough\n20300000 00000002\n\
        //@end\nTrigger\n//@needs Rough\n20300004 00000001\nWave\n//@needs Trigger\n20300008 00000001\n";
    let mut player = Player::new(list, harbour());
    player.choose(&["Calm", "Wave"]).expect("Also switches on “Trigger” and “Rough”.");
    assert_eq!(player.ticked(), ["Rough", "Trigger", "Wave"]);
    assert_eq!(player.choose(&["Trigger"]).ticked(), ["Rough"]);
    assert_eq!(player.choose(&["Wave", "Calm"]).ticked(), ["Calm"]);
}

#[test]
fn choices_outlast_folding_unfolding_and_folding_otherwise() {
    let places = [CAR, CARGO[0], CARGO[1], CARGO[3], ROWING[0], ROWING[1], 0x27_6128];
    let expected = [0x2404_0084, 0, 0x6302, 0x6304, 0, 0x63, 2];
    let mut player = Player::new(FLAT, harbour());
    player.choose(&["Fog Weather", "Storm Weather", "Stinger", "Have Flare", "Have Net"]);
    player.go("Bo Codes").choose(&["Max Rowing"]);
    assert_eq!(player.words(places), expected);

    let longer = FLAT.replace("Have Rope\n", "Have Tar\n10276FF8 00006300\nHave Rope\n");
    let renamed = longer.replace("Have ", "Carry ");
    for blob in [fold(FLAT), fold(&longer), fold(&renamed), compile(FLAT), fold(FLAT)] {
        player = Player::of(blob, player.console);
        // A change has the choices saved again, as this list knows them.
        player.expect_no("No longer").choose(&["Infinite Fuel"]);
        assert_eq!(player.words(places), expected);
    }
}
