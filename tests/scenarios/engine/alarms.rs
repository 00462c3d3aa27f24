//! A game's alarms beside the engine's use of their timer.

use super::*;
use ps2cheat_pine::direct;
use testbed::emulator::Buttons;
use testbed::mailbox::alarms::*;
use testbed::rig::{FAST, as_list, large_selection};

fn counts(emulator: &mut Emulator) -> Result<Vec<u32>> {
    Ok(emulator.pine()?.read_words([FRAMES, MONEY, FIRED].map(direct))?)
}

/// The kernel loses an alarm for four seconds if the one before it is held up past its time, as a long pass does.
#[test]
fn none_is_lost_or_off_by_more_than_a_pass_though_passes_are_longer_than_the_gaps_between_them()
-> Result<()> {
    const LENGTH: u32 = 1200;
    for (lines, most_error) in [(20, 2), (10_000, 8)] {
        let console = console(&(as_list(&large_selection(lines - 10)) + CAR_AND_MONEY))?;
        let disc = Some(TestDisc::booting("alarms")?);
        let mut emulator = tick_all(&Console { disc, settings: FAST.into(), ..console })?;
        emulator.press(Buttons::START)?;
        emulator.wait_for_game()?;
        wait_frames(&mut emulator, 20)?;
        emulator.write(&[[WORST_ERROR, 0]])?;
        let before = counts(&mut emulator)?;
        wait_frames(&mut emulator, LENGTH)?;
        let after = counts(&mut emulator)?;
        let [frames, passes, fired] = [0, 1, 2].map(|index| after[index] - before[index]);
        let error = emulator.read(WORST_ERROR)?;
        println!("With {lines} lines, the worst of {fired} alarms was off by {error} scan lines");
        assert!(error <= most_error);
        // Its longest alarm lasts under three frames, and it never has more than a pair and a half.
        let [silence, pending] = [emulator.read(LONGEST_SILENCE)?, emulator.read(MOST_PENDING)?];
        assert!(
            silence <= 2 && pending <= 3,
            "{lines} lines: silent for {silence}, {pending} pending"
        );
        assert!(fired > 5 * frames, "with {lines} lines {fired} fired in {frames} frames");
        assert!(passes.abs_diff(frames) <= 2, "{passes} passes in {frames} frames");
    }
    Ok(())
}
