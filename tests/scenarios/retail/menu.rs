//! The in-game menu in each generation.

use super::*;

const CARS: &str = "[Car]\n84=Stinger\n85=Truck\n86=Estate\n87=Coastguard\n88=Tug\n89=Van\n\n\
                    Spawn a Car\n20275FB4 2404$Car\n";

/// Opens the menu, and picks the car after the one that the game has.
fn pick_next_car(game: &mut RetailGame) -> Result<()> {
    let before = game.latest()?.car;
    game.open_panel()?;
    let paused_at = game.frames_played()?;
    game.press_in_panel(&[Buttons::RIGHT])?;
    ensure!(game.frames_played()? == paused_at, "the game plays on behind the menu");
    game.close_panel()?;
    game.wait_frames(3)?;
    let tally = game.watch(30)?;
    let car = game.latest()?.car;
    ensure!(car == before + 1, "the car was {before:08X}, and is {car:08X}");
    ensure!(tally.patched >= tally.frames, "the car does not hold: {tally:?}");
    Ok(())
}

fn opens_and_changes_a_value(generation: Generation) -> Result<()> {
    let plain = Habits::of(generation);
    let console = fast(Console { pictures: true, ..RetailRelease::from(plain).console(CARS)? });
    let mut game = RetailGame::start(&console, |emulator| {
        emulator.choose("Spawn a Car")?;
        emulator.choose("Stinger")?;
        emulator.turn_on_panel("For this game")
    })?;
    let cases = [
        ("a callback", Habits { waiting: Waiting::Callback, priority: 16, ..plain }),
        ("a handler that ends the list", Habits { waiting: Waiting::GreedyHandler, ..plain }),
        ("polling", Habits { priority: 1, ..plain }),
        ("polling at priority 0", Habits { priority: 0, ..plain }),
        ("the same with no system call", Habits { priority: 0, makes_calls: YesOrNo::No, ..plain }),
    ];
    let mut findings = FailedCases::default();
    for (case, habits) in cases {
        game.adopt(habits)?;
        game.wait_frames(40)?;
        findings.note(case, pick_next_car(&mut game));
        game.show_buttons(Buttons::empty())?;
    }
    findings.verdict()
}

#[test]
fn it_changes_a_value_in_an_early_game() -> Result<()> {
    opens_and_changes_a_value(Generation::Early)
}

#[test]
fn it_changes_a_value_in_a_middle_game() -> Result<()> {
    opens_and_changes_a_value(Generation::Middle)
}

#[test]
fn it_changes_a_value_in_a_late_game() -> Result<()> {
    opens_and_changes_a_value(Generation::Late)
}
