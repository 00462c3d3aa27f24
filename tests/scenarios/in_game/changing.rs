//! Changing cheats during play.

use super::*;
use Buttons as B;
use testbed::mailbox::loader::{CORE, FRONT, MODULES};
use testbed::product::build_text;
use testbed::programs::test_program;
use testbed::rig::{LARGE_BASE, as_list, large_selection};

const CHEATS: &str = "\
[Car]\n82=Dockside Van\n83=Ferry Taxi\n84=Stinger\n85=Container Truck\n86=Estate\n87=Coastguard\n\n\
[Money]\nrange 0 to 999999 step 1 default 1000\n\n\
[Cargo]\n0=Rope\n1=Flare\n2=Anchor\n\n\
Spawn a Car\n20275FB4 2404$Car\n\
Set Money\n20276000 $Money\n\
Infinite Boost\n2027B000 00000064\n\
Have Cargo\n2027C000+${Cargo}*4 00000001\n\
Start Rich\nA027B004 00000009\n";
const CARGO: u32 = 0x27_C000;
const WRITTEN_ONCE: u32 = 0x27_B004;

/// Closes the menu, and returns the car that the game finds in the next frame that it starts.
fn car_in_next_frame(scene: &mut Scene) -> Result<u32> {
    let interrupted = scene.read(FRAMES)?;
    scene.write(&[[LAST_FRAME, interrupted + 2]])?;
    scene.close_panel()?;
    scene.wait_for_word(IS_PLAYING, 0)?;
    let car = scene.read(CAR_SEEN)?;
    assert_eq!(scene.read(OWN_CAR_FRAMES)?, u32::from(car == OWN_CAR));
    scene.play(Video::Ntsc, Habit::Plain)?;
    Ok(car)
}

#[test]
fn changes_act_in_the_next_frame_and_the_main_menu_saves_them() -> Result<()> {
    let console = Console { settings: FAST.into(), ..console(CHEATS)?.with_card() };
    let mut scene = Scene::start(&console, |emulator| {
        for row in ["Spawn a Car", "Stinger", "Infinite Boost", "Start Rich"] {
            emulator.choose(row)?;
        }
        Ok(())
    })?;
    scene.play(Video::Ntsc, Habit::Plain)?;
    scene.write(&[[WRITTEN_ONCE, 5]])?;

    scene.open_panel()?;
    scene.press_in_panel(&[B::RIGHT])?;
    assert!(scene.panel()?.contains(">[x] Spawn a Car Container Truck"));
    assert_eq!(car_in_next_frame(&mut scene)?, 0x2404_0085);

    // The letters that cars' words start with are C, D, E and so on.
    scene.open_panel()?;
    scene.press_in_panel(&[B::TRIANGLE, B::R2, B::R2, B::R2])?;
    assert!(scene.panel()?.starts_with("Find: E 1/1\n>( ) Estate"));
    scene.press_in_panel(&[B::CROSS, B::UP, B::CROSS])?;
    scene.move_in_panel("Set Money")?;
    scene.press_in_panel(&[B::CROSS, B::LEFT, B::LEFT, B::UP, B::UP, B::CROSS])?;
    scene.move_in_panel("Have Cargo")?;
    scene.press_in_panel(&[B::CROSS, B::CROSS, B::DOWN, B::DOWN, B::CROSS, B::CIRCLE])?;
    scene.move_in_panel("Spawn a Car")?;
    scene.screenshot("in-game-menu")?;
    assert_eq!(car_in_next_frame(&mut scene)?, 0x2404_0086);
    assert_eq!(scene.read(MONEY)?, 1200);
    assert_eq!(scene.read_words(CARGO, 3)?, [1, 0, 1]);
    assert_eq!(scene.read(WRITTEN_ONCE)?, 5, "a cheat that did not change has started again");

    scene.open_panel()?;
    scene.press_in_panel(&[B::CROSS])?;
    assert_eq!(car_in_next_frame(&mut scene)?, OWN_CAR);
    scene.open_panel()?;
    scene.press_in_panel(&[B::CROSS, B::DOWN, B::CROSS])?;
    scene.close_panel()?;

    scene.write(&[[REQUEST, request::MENU]])?;
    scene.wait_for_text("What you changed during play is saved.")?;
    let expected = ["Ferry Taxi", "1200", "2 of 3"];
    let text = scene.text()?;
    assert!(expected.iter().all(|value| text.contains(value)), "{text}");

    // Another console gets only the card.
    let mut again = Console { pictures: false, ..console };
    for entry in std::fs::read_dir(scene.folder().join("host/mc0/PS2CHEAT-DATA-SYSTEM"))? {
        let entry = entry?;
        let path = format!("mc0:/PS2CHEAT-DATA-SYSTEM/{}", entry.file_name().display());
        again = again.with_file(&path, std::fs::read(entry.path())?);
    }
    drop(scene);
    let mut emulator = again.start()?;
    expected.into_iter().try_for_each(|value| emulator.wait_for_text(value))
}

