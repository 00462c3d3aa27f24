//! One pass in each frame, with the game's interrupts as it left them.

use super::survival::{play, with_master_code};
use super::*;
use ps2cheat_abi::resident::Mode;
use testbed::mailbox::request::*;

const START: u32 = 1 << 2;
const END: u32 = 1 << 3;
/// The bits of both vblank interrupts.
pub const VBLANKS: u32 = START | END;

/// Has the game carry out `request`, after which it has unmasked `lines`.
fn assert_unseen_after(emulator: &mut Emulator, request: u32, lines: u32) -> Result<()> {
    ask(emulator, request)?;
    assert_applied(emulator)?;
    assert_eq!(emulator.read(MASK_SEEN)? & VBLANKS, lines, "after request {request}");
    Ok(())
}

#[test]
fn a_game_that_polls_either_flag_runs_and_gets_a_pass_in_each_frame() -> Result<()> {
    for cheats in [CAR_AND_MONEY.into(), with_master_code()] {
        let mut emulator = play(&cheats, Mode::Automatic)?;
        for request in [POLL_END, POLL_START] {
            assert_unseen_after(&mut emulator, request, 0)?;
        }
        assert_eq!(emulator.read(HOOK[0])?, HOOK[1]);
    }
    Ok(())
}

#[test]
fn the_timer_keeps_its_place_in_the_frame_in_each_video_mode() -> Result<()> {
    let console = Console { settings: testbed::rig::FAST.into(), ..console(CAR_AND_MONEY)? };
    let mut emulator = tick_all(&console)?;
    emulator.press(testbed::emulator::Buttons::START)?;
    emulator.wait_for_game()?;
    for request in [POLL_END, PAL, PROGRESSIVE] {
        ask(&mut emulator, request)?;
        wait_frames(&mut emulator, 8)?;
        let broken = emulator.read(STREAKS_BROKEN)?;
        // Half a line of error in each frame would take it once round.
        wait_frames(&mut emulator, 640)?;
        assert_eq!(emulator.read(STREAKS_BROKEN)?, broken, "after request {request}");
        assert!(emulator.read(STREAK)? >= 640);
    }
    Ok(())
}

#[test]
fn passes_follow_the_interrupts_that_the_game_turns_on_and_off() -> Result<()> {
    let mut emulator = play(CAR_AND_MONEY, Mode::Automatic)?;
    let steps = [
        (ADD_START_HANDLER, START),
        (ADD_GREEDY_HANDLER, VBLANKS),
        (POLL_START, END),
        (MASK, 0),
        (UNMASK, END),
        (ADD_START_HANDLER, VBLANKS),
    ];
    for (request, lines) in steps {
        assert_unseen_after(&mut emulator, request, lines)?;
    }
    Ok(())
}
