//! The game's own alarms come on time, with the cheats running.

use super::*;

/// Scan lines. The game's own 200 µs with interrupts off are over three.
const TOLERATED_LATENESS: u32 = 8;

/// Frames for each case. `PS2CHEAT_MINUTES` asks for that many emulated minutes.
fn length() -> Result<u32> {
    let Ok(minutes) = std::env::var("PS2CHEAT_MINUTES") else { return Ok(600) };
    Ok(3600 * minutes.parse::<u32>().context("PS2CHEAT_MINUTES is not a number")?)
}

fn streaming(generation: Generation) -> Habits {
    Habits { streams: YesOrNo::Yes, priority: 16, ..Habits::of(generation) }
}

/// `expected` is the fewest alarms that must have fired.
fn expect_punctual(tally: RetailCounts, expected: u32) -> Result<()> {
    ensure!(tally.longest_sleep <= 1, "the game stalled: {tally:?}");
    ensure!(tally.worst_lateness <= TOLERATED_LATENESS, "an alarm was late: {tally:?}");
    ensure!(tally.alarms_set <= tally.alarms_fired + 1, "an alarm was lost: {tally:?}");
    ensure!(tally.alarms_fired >= expected, "too few alarms fired: {tally:?}");
    Ok(())
}

/// The counts of `frames` frames, which may take longer than any one wait.
fn watch_long(game: &mut RetailGame, frames: u32) -> Result<RetailCounts> {
    game.reset_tally()?;
    for _ in 0..frames.div_ceil(300) {
        game.wait_frames(300)?;
    }
    game.tally()
}

fn keeps_its_alarms(generation: Generation) -> Result<()> {
    let loaded = streaming(generation);
    let mut game = play(&loaded.into())?;
    let mut findings = FailedCases::default();
    let cases = [
        ("streaming", loaded),
        ("streaming with no other call", Habits { makes_calls: YesOrNo::No, ..loaded }),
    ];
    for (case, habits) in cases {
        game.adopt(habits)?;
        game.wait_frames(40)?;
        let tally = watch_long(&mut game, length()?)?;
        println!("{generation:?}, {case}: {tally:?}");
        findings.note(case, expect_punctual(tally, 4 * tally.frames));
        findings.note(case, tally.expect_cheats());
    }

    let plain = Habits { makes_calls: YesOrNo::No, ..Habits::of(generation) };
    game.adopt(plain)?;
    game.adopt(Habits { keeps_long_alarm: YesOrNo::Yes, ..plain })?;
    game.wait_frames(40)?;
    let tally = game.watch(360)?;
    findings.note("a long alarm", expect_punctual(tally, 3));
    findings.note("a long alarm", tally.expect_cheats());
    findings.verdict()
}

#[test]
fn an_early_game_keeps_its_alarms() -> Result<()> {
    keeps_its_alarms(Generation::Early)
}

#[test]
fn a_middle_game_keeps_its_alarms() -> Result<()> {
    keeps_its_alarms(Generation::Middle)
}

#[test]
fn a_late_game_keeps_its_alarms() -> Result<()> {
    keeps_its_alarms(Generation::Late)
}

#[test]
fn the_in_game_menu_delays_no_alarm() -> Result<()> {
    for generation in [Generation::Early, Generation::Middle] {
        let mut game = play_with_menu(&streaming(generation).into())?;
        game.wait_for_pad()?;
        game.reset_tally()?;
        for _ in 0..length()? / 100 {
            game.open_panel().with_context(|| format!("in {generation:?}"))?;
            game.close_panel()?;
            game.wait_frames(10)?;
        }
        let tally = game.tally()?;
        expect_punctual(tally, 4 * tally.frames).with_context(|| format!("in {generation:?}"))?;
    }
    Ok(())
}