#[test]
fn the_sign_of_a_switch_is_a_word() -> Result<()> {
    let own = B::L2 | B::R2;
    let mut scene =
        Scene::start(&console(CHEATS)?, |emulator| emulator.assign_switch("Infinite Boost", own))?;
    scene.play(Video::Ntsc, Habit::Plain)?;
    let signs =
        [(MASTER, "All cheats OFF"), (MASTER, "All cheats ON"), (own, "Infinite Boost OFF")];
    for (buttons, word) in signs {
        scene.hold(buttons)?;
        scene.wait(word, |e| Ok(e.panel()? == word))?;
        scene.hold(B::empty())?;
        scene.screenshot("switch-word")?;
        scene.wait_frames(3)?;
    }
    assert_eq!(scene.read(0x27_B000)?, 0);
    scene.open_panel()?;
    assert!(scene.panel()?.contains(">[-] Infinite Boost"));
    scene.press_in_panel(&[B::CROSS])?;
    scene.close_panel()?;
    scene.wait_for_word(0x27_B000, 100)?;
    assert_eq!(scene.compare_with_unpaused()?, 0);
    Ok(())
}

#[test]
fn under_a_loader_each_game_has_its_own_menu_and_too_much_is_refused_whole() -> Result<()> {
    let large = as_list(&large_selection(3000))
        .lines()
        .filter(|line| !line.starts_with('C'))
        .collect::<Vec<_>>()
        .join("\n");
    let lists = format!(
        "\"First /ID TEST_000.01\"\nOne\n2027B000 00000001\n\
         \"Second /ID TEST_000.02\"\nTwo\n2027B000 00000002\nSeries\n4027C000 00400001\n00000007 00000000\n\
         Flood\n{large}\n"
    );
    let mut console =
        console(CHEATS)?.with_card().with_file("host:LOADER.ELF", test_program("loader")?);
    console.elf = build_text(&lists)?;
    console.settings = FAST.into();
    let core = test_program("loader_core")?;
    console.disc = console.disc.map(|disc| disc.with("CORE.ELF", core));
    let mut scene = Scene(console.start()?);
    scene.choose("One")?;
    scene.turn_on_panel("For all games")?;
    scene.open_game("Second")?;
    scene.start_loader("host:LOADER.ELF")?;
    let start = |scene: &mut Scene, number| {
        scene.wait_for_word(PROGRAM, FRONT)?;
        for (request, program) in [(MODULES + 0x1000, CORE), (number, GAME)] {
            scene.write(&[[REQUEST, request]])?;
            scene.wait_for_word(PROGRAM, program)?;
        }
        scene.play(Video::Ntsc, Habit::Plain)?;
        scene.open_panel()
    };

    // It has nothing on, and its plan grows in front of the other game's.
    start(&mut scene, 2)?;
    scene.move_in_panel("Flood")?;
    scene.press_in_panel(&[B::CROSS, B::START])?;
    assert!(scene.panel()?.starts_with("Too many cheats. Nothing changed."));
    assert_eq!(scene.read(LARGE_BASE + 7919 * 64)?, 0);
    scene.press_in_panel(&[B::UP, B::CROSS])?;
    scene.close_panel()?;
    assert_eq!(scene.read_words(CARGO, 64)?, [7; 64]);

    scene.write(&[[REQUEST, request::IN_GAME_RESET]])?;
    start(&mut scene, 1)?;
    assert!(scene.panel()?.contains(">[x] One"));
    assert_eq!(scene.read(0x27_B000)?, 1);
    Ok(())
}

#[test]
fn the_dearest_selection_that_gets_a_menu_can_be_changed() -> Result<()> {
    const COUNT: u32 = 170;
    let place = |number: u32| LARGE_BASE + 0x1_0000 * number;
    let guarded = |number: u32| {
        format!(
            "Cheat {number}\nD{:07X} 00000000\n2{:07X} 00000001\n",
            place(number),
            place(number) + 4
        )
    };
    let console = console(&String::from_iter((0..COUNT).map(guarded)))?;
    let mut scene =
        Scene::start(&Console { settings: FAST.into(), ..console }, Emulator::switch_all)?;
    scene.play(Video::Ntsc, Habit::Plain)?;
    scene.open_panel()?;
    scene.press_in_panel(&[B::CROSS])?;
    scene.close_panel()?;
    assert_eq!([scene.read(place(0) + 4)?, scene.read(place(COUNT - 1) + 4)?], [0, 1]);
    Ok(())
}
