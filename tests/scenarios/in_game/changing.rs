//! Changing cheats during play.

use super::*;
use Buttons as B;
use testbed::mailbox::loader::{CORE, FRONT, MODULES};
use testbed::product::build_text;
use testbed::programs::test_program;
use testbed::retail::{Generation, RetailGame, RetailRelease, fast, layout};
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
const BOOST: u32 = 0x27_B000;
const CARGO: u32 = 0x27_C000;
const WRITTEN_ONCE: u32 = 0x27_B004;

/// The retail-like game's console, with a list that holds `cheats`.
fn retail_console(cheats: &str) -> Result<Console> {
    let words = [BOOST, WRITTEN_ONCE, CARGO, CARGO + 4, CARGO + 8].map(|address| [address, 0]);
    let release = RetailRelease { words: words.into(), ..Generation::Middle.into() };
    Ok(Console { pictures: true, ..release.console(cheats)? })
}

/// Starts it with the in-game menu on, after `choose` has worked the main menu.
fn start(
    console: &Console,
    choose: impl FnOnce(&mut Emulator) -> Result<()>,
) -> Result<RetailGame> {
    let mut game = RetailGame::start(console, |emulator| {
        emulator.turn_on_panel("For this game")?;
        choose(emulator)
    })?;
    game.wait_for_pad()?;
    Ok(game)
}

/// Closes the menu, and returns the car that the game finds from the next frame that it starts.
fn car_in_next_frame(game: &mut RetailGame) -> Result<u32> {
    let interrupted = game.frames_played()?;
    game.close_panel()?;
    game.wait_frames(12)?;
    assert!((interrupted..=interrupted + 2).contains(&game.car_since()?));
    Ok(game.latest()?.car)
}

#[test]
fn changes_act_in_the_next_frame_and_the_main_menu_saves_them() -> Result<()> {
    let console = fast(retail_console(CHEATS)?.with_card());
    let mut game = start(&console, |emulator| {
        for row in ["Spawn a Car", "Stinger", "Infinite Boost", "Start Rich"] {
            emulator.choose(row)?;
        }
        Ok(())
    })?;
    game.write(&[[WRITTEN_ONCE, 5]])?;

    game.open_panel()?;
    game.press_in_panel(&[B::RIGHT])?;
    assert!(game.panel()?.contains(">[x] Spawn a Car Container Truck"));
    assert_eq!(car_in_next_frame(&mut game)?, 0x2404_0085);

    // The letters that cars' words start with are C, D, E and so on.
    game.open_panel()?;
    game.press_in_panel(&[B::TRIANGLE, B::R2, B::R2, B::R2])?;
    assert!(game.panel()?.starts_with("Find: E 1/1\n>( ) Estate"));
    game.press_in_panel(&[B::CROSS, B::UP, B::CROSS])?;
    game.move_in_panel("Set Money")?;
    game.press_in_panel(&[B::CROSS, B::R1, B::R1, B::UP, B::UP, B::CROSS])?;
    game.move_in_panel("Have Cargo")?;
    game.press_in_panel(&[B::CROSS, B::CROSS, B::DOWN, B::DOWN, B::CROSS, B::CIRCLE])?;
    game.move_in_panel("Spawn a Car")?;
    game.screenshot("in-game-menu")?;
    assert_eq!(car_in_next_frame(&mut game)?, 0x2404_0086);
    assert_eq!(game.latest()?.money, 1200);
    assert_eq!(game.read_words(CARGO, 3)?, [1, 0, 1]);
    assert_eq!(game.read(WRITTEN_ONCE)?, 5, "a cheat that did not change has started again");

    game.open_panel()?;
    game.press_in_panel(&[B::CROSS])?;
    assert_eq!(car_in_next_frame(&mut game)?, layout::OWN_CAR);
    game.open_panel()?;
    game.press_in_panel(&[B::CROSS, B::DOWN, B::CROSS])?;
    game.close_panel()?;

    game.leave(testbed::retail::request::MENU)?;
    game.wait_for_text("What you changed during play is saved.")?;
    let expected = ["Ferry Taxi", "1200", "2 of 3"];
    let text = game.text()?;
    assert!(expected.iter().all(|value| text.contains(value)), "{text}");

    // Another console gets only the card.
    let mut again = Console { pictures: false, ..console };
    for entry in std::fs::read_dir(game.folder().join("host/mc0/PS2CHEAT-DATA-SYSTEM"))? {
        let entry = entry?;
        let path = format!("mc0:/PS2CHEAT-DATA-SYSTEM/{}", entry.file_name().display());
        again = again.with_file(&path, std::fs::read(entry.path())?);
    }
    drop(game);
    let mut emulator = again.start()?;
    expected.into_iter().try_for_each(|value| emulator.wait_for_text(value))
}

