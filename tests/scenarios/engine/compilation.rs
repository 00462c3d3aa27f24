//! A disc of two programs, each with a list of its own.

use super::*;
use ps2cheat_abi::resident::Mode;
use testbed::emulator::Buttons;
use testbed::mailbox::request::{EXEC, LOAD_EXEC};

/// What each list's cheat sets to 1.
const GAMES_MARK: u32 = 0x27_9100;
const OTHERS_MARK: u32 = 0x27_9104;

/// Starts with a cheat on in each list. `games_hook` is the first list's master code, if it has one.
fn play(games_hook: &str, others_hooks: &str, mode: Mode) -> Result<Emulator> {
    let lists = format!(
        "{games_hook}First\n{:08X} 00000001\n\"Sequel /ID TEST_000.01\"\n{others_hooks}Second\n{:08X} 00000001\n",
        0x2000_0000 | GAMES_MARK,
        0x2000_0000 | OTHERS_MARK,
    );
    let mut emulator = console(&lists)?.start()?;
    emulator.open_game("Test")?;
    emulator.switch_all()?;
    emulator.set_mode(mode)?;
    emulator.press(Buttons::START)?;
    // Beside a list that has its master code in the boot program, the second looks foreign.
    if !games_hook.is_empty() {
        emulator.wait_for_text("until a program that has it starts")?;
        emulator.press(Buttons::CROSS)?;
    }
    emulator.wait_for_game()?;
    Ok(emulator)
}

/// Which marks are set, and come back once they are cleared.
fn marks(emulator: &mut Emulator) -> Result<[u32; 2]> {
    emulator.write(&[[GAMES_MARK, 0], [OTHERS_MARK, 0]])?;
    wait_frames(emulator, 10)?;
    Ok([emulator.read(GAMES_MARK)?, emulator.read(OTHERS_MARK)?])
}

fn assert_each_runs_in_its_own_program(emulator: &mut Emulator) -> Result<()> {
    wait_frames(emulator, 10)?;
    assert_eq!(emulator.read(OTHERS_MARK)?, 0);
    // By `ExecPS2` each program is loaded while the other still runs, and stays in memory after.
    for request in [EXEC, LOAD_EXEC] {
        assert_eq!(marks(emulator)?, [1, 0]);
        go_to(emulator, request, OTHER)?;
        assert_eq!(marks(emulator)?, [0, 1]);
        go_to(emulator, request, GAME)?;
    }
    assert_eq!(marks(emulator)?, [1, 0]);
    Ok(())
}

#[test]
fn each_cheat_runs_in_its_own_program_only_though_its_master_code_is_the_twelfth() -> Result<()> {
    let decoys = (0..11).map(|n| master_code([0x9040_0000 + 4 * n, 0x0C10_0000]));
    let hooks = decoys.collect::<String>() + &master_code(OTHERS_HOOK);
    for mode in [Mode::Automatic, Mode::Hook] {
        assert_each_runs_in_its_own_program(&mut play(&master_code(HOOK), &hooks, mode)?)?;
    }
    Ok(())
}

#[test]
fn a_list_with_only_a_serial_stays_in_the_boot_program() -> Result<()> {
    assert_each_runs_in_its_own_program(&mut play("", &master_code(OTHERS_HOOK), Mode::Automatic)?)
}

#[test]
fn a_master_code_that_is_loaded_late_counts_once_it_has_stayed() -> Result<()> {
    let [address, word] = [0x9040_0000, 0x0C10_0000];
    let mut emulator = play("", &master_code([address, word]), Mode::Vsync)?;
    emulator.write(&[[address & 0x0FFF_FFFF, word]])?;
    assert_eq!(marks(&mut emulator)?, [1, 0]);
    emulator.wait_for_word(OTHERS_MARK, 1)?;
    assert_eq!(marks(&mut emulator)?, [1, 1]);
    Ok(())
}
