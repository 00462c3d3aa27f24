//! The game without the product, so that what the other scenarios find is the product's doing.

use super::*;

fn boot(release: &RetailRelease) -> Result<RetailGame> {
    RetailGame::join(
        fast(Console { pictures: true, ..release.console_booting(release.elf()?)? }).start()?,
    )
}

#[test]
fn each_generation_plays_by_itself_with_every_habit() -> Result<()> {
    for generation in GENERATIONS {
        let plain = Habits::of(generation);
        let mut game = boot(&plain.into())?;
        assert!(game.start_up()?.reboot_lines > REBOOT_LINES);
        assert_eq!(game.tally()?.alarms_fired > 0, generation != Generation::Early);
        game.wait_for_pad()?;
        game.tap(Buttons::CROSS)?;
        game.screenshot("retail-game")?;
        for waiting in [Waiting::PollingEnd, Waiting::Callback, Waiting::GreedyHandler] {
            game.adopt(Habits { waiting, priority: 8, streams: YesOrNo::Yes, ..plain })?;
            let tally = game.watch(30)?;
            assert!(tally.alarms_fired > 4 * tally.frames, "{waiting:?}: {tally:?}");
            assert!(tally.worst_lateness <= 5, "{waiting:?}: {tally:?}");
        }
        game.adopt(Habits {
            keeps_long_alarm: YesOrNo::Yes,
            video: RetailVideo::Progressive,
            ..plain
        })?;
        let tally = game.watch(130)?;
        assert!(tally.alarms_fired > 0 && tally.worst_lateness <= 1, "{tally:?}");
        game.expect_no_cheats(5)?;
        game.leave(if generation == Generation::Late {
            request::LOAD_EXEC
        } else {
            request::EXEC
        })?;
        game.wait_for_program(SECOND).with_context(|| format!("in {generation:?}"))?;
    }
    Ok(())
}
