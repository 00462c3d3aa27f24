//! What each screen looks like.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_menu::Menu;

const MORE: &str = r#"
"Harbour Run Widescreen /ID TEST_000.01"
Press {L1}+{CROSS} or {R2}+{TRIANGLE} for a 16:9 Picture, Which the Menus of the Game Do Not Follow
20276000 00000001
Cut Off
40277000 00630002

"Astral Courier /ID SLES_999.01"
Infinite Fuel
20300000 00000064
"Ça Plane: Édition Spéciale"
Vies Illimitées
20300000 00000009
"#;

#[test]
fn every_screen_is_like_its_snapshot() {
    let mut changed = Vec::new();
    let mut look = |player: &mut Player, name: &'static str| {
        changed.extend((!player.picture().is_like(name)).then_some(name));
        assert!(player.shows("{CIRCLE}") || player.shows("{CROSS}"), "{name} has no hints");
    };
    let console =
        harbour().with("mc0:/APPS/OPNPS2LD.ELF", program(&[])).with("mc0:/APPS/OLD/A", "");
    let extra = compile(MORE);
    let blob = compile(SHOWCASE);
    let menu = Menu::new(blob, vec!["mass:/OPL.ELF".into()], "host:CHEATS.ELF");
    let player = &mut Player::switching_on(menu, console.with("host:cheats.blob", extra));
    look(player.hold(Buttons::empty(), 2), "startup");
    look(player.settle().choose(&["Spawn a Car"]).go("Stinger"), "values");
    player.choose(&["Stinger", "Simulation", "Slot Holds Item"]).number("3");
    look(player.press(&[Buttons::R1, Buttons::LEFT, Buttons::LEFT, Buttons::LEFT]), "number");
    look(player.press(&[Buttons::SQUARE]).type_in("25"), "keypad");
    player.press(&[Buttons::START, Buttons::CROSS]).choose(&["Crème Brûlée"]).go("Spawn a Car");
    look(
        player
            .press(&[Buttons::TRIANGLE])
            .choose(&["In-game switch"])
            .hold(Buttons::L1 | Buttons::UP, 2),
        "switch",
    );
    look(player.settle(), "details");
    look(player.press(&[Buttons::CIRCLE]), "cheats");
    player.choose(&["Set Money"]).press(&[
        Buttons::CROSS,
        Buttons::R2,
        Buttons::DOWN,
        Buttons::CROSS,
    ]);
    player.height = 512;
    look(player, "cheats-pal");
    player.height = 448;
    look(player.press(&[Buttons::SQUARE]).type_in("car"), "search");
    look(player.press(&[Buttons::CIRCLE, Buttons::SELECT]), "options");
    look(player.choose(&["In-game menu", "For this game"]), "in-game");
    look(player.choose(&["Cheats to take along", "Vehicles"]), "marking");
    player.press(&[Buttons::CIRCLE]).choose(&["For this game"]).press(&[Buttons::CIRCLE]);
    look(player.choose(&["Type in a code"]).type_in("20276130000003E710276134"), "code");
    look(player.type_in("00000001").press(&[Buttons::START]).type_in("max fish"), "name");
    look(player.press(&[Buttons::START]).option("Lists"), "lists");
    look(player.press(&[Buttons::CIRCLE]).option("Start with"), "starts");
    look(player.choose(&["Test this console"]), "test");
    player.press(&[Buttons::CIRCLE]);
    look(player.choose(&["Browse for a loader…", "mc0:/", "APPS"]), "browser");
    look(player.press(&[Buttons::CIRCLE; 2]).choose(&["mass:/"]), "message");
    look(player.press(&[Buttons::CIRCLE, Buttons::TRIANGLE, Buttons::CIRCLE]), "games");
    look(player.hold(Buttons::START, 3), "launch");
    assert!(changed.is_empty(), "look at {changed:?} in target/tmp, then set UPDATE_SNAPSHOTS");
}

#[test]
fn a_long_title_scrolls_to_its_end_and_a_short_one_stays() {
    let long = "Long ".repeat(20);
    let picture = |ending: &str, frames| {
        let list = format!("\"G /ID TEST_000.01\"\n{ending}\n20300000 00000001\n");
        Player::new(&list, harbour()).hold(Buttons::empty(), frames).picture().pixels()
    };
    let [a, b] = ["A", "B"].map(|ending| format!("{long}{ending}"));
    assert!(picture(&a, 0) == picture(&b, 0));
    let differs = |frames| picture(&a, frames) != picture(&b, frames);
    assert!((400..800).step_by(45).any(differs), "the end never shows");
    assert!(picture("Short", 0) == picture("Short", 540));
}

#[test]
fn no_run_of_presses_breaks_the_menu() {
    let blob = compile(&format!("{SHOWCASE}{MORE}"));
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let console = if seed % 2 == 0 { harbour() } else { Console::default() };
        let mut player = Player::of(blob, console.with("mc0:/OPL/OPNPS2LD.ELF", program(&[])));
        for _ in 0..700 {
            let any = Buttons::from_bits_retain(1 << random.u16(..16));
            let button = [Buttons::CROSS, Buttons::DOWN, any, any][random.usize(..4)];
            if player.press(&[button]).launch.is_some() {
                player = Player::of(blob, player.console);
            }
        }
    }
}
