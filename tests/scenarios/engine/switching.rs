//! Switching cheats off and on during play, in the retail-like game.

use anyhow::Result;
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::retail::*;

const MASTER: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::CIRCLE);

fn console(cheats: &str) -> Result<Console> {
    Ok(fast(RetailRelease::from(Generation::Middle).console(cheats)?))
}

fn play(console: &Console, choose: impl FnOnce(&mut Emulator) -> Result<()>) -> Result<RetailGame> {
    let mut game = RetailGame::start(console, |emulator| {
        emulator.switch_all()?;
        choose(emulator)
    })?;
    game.wait_for_pad()?;
    Ok(game)
}

fn switch_off_and_on(game: &mut RetailGame) -> Result<()> {
    game.tap(Buttons::L1 | Buttons::SELECT)?;
    game.expect_cheats(20)?;
    game.tap(MASTER)?;
    let switched_off = game.expect_no_cheats(20);
    game.tap(MASTER)?;
    switched_off.and(game.expect_cheats(20))
}

#[test]
fn one_combination_of_a_digital_pad_switches_everything_through_each_pad_library() -> Result<()> {
    let mut game = play(&console(CAR_AND_MONEY)?.with_file("host:pad.digital", ""), |_| Ok(()))?;
    let plain = Habits { waiting: Waiting::Callback, ..Habits::of(Generation::Middle) };
    let by_port = [Ports::InOrder, Ports::Reversed];
    let by_socket = [Ports::InOrder, Ports::Reversed, Ports::Unnamed];
    let libraries: [(Pads, &[Ports]); 5] = [
        (Pads::OldLibpad, &by_port),
        (Pads::Libpad, &by_port),
        (Pads::Libpad2First, &by_socket),
        (Pads::Libpad2Second, &by_socket),
        (Pads::Libpad2Third, &by_socket),
    ];
    let mut findings = FailedCases::default();
    for (pads, ways) in libraries {
        for &ports in ways {
            game.adopt(Habits { pads, ports, ..plain })?;
            findings.note(format!("{pads:?}, {ports:?}"), switch_off_and_on(&mut game));
        }
    }
    findings.verdict()
}

#[test]
fn the_switch_works_in_each_generation() -> Result<()> {
    let mut findings = FailedCases::default();
    for generation in GENERATIONS {
        let console = fast(RetailRelease::from(generation).console(CAR_AND_MONEY)?);
        let mut game = play(&console, |_| Ok(()))?;
        findings.note(format!("{generation:?}"), switch_off_and_on(&mut game));
    }
    findings.verdict()
}

#[test]
fn eight_cheats_each_have_a_combination() -> Result<()> {
    use Buttons as B;
    // In the game's heap.
    const COUNTERS: u32 = 0x40_0000;
    let keys = [B::UP, B::DOWN, B::LEFT, B::RIGHT, B::CROSS, B::CIRCLE, B::SQUARE, B::TRIANGLE];
    let counter = |n: u32| format!("Count {n}\n30200001 {:08X}\n", COUNTERS + 4 * n);
    let mut game = play(&console(&(0..8).map(counter).collect::<String>())?, |emulator| {
        for (n, key) in keys.into_iter().enumerate() {
            emulator.assign_switch(&format!("Count {n}"), B::L2 | B::R2 | key)?;
        }
        Ok(())
    })?;
    let mut running = [true; 8];
    for n in (0..8).chain([5, 0]) {
        game.tap(B::L2 | B::R2 | keys[n])?;
        running[n] ^= true;
        let before = game.read_words(COUNTERS, 8)?;
        game.wait_frames(2)?;
        let after = game.read_words(COUNTERS, 8)?;
        assert_eq!(std::array::from_fn(|index| after[index] != before[index]), running);
    }
    Ok(())
}

#[test]
fn switching_off_restores_code_but_not_routines_or_health() -> Result<()> {
    const ROUTINE: u32 = 0x100_0000;
    const HEALTH: u32 = 0x27_B000;
    // The cheat sends a call that the game makes in every frame through a routine, which jumps on.
    let [code, own_call] = layout::USUAL.master_code();
    let call = code & 0x01FF_FFFF;
    let jump = 0x0800_0000 | own_call & 0x03FF_FFFF;
    let cheats = format!(
        "Routine\n21000000 {jump:08X}\n21000004 2402002A\n2{call:07X} 0C400000\n\
         Health\n2027B000 00000064\n"
    );
    let mut game = play(&console(&cheats)?, |_| Ok(()))?;
    for wounded in [90, 70] {
        game.write(&[[HEALTH, wounded]])?;
        game.wait_for_word(HEALTH, 100)?;
    }
    for expected_call in [own_call, 0x0C40_0000] {
        game.tap(MASTER)?;
        assert_eq!(game.read(call)?, expected_call);
        assert_eq!(game.read_words(ROUTINE, 2)?, [jump, 0x2402_002A]);
        assert_eq!(game.read(HEALTH)?, 100);
    }
    Ok(())
}
