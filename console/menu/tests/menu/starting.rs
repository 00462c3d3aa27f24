//! Starting the disc or a loader, and what can go wrong there.

use crate::console::{Console, program};
use crate::player::{Buttons, Player, SHOWCASE, compile, harbour};
use ps2cheat_menu::{Drive, Menu};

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
    assert_eq!(player.choose(&[OPL]).launch.as_ref().unwrap().rules.beside_loader, 1);

    let console = player.console;
    assert_eq!(
        Player::new(&list, console.clone()).choose(&["Other", "A"]).play().executable.path,
        OPL
    );
    let launch = Player::new(&list, console.with_disc("SLUS_999.01", &[])).choose(&["A"]).play();
    assert_eq!(launch.rules.beside_loader, 0);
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
fn started_from_usb_without_a_driver_it_says_where_a_blob_should_go() {
    let menu = Menu::new(compile(SHOWCASE), vec![], "mass:/APPS/CHEATS.ELF");
    Player::switching_on(menu, harbour()).settle().expect("copy it to mc0:/PS2CHEAT");
}
