//! Starting the disc or a loader, and what can go wrong there.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_menu::{Drive, Loaders, Menu};

const OPL: &str = "mass:/APPS/OPNPS2LD.ELF";

#[test]
fn each_stage_of_a_launch_is_shown() {
    let mut player = Player::new(SHOWCASE, harbour());
    let stages = [(); 5].map(|()| player.hold(Buttons::START, 1).cursor());
    let verbs = stages.each_ref().map(|stage| stage.split(' ').next().unwrap());
    assert_eq!(verbs, ["Saving", "Reading", "Loading", "Preparing", "Handing"]);
    assert_eq!(player.settle().launch.as_ref().unwrap().executable.path, "cdrom0:\\TEST_000.01;1");
}

#[test]
fn with_no_disc_opl_is_found_and_then_remembered_but_a_disc_still_boots_itself() {
    let list = format!("{SHOWCASE}\"Other /ID SLUS_999.01\"\nA\n20300000 00000001\n");
    let mut player = Player::new(&list, Console::default().with(OPL, program(&[])));
    player
        .choose(&["Harbour Run Showcase", "Ice"])
        .press(&[Buttons::START])
        .expect("There is no disc");
    assert_eq!(player.choose(&[OPL]).launch.as_ref().unwrap().rules.loader_end, 0xA_A000);

    let console = player.console;
    assert_eq!(
        Player::new(&list, console.clone()).choose(&["Other", "A"]).play().executable.path,
        OPL
    );
    let launch = Player::new(&list, console.with_disc("SLUS_999.01", &[])).choose(&["A"]).play();
    assert_eq!(launch.rules.loader_end, 0);
}

#[test]
fn any_elf_can_be_browsed_for() {
    let console =
        harbour().with("mc1:/Tools/esr.elf", program(&[])).with("mc1:/Tools/notes.txt", "");
    let mut player = Player::new(SHOWCASE, console);
    player
        .option("Start with")
        .choose(&["Browse for a loader…", "mc1:/", "Tools"])
        .expect_no("notes");
    assert_eq!(player.choose(&["esr.elf"]).play().executable.path, "mc1:/Tools/esr.elf");
}

#[test]
fn a_boot_path_without_a_driver_says_what_to_copy() {
    let menu = Menu::new(compile(SHOWCASE), vec![OPL.into()], "mc0:/BOOT/CHEATS.ELF");
    let mut player = Player::switching_on(menu, harbour());
    player.settle().option("Start with").expect("Not found").go(OPL).press(&[Buttons::START]);
    player
        .expect("Copy the loader to the memory card")
        .press(&[Buttons::CROSS])
        .choose(&["The disc"]);
    assert!(player.launch.is_some());
}

#[test]
fn a_failure_returns_to_the_cheats_with_its_reason() {
    let boot = |bytes: Vec<u8>| harbour().with("cdrom0:\\TEST_000.01;1", bytes);
    let mut low = program(&[]);
    low[60..64].copy_from_slice(&0x1000_u32.to_le_bytes());
    let cases = [
        (boot(b"MZ".into()), "not a PS2 program"),
        (boot(program(&[])[..100].into()), "cut short"),
        (boot(low), "memory that no program may have"),
        (Console { drive: Drive::Ps1, ..harbour() }, "PS1 disc"),
        (Console { drive: Drive::Other, ..harbour() }, "not a PS2 game"),
        (Console { drive: Drive::Busy, ..harbour() }, "cannot make out the disc"),
    ];
    for (console, reason) in cases {
        let mut player = Player::new(SHOWCASE, harbour());
        player.choose(&["Ice"]).console = console;
        player.press(&[Buttons::START]).expect(reason).press(&[Buttons::CIRCLE]).expect("* Ice");
    }
}

#[test]
fn no_damage_to_a_programs_headers_breaks_the_menu() {
    let blob = compile(SHOWCASE);
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..150 {
        let mut file = program(&[]);
        for _ in 0..3 {
            file[random.usize(16..84)] = [0xFF, random.u8(..)][random.usize(..2)];
        }
        let mut player = Player::of(blob, harbour().with("cdrom0:\\TEST_000.01;1", file));
        player.press(&[Buttons::START]);
        assert!(player.launch.is_some() || player.shows("cannot be started"));
    }
}

#[test]
fn a_button_held_while_the_pad_drops_out_counts_once() {
    let mut player = Player::new(SHOWCASE, harbour());
    player.go("Ice").hold(Buttons::CROSS, 2).hold(None, 100).expect("Connect a controller");
    player.hold(Buttons::CROSS, 2).expect("* Ice");
}