#[test]
fn a_value_is_found_by_its_label_and_a_number_is_dialled() -> Result<()> {
    let mut game =
        start(&fast(retail_console(CHEATS)?), |emulator| emulator.choose("Infinite Boost"))?;
    game.open_panel()?;
    // The last first letter is V, of Van.
    game.press_in_panel(&[B::L2, B::L2, B::SQUARE])?;
    game.screenshot("in-game-search")?;
    assert!(game.panel()?.starts_with("Find: TA 1/1\n>[ ] Spawn a Car Ferry Taxi..."));
    game.press_in_panel(&[B::CROSS, B::CROSS, B::CIRCLE, B::CIRCLE, B::UP, B::CROSS])?;
    game.move_in_panel("Set Money")?;
    game.press_in_panel(&[B::CROSS, B::R2, B::R1, B::LEFT])?;
    game.screenshot("in-game-number")?;
    game.press_in_panel(&[B::CROSS])?;
    assert_eq!(car_in_next_frame(&mut game)?, 0x2404_0083);
    assert_eq!(game.latest()?.money, 999_989);
    Ok(())
}

#[test]
fn the_sign_of_a_switch_is_a_word() -> Result<()> {
    let own = B::L2 | B::R2;
    let mut game =
        start(&retail_console(CHEATS)?, |emulator| emulator.assign_switch("Infinite Boost", own))?;
    let signs =
        [(MASTER, "All cheats OFF"), (MASTER, "All cheats ON"), (own, "Infinite Boost OFF")];
    for (buttons, word) in signs {
        game.hold(buttons)?;
        game.wait(word, |e| Ok(e.panel()? == word))?;
        game.hold(B::empty())?;
        game.screenshot("switch-word")?;
        game.wait_frames(3)?;
    }
    assert_eq!(game.read(BOOST)?, 0);
    game.open_panel()?;
    assert!(game.panel()?.contains(">[-] Infinite Boost"));
    game.press_in_panel(&[B::CROSS])?;
    game.close_panel()?;
    game.wait_for_word(BOOST, 100)
}

/// Only the scene can repeat a run and compare video memory.
#[test]
fn that_word_leaves_no_trace() -> Result<()> {
    let mut scene = Scene::start(&console(CHEATS)?, |emulator| emulator.choose("Infinite Boost"))?;
    scene.play(SceneVideo::Ntsc, Habit::Plain)?;
    scene.hold(MASTER)?;
    scene.wait("the word", |e| Ok(e.panel()? == "All cheats OFF"))?;
    scene.hold(B::empty())?;
    scene.wait_frames(3)?;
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
        scene.play(SceneVideo::Ntsc, Habit::Plain)?;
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
    let console = retail_console(&String::from_iter((0..COUNT).map(guarded)))?;
    let mut game = start(&fast(console), Emulator::switch_all)?;
    game.open_panel()?;
    game.press_in_panel(&[B::CROSS])?;
    game.close_panel()?;
    assert_eq!([game.read(place(0) + 4)?, game.read(place(COUNT - 1) + 4)?], [0, 1]);
    Ok(())
}
