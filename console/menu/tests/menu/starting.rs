//! Starting the disc or a loader, and what can go wrong there.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_menu::{DriveState, Menu};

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
    assert_eq!(player.choose(&[OPL]).launch.as_ref().unwrap().rules.loader_end, 0xA_C000);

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
        (Console { drive: DriveState::Ps1, ..harbour() }, "PS1 disc"),
        (Console { drive: DriveState::Other, ..harbour() }, "not a PS2 game"),
        (Console { drive: DriveState::Busy, ..harbour() }, "cannot make out the disc"),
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
    let without_disc = Console { drive: DriveState::Empty, ..player.console };
    start(SHOWCASE, without_disc.clone()).settle().expect_no("cheats.blob");
    start(OTHER, without_disc).settle().expect("copy it to mc0:/PS2CHEAT");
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
