//! The list of games, and what makes up each.

use crate::console::Console;
use crate::player::{Buttons, Player, compile};
use ps2cheat_menu::{DriveState, Menu};

const HOOK: [u32; 2] = [0x10_0100, 0x0C04_0000];

const LISTS: &str = r#"
"Quay Racer /ID SLES_999.01"
Mastercode
90100100 0C040000
"Quay Racer (Europe) (En,Fr) /ID SLES_999.01"
Widescreen
20300004 00000002
"Quay Racer /ID SLES_999.02"
Breitbild
20300008 00000002
"Quay Racer /ID SLUS_999.03"
Widescreen
2030000C 00000002
"Quay-Racer"
Enable Code
90100100 0C040000
Infinite Boost
20300000 00000001
Widescreen Picture
20300004 00000002
"Quay Racer PAL"
Boost
20300000 00000001
All Boats
20300010 000000FF
"Quay Racer 2 /ID SLES_999.04"
Mastercode
90100100 0C040000
"Anchor Man"
Lives
20300014 00000009
"#;

fn with_disc() -> Player {
    Player::new(LISTS, Console::default().with_disc("SLES_999.01", &[HOOK]))
}

fn without_disc() -> Player {
    Player::new(LISTS, Console { drive: DriveState::Empty, ..Console::default() })
}

/// The text between the heading and the status line.
fn rows(player: &Player) -> Vec<String> {
    let text = player.picture().text;
    let first = text.iter().position(|line| line.starts_with("> ")).unwrap();
    text[first..].iter().take_while(|line| !line.starts_with("Engine")).cloned().collect()
}

#[test]
fn there_is_one_row_for_each_game_and_region_that_has_cheats() {
    let mut player = without_disc();
    player.expect("3 games").expect("Anchor Man 1 cheat").expect_no("Racer 2");
    player.expect("Quay Racer America  ·  1 cheat").expect("Quay Racer Europe  ·  3 cheats");
    player.search("99904").expect("It has no cheats").press(&[Buttons::CROSS]).expect("SLES-99904");
}

#[test]
fn a_game_has_the_same_cheats_without_its_disc_and_each_once() {
    let mut player = without_disc();
    player
        .search("sles")
        .press(&[Buttons::CROSS])
        .expect("Which disc?")
        .expect("SLES-99902 3 cheats");
    player.choose(&["SLES-99901"]).expect("Infinite Boost").expect("Widescreen Picture");
    player.expect_no("Breitbild").expect("All Boats");
    assert_eq!(rows(&player).iter().filter(|row| row.contains("Widescreen")).count(), 1);
    assert_eq!(rows(&player), rows(&with_disc()));
    assert_eq!(rows(&player).iter().filter(|row| row.contains("Boost")).count(), 1);
}

#[test]
fn a_list_that_has_only_the_title_is_marked_and_never_ticked_unasked() {
    let mut player = with_disc();
    player.expect("Quay Racer PAL Unproven").option("Switch all on").press(&[Buttons::CROSS]);
    assert_eq!(player.ticked(), ["Infinite Boost", "Widescreen Picture"]);
    player.choose(&["All Boats"]);
    assert_eq!(player.words([0x30_0000, 0x30_0010]), [1, 0xFF]);
}

#[test]
fn the_lists_to_add_start_with_similar_titles() {
    let mut player = with_disc();
    let text = player.option("Lists").picture().text;
    let place = |title: &str| text.iter().position(|line| line.contains(title)).unwrap();
    assert!(place("Quay Racer 2") < place("Anchor Man"), "{text:#?}");
}

#[test]
fn choices_made_on_a_pc_count_once_and_again_when_they_change() {
    let file_with = |cheat: &str| {
        let mut player = with_disc();
        player.choose(&[cheat]).play();
        let save = player.console.files.iter().find(|(path, _)| path.ends_with("choices0.sav"));
        &*save.unwrap().1.clone().leak()
    };
    let start = |preset: &'static [u8], console: Console| {
        let menu = Menu::new(compile(LISTS), vec![], "host:CHEATS.ELF").with_choices(preset);
        let mut player = Player::switching_on(menu, console);
        player.settle();
        player
    };
    let mut player = start(file_with("Infinite Boost"), with_disc().console);
    assert_eq!(player.ticked(), ["Infinite Boost"]);
    player.choose(&["Infinite Boost", "All Boats"]).play();

    let player = start(file_with("Infinite Boost"), player.console);
    assert_eq!(player.ticked(), ["All Boats"]);
    assert_eq!(
        start(file_with("Widescreen Picture"), player.console).ticked(),
        ["Widescreen Picture"]
    );
}
