//! Ticks that release 0.2.0 stored. `fixtures/0.2.0/README.md` says how the files were made.

use crate::console::Console;
use crate::discs::{ANCHOR, Disc, HARBOUR_2, QUAY};
use crate::menu::Words;
use crate::player::Player;
use crate::user::User;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use testbed::product::build_with;

/// The names that the files end in.
const SETUPS: [&str; 3] = ["lists", "discs", "unfolded"];

/// A game, and what was ticked in it.
struct Played {
    search: &'static str,
    disc: Disc,
    ticks: usize,
    words: &'static [(u32, u32)],
}

const GAMES: [Played; 3] = [
    Played {
        search: "20062",
        disc: HARBOUR_2,
        ticks: 17,
        words: &[
            (0x30_0000, 0x64),        // Fuel
            (0x30_0004, 0x2404_0084), // Spawn a Car: Stinger
            (0x30_0008, 4096),        // Set Money
            (0x30_000C, 0xBFC0_0000), // Speed: -1.5
            (0x30_0018, 2),           // Fog Weather
            (0x30_0028, 0x6302),      // Have Flare
            (0x30_0038, 0x6304),      // Have Net
            (0x30_0040, 5),           // Stow: Bow, Fish
            (0x30_0044, 6),           // Stow: Stern, Coal
            (0x30_0114, 7),           // The second Twin
            (0x30_0220, 0x63),        // Bob's Max Rowing
            (0x30_0300, 1),           // The enable code that Ghost brings
            (0x30_0304, 1),           // Ghost
            (0x30_0400, 1),           // Fly, which is unproven
            (0x30_0800, 0x3F40_0000), // Widescreen: Zoom
            (0x30_0814, 0x3F10_0000), // Widescreen: Menus
            (0x30_0828, 1),           // No Blur
            (0x30_0A00, 2),           // Tide, pasted or typed
            (0x30_0A14, 1),           // Anchor Up, pasted or typed
        ],
    },
    Played { search: "quay", disc: QUAY, ticks: 2, words: &[(0x30_0500, 1), (0x30_0B00, 1)] },
    Played { search: "anchor", disc: ANCHOR, ticks: 1, words: &[(0x30_0614, 0x64)] },
];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/0.2.0").join(name)
}

/// Someone who starts today's window on the settings of `setup`.
fn upgraded(setup: &str) -> User {
    let mut user = User::new();
    for game in GAMES {
        game.disc.write(&user);
    }
    let stored = fs::read(fixture(&format!("settings-{setup}.json"))).unwrap();
    let mut settings: Value = serde_json::from_slice(&stored).unwrap();
    for (kind, folder) in [("lists", fixture("")), ("games", user.path(""))] {
        for path in settings["sources"][kind].as_array_mut().unwrap() {
            *path = folder.join(path.as_str().unwrap()).to_str().into();
        }
    }
    user.write("home/settings.json", settings.to_string());
    user.restart();
    user
}

/// Starts `elf` and opens `game`, by its disc or from the list of games.
fn opened(elf: &[u8], console: Console, game: &Played, has_disc: bool) -> Player {
    let mut player = Player::starting(elf, console, has_disc.then_some(game.disc));
    if !has_disc {
        player.open_game(game.search, "4A714428");
    }
    player
}

#[track_caller]
fn check_menu(player: &mut Player, game: &Played) {
    player.expect(&format!(" {} on", game.ticks)).expect_no("No longer").expect_no("new codes");
    assert_eq!(player.written(), Words::from_iter(game.words.iter().copied()));
}

#[track_caller]
fn check_window(user: &mut User, has_discs: bool) {
    user.sees_no("missing");
    user.sees_no("new codes");
    let elf = user.write_menu();
    for game in &GAMES {
        // Without discs, each revision has a row.
        user.open_game(game.search, usize::from(!has_discs && game.disc == HARBOUR_2));
        user.sees(&format!("Only ticked ({})", game.ticks));
        check_menu(&mut opened(&elf, Console::default(), game, has_discs), game);
    }
}

#[test]
fn the_window_finds_every_tick_and_keeps_it_through_folding() {
    for setup in SETUPS {
        println!("settings-{setup}.json");
        let mut user = upgraded(setup);
        check_window(&mut user, setup != "lists");
        user.toggle_folding();
        user.restart();
        check_window(&mut user, setup != "lists");
    }
}

#[test]
fn the_menu_finds_every_tick_folded_or_not_and_with_the_disc_or_without() {
    for options in [&["--fold"][..], &[]] {
        let elf = build_with(&[&fixture("lists")], options).unwrap();
        for setup in SETUPS {
            let file = fs::read(fixture(&format!("choices-{setup}.sav"))).unwrap();
            let console = Console::default().with("mc0:/PS2CHEAT-DATA-SYSTEM/choices0.sav", file);
            for game in &GAMES {
                // Nothing connects Anchor Man's list with its disc.
                for has_disc in [false, game.disc != ANCHOR] {
                    println!("choices-{setup}.sav, {options:?}, {}, disc: {has_disc}", game.search);
                    check_menu(&mut opened(&elf, console.clone(), game, has_disc), game);
                }
            }
        }
    }
}
