//! A patch is one row, and a setting gives one to every game.

use crate::console::{Console, program};
use crate::player::{Buttons, Player};

const QUAY: &str = "\"Quay /ID SLUS_999.01\"\nMoney\n20300000 00000063\n\
    //@group Widescreen\n//@together\nZoom\n20300010 00000169\nFilms\n20300014 00000169\n//@end\n\
    21:9\n20300010 00000219\n60 FPS\n//@note Might need EE overclock.\n20300020 00000060\n";
const PIER: &str = "\"Pier /ID SLUS_999.02\"\nWidescreen\n20300030 00000169\n";
const WORDS: [usize; 3] = [0x30_0010, 0x30_0014, 0x30_0020];
const LOADER: &str = "mc0:/APPS/OPL.ELF";

fn at_quay(console: Console) -> Player {
    Player::new(QUAY, console.with_disc("SLUS_999.01", &[]))
}

fn for_all(player: &mut Player, rows: &[&str]) {
    player.option("For all games").choose(rows).press(&[Buttons::CIRCLE, Buttons::CIRCLE]);
}

#[test]
fn a_patch_is_found_ticked_and_replaced_whole() {
    let mut player = at_quay(Console::default());
    player.expect("Widescreen").expect_no("Films").search("films").expect_no("Zoom");
    player.choose(&["Widescreen"]).press(&[Buttons::TRIANGLE]).expect("Found in a cheat list.");
    assert_eq!(player.press(&[Buttons::CIRCLE]).words(WORDS), [0x169, 0x169, 0]);

    let mut player = at_quay(player.console);
    assert_eq!(player.choose(&["21:9"]).ticked(), ["21:9"]);
    assert_eq!(player.words(WORDS), [0x219, 0, 0]);
}

#[test]
fn the_setting_ticks_a_patch_in_games_that_come_later_and_takes_it_back() {
    let mut player = at_quay(Console::default());
    for_all(&mut player, &["Widescreen", "60 FPS"]);
    assert_eq!(player.words(WORDS), [0x169, 0x169, 0], "a PS2 cannot be overclocked");

    let mut player =
        Player::new(&format!("{QUAY}{PIER}"), player.console.with_disc("SLUS_999.02", &[]));
    assert_eq!(player.ticked(), ["Widescreen"]);
    assert_eq!(player.words([0x30_0030]), [0x169]);

    let mut player = at_quay(player.console);
    for_all(&mut player, &["Widescreen", "Choose patches for"]);
    assert_eq!(player.words(WORDS), [0, 0, 0x60]);
}

#[test]
fn a_game_can_do_without_or_have_another_variant() {
    let mut player = at_quay(Console::default());
    for_all(&mut player, &["Widescreen"]);
    player.choose(&["21:9"]).play();
    let mut player = at_quay(player.console);
    assert_eq!(player.ticked(), ["21:9"]);
    player.choose(&["21:9"]).play();
    let mut player = at_quay(player.console);
    assert!(player.ticked().is_empty());
    player.choose(&["Widescreen"]).play();
    assert_eq!(at_quay(player.console).ticked(), ["Widescreen"]);
}

#[test]
fn a_loader_gets_the_patches_of_games_that_were_never_opened() {
    let console = Console::default().with(LOADER, program(&[])).with_disc("SLUS_999.01", &[]);
    let mut player = Player::new(
        &format!("{QUAY}{PIER}\"Dock /ID SLUS_999.03\"\nA\n20300000 00000001\n"),
        console,
    );
    for_all(&mut player, &["Widescreen"]);
    let launch = player.option("Start with").choose(&[LOADER]).press(&[Buttons::CIRCLE]).play();
    let names: Vec<_> = launch.games().map(|game| &game.rules.boot_name[..11]).collect();
    assert_eq!(names, [b"SLUS_999.01", b"SLUS_999.02"]);
}

#[test]
fn a_tick_finds_a_copy_of_its_patch_that_is_cut_and_ordered_otherwise() {
    let mut player = at_quay(Console::default());
    player.choose(&["Widescreen"]).play();
    let copy = "\"Other /ID SLUS_999.01\"\n16:9\n20300014 00000169\n20300010 00000169\n";
    for list in [copy, QUAY, copy] {
        player = Player::new(list, player.console);
        assert_eq!(player.expect_no("No longer").words(WORDS), [0x169, 0x169, 0]);
    }
}

#[test]
fn the_recommended_patch_gives_way_to_any_other_of_its_kind_unless_both_are_ticked() {
    let list = format!("{QUAY}Widescreen, another way\n20300040 00000169\n");
    let start = |console: Console| Player::new(&list, console.with_disc("SLUS_999.01", &[]));
    let mut player = start(Console::default());
    for_all(&mut player, &["Widescreen"]);
    assert_eq!(player.choose(&["Widescreen, another way"]).ticked(), ["Widescreen, another way"]);
    player.choose(&["Widescreen"]).play();
    assert_eq!(start(player.console).ticked(), ["Widescreen", "Widescreen, another way"]);
}