#[test]
fn started_from_usb_without_a_driver_it_speaks_of_a_blob_only_if_a_list_is_missing() {
    const OTHER: &str = "\"Other /ID SLUS_999.01\"\nA\n20300000 00000001\n";
    let start = |list, console| {
        Player::switching_on(Menu::new(compile(list), vec![], "mass:/APPS/CHEATS.ELF"), console)
    };
    start(OTHER, Console::default()).settle().expect_no("cheats.blob");
    start(OTHER, harbour()).settle().expect("copy it to mc0:/PS2CHEAT");
    let mut player = start(SHOWCASE, harbour());
    player.settle().expect_no("cheats.blob").choose(&["Ice"]).play();
    let without_disc = Console { drive: Drive::Empty, ..player.console };
    start(SHOWCASE, without_disc.clone()).settle().expect_no("cheats.blob");
    start(OTHER, without_disc).settle().expect("copy it to mc0:/PS2CHEAT");
}

#[test]
fn cheats_in_a_loaders_memory_are_named_for_that_loader_and_for_every_game() {
    let cheats = "Core\n200A0000 00000001\nSummed\n200B0000 00000001\nHigh\n200C0000 00000001\n";
    let list = format!(
        "\"Low /ID SLUS_999.01\"\n{cheats}\"Other /ID SLUS_999.02\"\nA\n20300000 00000001\n"
    );
    let cases = [
        ("OPNPS2LD.ELF", "OPL uses their memory: Core.", "three times: Summed; High.", 0xA_A000),
        (
            "nhddl-usb.elf",
            "neutrino uses their memory: Core; Summed.",
            "three times: High.",
            0xB_5000,
        ),
        (
            "BOOT.ELF",
            "this loader uses their memory: Core; Summed.",
            "three times: High.",
            0xB_5000,
        ),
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
    let loaders = Loaders {
        built_in: Some((name.into(), program(&[]).leak())),
        arguments: vec!["-mode=usb".into()],
        ..Loaders::default()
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

#[test]
fn the_in_game_menu_is_off_until_it_is_turned_on_and_says_what_it_will_hold() {
    let mut player = Player::new(SHOWCASE, harbour());
    player.press(&[Buttons::SELECT]).go("In-game menu").expect("Off").press(&[Buttons::CIRCLE]);
    assert_eq!(player.play().menus(), [None]);

    let mut player = Player::new(SHOWCASE, harbour());
    player.option("In-game menu").choose(&["For all games"]).expect("It will have all 11 cheats.");
    player.choose(&["Opens with"]).press(&[Buttons::L1 | Buttons::SELECT | Buttons::CIRCLE]);
    player.expect("already switch all cheats").press(&[
        Buttons::R3,
        Buttons::CIRCLE,
        Buttons::CIRCLE,
    ]);
    let launch = player.play();
    assert_eq!(launch.rules.menu_buttons, Buttons::R3);
    assert!(matches!(&launch.menus()[..], [Some(Ok(menu))] if menu.is_whole()));

    let mut player = Player::new(SHOWCASE, player.console);
    player.option("In-game menu");
    assert_eq!(player.ticked(), ["For this game", "For all games"]);
    player.choose(&["For this game"]).press(&[Buttons::CIRCLE; 2]);
    assert_eq!(player.play().menus(), [None]);
}

#[test]
fn the_player_marks_what_to_take_along_of_a_list_that_does_not_fit() {
    let cheat =
        |number: u32| format!("Cheat number {number}\n2{:07X} 00000001\n", 0x30_0000 + 8 * number);
    let list = format!("\"Large /ID TEST_000.01\"\n{}", String::from_iter((0..2000).map(cheat)));
    let mut player = Player::new(&list, harbour());
    player.option("In-game menu").choose(&["For this game"]).expect("of the 2000 cheats");
    player.choose(&["Cheats to take along"]).search("1999").expect("Left out");
    player.press(&[Buttons::CROSS]).expect("Taken along").press(&[Buttons::CIRCLE; 4]);
    player.press(&[Buttons::START]).expect("The in-game menu has room for");
    player.press(&[Buttons::CROSS]);
    let menus = player.launch.as_ref().unwrap().menus();
    assert!(matches!(&menus[..], [Some(Ok(menu))] if menu.has(0, 1999) && !menu.has(0, 1998)));

    let mut player = Player::new(&list, player.console);
    player.option("Switch all on").press(&[Buttons::CROSS, Buttons::START]);
    player.expect("The in-game menu is left out");
}
