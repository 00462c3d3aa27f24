//! A loader that the menu carries, and the games that are armed for it.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_menu::{BuiltInLoaders, Menu};

#[test]
fn cheats_in_a_loaders_memory_are_named_for_that_loader_and_for_every_game() {
    let cheats = "Core\n200A0000 00000001\nSummed\n200B0000 00000001\nHigh\n200C0000 00000001\n";
    let list = format!(
        "\"Low /ID SLUS_999.01\"\n{cheats}\"Other /ID SLUS_999.02\"\nA\n20300000 00000001\n"
    );
    let cases = [
        ("OPNPS2LD.ELF", "OPL uses their memory: Core.", "may be off: Summed; High.", 0xA_C000),
        ("Open PS2 Loader (1).Elf", "OPL uses their", "may be off: Summed; High.", 0xA_C000),
        (
            "nhddl-usb.elf",
            "neutrino uses their memory: Core; Summed.",
            "may be off: High.",
            0xB_5000,
        ),
        ("BOOT.ELF", "this loader uses their memory: Core; Summed.", "may be off: High.", 0xB_5000),
    ];
    for (name, off, at_risk, end) in cases {
        let mut player = carrying(&list, name, Console::default());
        player.settle().choose(&["Low", "Core", "Summed", "High"]).press(&[Buttons::START]);
        player.expect(off).press(&[Buttons::CROSS]).expect(at_risk).press(&[Buttons::CROSS]);
        assert_eq!(player.launch.as_ref().unwrap().rules.loader_end, end);

        let mut player = carrying(&list, name, player.console);
        player.settle().choose(&["Other", "A"]).press(&[Buttons::START]);
        player.expect("their memory: Core (Low)").press(&[Buttons::CROSS]);
        assert!(player.launch.unwrap().games().all(|game| game.rules.loader_end == end));
    }
}

/// Lists whose one cheat has `lines` scattered stores each.
fn games(lines: &[u32]) -> String {
    let mut text = String::new();
    for (number, &count) in (1..).zip(lines) {
        text += &format!("\"Game {number} /ID SLUS_999.{number:02}\"\nA\n");
        for index in 0..count {
            text += &format!("2{:07X} 00000001\n", 0x80_0000 + 64 * index);
        }
    }
    text
}

fn carrying(list: &str, name: &str, console: Console) -> Player {
    let loaders = BuiltInLoaders {
        built_in: Some((name.into(), program(&[]).leak())),
        arguments: vec!["-mode=usb".into()],
        ..BuiltInLoaders::default()
    };
    let menu = Menu::with(compile(list), loaders, "mass:/APPS/CHEATS.ELF", Box::default());
    Player::switching_on(menu, console)
}

/// Switches on the cheat of each of the first `count` games.
fn tick_games(player: &mut Player, count: usize) {
    player.settle();
    for number in 1..=count {
        player.choose(&[&format!("Game {number}"), "A"]).press(&[Buttons::CIRCLE]);
    }
}

#[test]
fn the_loader_inside_lies_beside_the_menu_and_a_later_build_may_carry_another() {
    let mut player = carrying(&games(&[1]), "OPL-1.ELF", Console::default());
    player.settle().choose(&["Game 1", "A"]).option("Start with").choose(&["built-in:OPL-1.ELF"]);
    let launch = player.play();
    assert_eq!(launch.executable.path, "mass:/APPS/OPL-1.ELF");
    assert_eq!(launch.arguments(), ["-mode=usb"]);

    let mut player = carrying(&games(&[1]), "OPL-2.ELF", player.console);
    assert_eq!(player.settle().choose(&["Game 1"]).play().executable.path, "mass:/APPS/OPL-2.ELF");
}

#[test]
fn a_loader_that_the_build_did_not_name_gets_no_arguments() {
    let console = Console::default().with("mc0:/APPS/OPL.ELF", program(&[]));
    let mut player = carrying(&games(&[1]), "nhddl.elf", console);
    player.settle().press(&[Buttons::SELECT]).choose(&["mc0:/APPS/OPL.ELF"]);
    assert!(player.play().arguments().is_empty());
}

#[test]
fn the_loader_starts_by_itself_after_two_seconds_with_the_saved_games_and_writes_nothing() {
    let list = games(&[1, 2, 3]);
    let mut player = carrying(&list, "OPL.ELF", Console::default());
    tick_games(&mut player, 2);
    player.press(&[Buttons::SELECT]).choose(&["Start the loader by itself"]);
    let console = player.console;

    let mut player = carrying(&list, "OPL.ELF", console.clone());
    assert!(player.hold(Buttons::empty(), 120).expect("Starting OPL.ELF").launch.is_none());
    let launch = player.hold(Buttons::empty(), 15).launch.clone().unwrap();
    let names: Vec<_> = launch.games().map(|game| &game.rules.boot_name[..11]).collect();
    assert_eq!(names, [&[0; 11], b"SLUS_999.02", b"SLUS_999.01"]);
    assert!(player.console.files == console.files);

    let mut player = carrying(&list, "OPL.ELF", console);
    player.hold(Buttons::empty(), 100).press(&[Buttons::TRIANGLE]).hold(Buttons::empty(), 300);
    assert!(player.launch.is_none() && player.heading() == "Games");
    player.press(&[Buttons::SELECT]).choose(&["Start the loader by itself"]);
    assert!(carrying(&list, "OPL.ELF", player.console).settle().launch.is_none());
}

#[test]
fn it_cannot_be_told_to_start_a_loader_before_there_is_one() {
    let mut player = Player::new(SHOWCASE, harbour());
    player.option("Start with").choose(&["Start the loader by itself"]).expect("Choose a loader");
    assert_eq!(player.ticked(), ["The disc"]);
}

#[test]
fn every_game_that_is_left_out_is_named_even_when_nobody_presses_anything() {
    let list = games(&[[400; 24].as_slice(), &[10_000]].concat());
    let mut player = carrying(&list, "OPL.ELF", Console::default());
    tick_games(&mut player, 25);
    player.press(&[Buttons::SELECT]).choose(&["Start the loader by itself"]);

    let mut player = carrying(&list, "OPL.ELF", player.console);
    let mut shown = String::new();
    while player.hold(Buttons::empty(), 100).launch.is_none() {
        shown += &player.picture().text.join(" ");
    }
    for number in 1..=24 {
        assert!(
            [';', '.'].iter().any(|end| shown.contains(&format!("Game {number}{end}"))),
            "{shown}"
        );
    }
    assert!(!shown.contains("Game 25"));
}

#[test]
fn a_list_without_a_serial_is_armed_under_that_of_the_disc_it_was_played_with() {
    let list = format!("\"Nameless\"\nB\n20300000 00000001\n{}", games(&[1]));
    let mut player = carrying(&list, "OPL.ELF", harbour());
    player.settle().choose(&["TEST-00001"]).option("Lists").choose(&["Nameless"]);
    player.press(&[Buttons::CIRCLE]).choose(&["B"]).press(&[Buttons::CIRCLE]);
    let launch = player.choose(&["Game 1", "A"]).play();
    assert!(launch.games().nth(1).unwrap().rules.boot_name.starts_with(b"TEST_000.01\0"));
}
