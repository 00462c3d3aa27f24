//! One pass in each frame, however the game waits for it.

use super::*;
use testbed::rom::{ConsoleModel, KernelReading};

/// Frames that the engine may take to notice a change of habit.
const SETTLING: u32 = 40;

fn ways_to_play(plain: Habits) -> [(&'static str, Habits); 13] {
    let silent = Habits { makes_calls: YesOrNo::No, ..plain };
    [
        ("polling", plain),
        ("polling with no system call", silent),
        ("polling at priority 0", Habits { priority: 0, ..silent }),
        ("polling vblank's end", Habits { waiting: Waiting::PollingEnd, ..plain }),
        ("a callback", Habits { waiting: Waiting::Callback, priority: 16, ..plain }),
        ("a handler that ends the list", Habits { waiting: Waiting::GreedyHandler, ..plain }),
        ("that handler alone", Habits { waiting: Waiting::GreedyHandler, ..silent }),
        (
            "an interrupt that is on only in the wait",
            Habits { waiting: Waiting::BriefInterrupt, ..plain },
        ),
        ("30 frames a second", Habits { fields_per_frame: 2, ..plain }),
        ("PAL", Habits { video: RetailVideo::Pal, ..silent }),
        ("480p", Habits { video: RetailVideo::Progressive, ..silent }),
        ("video mode 0", Habits { video: RetailVideo::Mode0, ..silent }),
        ("video mode 1", Habits { video: RetailVideo::Mode1, ..silent }),
    ]
}

fn has_one_pass_in_each_frame(generation: Generation) -> Result<()> {
    let release = RetailRelease::from(generation);
    let mut findings = FailedCases::default();
    for (list, master_code) in [("no", String::new()), ("a", release.master_code_cheat())] {
        let console = fast(release.console(&(master_code + CAR_AND_MONEY))?);
        let mut game = RetailGame::start(&console, Emulator::switch_all)?;
        for (way, habits) in ways_to_play(release.habits) {
            game.adopt(habits)?;
            game.wait_frames(SETTLING)?;
            findings.note(format!("{list} master code, {way}"), game.expect_cheats(120));
        }
    }
    findings.verdict()
}

#[test]
fn an_early_game_has_one_pass_in_each_frame() -> Result<()> {
    has_one_pass_in_each_frame(Generation::Early)
}

#[test]
fn a_middle_game_has_one_pass_in_each_frame() -> Result<()> {
    has_one_pass_in_each_frame(Generation::Middle)
}

#[test]
fn a_late_game_has_one_pass_in_each_frame() -> Result<()> {
    has_one_pass_in_each_frame(Generation::Late)
}

/// On the first ROM a late game also takes memory at 0x80074000.
#[test]
fn so_it_has_on_the_first_rom_and_with_the_other_reading_of_the_kernel() -> Result<()> {
    let release = RetailRelease::from(Generation::Late);
    let usual = fast(release.console(CAR_AND_MONEY)?);
    let consoles = [
        ("ROM 1.00", Console { model: ConsoleModel::First, ..usual.clone() }),
        ("the other reading", Console { reading: KernelReading::Second, ..usual }),
    ];
    let mut findings = FailedCases::default();
    for (kernel, console) in consoles {
        let mut game = RetailGame::start(&console, Emulator::switch_all)?;
        for (way, habits) in ways_to_play(release.habits).into_iter().take(7) {
            game.adopt(habits)?;
            game.wait_frames(SETTLING)?;
            findings.note(format!("{kernel}, {way}"), game.expect_cheats(60));
        }
    }
    findings.verdict()
}

#[test]
fn a_second_program_gets_only_its_own_list() -> Result<()> {
    let release = RetailRelease::from(Generation::Middle);
    let seconds_code = RetailRelease { program: SECOND, ..release.clone() }.master_code_cheat();
    let mut findings = FailedCases::default();
    for (way, request) in [("LoadExecPS2", request::LOAD_EXEC), ("ExecPS2", request::EXEC)] {
        let mut game = play(&release)?;
        findings.note("the game's list in the game", game.expect_cheats(30));
        game.leave(request)?;
        game.wait_for_program(SECOND)?;
        findings.note(format!("the game's list after {way}"), game.expect_no_cheats(60));
        drop(game);

        let console = fast(release.console(&format!("{seconds_code}{CAR_AND_MONEY}"))?);
        let mut game = RetailGame::start(&console, Emulator::switch_all)?;
        findings.note("the second's list in the game", game.expect_no_cheats(30));
        game.leave(request)?;
        game.wait_for_program(SECOND)?;
        findings.note(format!("the second's list after {way}"), game.expect_cheats(60));
    }
    findings.verdict()
}
