//! Finding the game, and finding a cheat in it.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_menu::DriveState;

/// The last master code is past the first stretch of the program that is read.
const HOOKS: [[u32; 2]; 2] = [[0x10_0100, 0x0C04_0000], [0x1A_0000, 0x0C05_0000]];

const LISTS: &str = r#"
"Quay Racer"
Enable Code
901A0000 0C050000
Infinite Boost
20300000 00000001
"Quay Racer @ SLUS_999.01"
Widescreen
90100100 0C040000
20300004 00000002
"Quay Racer Europe @ SLES_999.02"
Widescreen
90100100 0C040000
20300008 00000003
"Other Game"
Enable Code
901A0000 0C060000
Infinite Lives
2030000C 00000004
"#;

fn quay() -> Console {
    Console::default().with_disc("SLUS_999.01", &HOOKS)
}

#[test]
fn lists_that_match_by_serial_and_by_master_code_are_one_game() {
    let mut player = Player::new(LISTS, quay());
    player.expect("SLUS-99901  ·  In the drive").expect_no("Europe").expect_no("Infinite Lives");
    player.choose(&["Widescreen", "Infinite Boost"]);
    assert_eq!(player.words([0x30_0000, 0x30_0004, 0x30_0008]), [1, 2, 0]);
}

#[test]
fn a_list_for_another_region_or_revision_is_warned_of() {
    let mut player = Player::new(LISTS, quay());
    player.press(&[Buttons::CIRCLE]).choose(&["Quay Racer Europe"]).expect("from another region");
    player.choose(&["Widescreen"]).press(&[Buttons::START]).expect("may do nothing, or crash");
    assert!(player.launch.is_none() && player.press(&[Buttons::CROSS]).launch.is_some());

    let other_revision = Console::default().with_disc("SLUS_999.01", &[[HOOKS[0][0], 0x0C04_0010]]);
    Player::new(LISTS, other_revision).expect("another revision");
}

#[test]
fn a_boot_program_that_ends_before_the_master_code_may_be_a_launcher() {
    let mut player = Player::new(LISTS, Console::default().with_disc("SLUS_999.01", &[]));
    assert_eq!(player.expect_no("revision").choose(&["Widescreen"]).play().cautions, []);
}

#[test]
fn the_checksum_chooses_between_revisions() {
    let file = program(&HOOKS);
    let sum = file.as_chunks().0.iter().fold(0, |sum, &word| sum ^ u32::from_le_bytes(word));
    let game = |sum: u32, cheat: &str| {
        let list = format!("\"Quay /ID SLUS_999.01\"\n{cheat}\n20300000 00000001\n");
        let mut game = ps2cheat_blob::Blob::open(compile(&list)).unwrap().list(0).unwrap();
        game.identity.checksum = Some(sum);
        game
    };
    let blob = ps2cheat_blob::write(&[game(sum ^ 1, "Wrong"), game(sum, "Right")]).leak();
    Player::of(blob, quay()).expect("Right").expect_no("Wrong").expect_no("revision");
}

#[test]
fn lists_are_linked_and_unlinked_by_hand_for_good() {
    let mut player = Player::new(LISTS, quay());
    player.choose(&["Infinite Boost"]).option("Lists").choose(&["Other Game"]);
    player.search("slus").press(&[
        Buttons::CROSS,
        Buttons::CIRCLE,
        Buttons::CIRCLE,
        Buttons::CIRCLE,
    ]);
    let mut player = Player::new(LISTS, player.console);
    player.expect("Infinite Lives").expect("* Infinite Boost").expect_no("Widescreen");
}

#[test]
fn with_no_disc_it_opens_on_recent_games_and_then_on_a_disc_that_is_put_in() {
    let mut player = Player::new(LISTS, quay());
    player.choose(&["Infinite Boost"]).play();
    let mut player = Player::new(LISTS, Console { drive: DriveState::Empty, ..player.console });
    assert_eq!([player.heading(), player.cursor()], ["Games", "Quay Racer"]);
    player
        .expect("Recent")
        .press(&[Buttons::CROSS])
        .expect("* Infinite Boost")
        .expect("Widescreen");

    player.press(&[Buttons::CIRCLE]).console.drive = DriveState::Ps2;
    player.hold(Buttons::empty(), 60).expect("In the drive").expect("* Infinite Boost");
}

#[test]
fn a_blob_beside_the_elf_or_on_the_card_adds_its_games_in_order() {
    let blob = |title: &str| compile(&format!("\"{title}\"\nA\n20300000 00000001\n"));
    let console = Console::default().with("host:cheats.blob", blob("pier"));
    let mut player = Player::new(LISTS, console.with("mc0:/PS2CHEAT/cheats.blob", blob("Anchor")));
    player.expect("Anchor 1 cheat Other Game 1 cheat pier 1 cheat Quay Racer");

    let mut player = Player::new(LISTS, quay().with("host:cheats.blob", "PS2CHEAT\x01\0\0\0oops"));
    player.expect("cheats.blob is left out").press(&[Buttons::CROSS]).expect("Infinite Boost");
}

/// A game of `count` cheats in groups of ten, and games for each letter.
fn long_lists(count: usize) -> String {
    let cheats = (0..count).map(|n| {
        let heading = if n % 10 == 0 { format!("Deck {}\n", n / 10) } else { String::new() };
        format!("{heading}Crate {n}\n{:08X} 00000001\n", 0x2030_0000 + 4 * n)
    });
    let games = ('A'..='Z').flat_map(|letter| {
        (1..4).map(move |n| format!("\"{letter}-Game {n}\"\nA\n20300000 00000001\n"))
    });
    format!("\"Ship /ID TEST_000.01\"\n{}", cheats.chain(games).collect::<String>())
}

#[test]
fn a_held_button_repeats_ever_faster_and_stops_at_the_end() {
    let mut player = Player::new(&long_lists(400), harbour());
    player.option("Open all groups");
    let mut reached = |frames| {
        let position = player.hold(Buttons::DOWN, frames).picture().text.remove(1);
        position.split(' ').next().unwrap().parse::<usize>().unwrap()
    };
    assert_eq!([20, 50, 50, 50, 50, 1000].map(&mut reached), [2, 10, 26, 60, 110, 440]);
}

#[test]
fn pages_sections_and_letters_are_jumped() {
    let mut player = Player::new(&long_lists(100), harbour());
    assert_eq!(player.press(&[Buttons::R1]).cursor(), "Crate 9");
    assert_eq!(
        player.press(&[Buttons::R2, Buttons::R2, Buttons::R2, Buttons::L2]).cursor(),
        "Deck 2"
    );
    player.press(&[Buttons::CIRCLE, Buttons::R2, Buttons::R2, Buttons::R2]);
    assert_eq!(player.cursor(), "C-Game 1");
}

#[test]
fn groups_fold_and_those_of_a_long_list_start_folded() {
    let mut player = Player::new(&long_lists(400), harbour());
    player
        .expect_no("Crate")
        .choose(&["Deck 1", "Crate 12"])
        .press(&[Buttons::DOWN, Buttons::LEFT]);
    assert_eq!(player.expect_no("Crate").expect("Deck 1 1 on").cursor(), "Deck 1");
    player.press(&[Buttons::R3]).expect("Crate 12").expect_no("Crate 13").expect_no("Deck 2");
}

#[test]
fn search_takes_words_in_any_order_across_groups_accents_and_punctuation() {
    let mut player = Player::new(&long_lists(400), harbour());
    assert_eq!(player.search("377 deck").expect("2 / 2").cursor(), "Crate 377");
    assert_eq!(player.press(&[Buttons::CIRCLE]).expect("Crate 378").cursor(), "Crate 377");
    assert_eq!(player.press(&[Buttons::CIRCLE]).search("2 qgame").cursor(), "Q-Game 2");
    player.search("zz").expect("Nothing matches");

    let mut player = Player::new(SHOWCASE, harbour());
    assert_eq!(player.choose(&["Fill Every Slot"]).search("brulee").cursor(), "Crème Brûlée");
}
