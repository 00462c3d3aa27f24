//! Our cheats in a game for which the loader has cheats of its own.

use super::*;
use testbed::mailbox::loader::{FRONT, OWN_CHEAT, OWN_CHEAT_VALUE, OWN_PASSES, USE_OWN_CHEATS};

fn assert_both_apply(list: &str) -> Result<()> {
    let console = Console { elf: build_text(list)?, ..console(CAR_AND_MONEY)? };
    let mut emulator = tick_all(&with_loader(console)?)?;
    emulator.start_loader("host:LOADER.ELF")?;
    emulator.wait_for_word(PROGRAM, FRONT)?;
    ask(&mut emulator, USE_OWN_CHEATS)?;
    load_game(&mut emulator, 1)?;
    wait_frames(&mut emulator, 10)?;
    let passes = emulator.read(OWN_PASSES)?;
    emulator.write(&[[OWN_CHEAT, 0]])?;
    wait_frames(&mut emulator, 10)?;
    assert_eq!(emulator.read(OWN_CHEAT)?, OWN_CHEAT_VALUE, "the loader's cheat is off");
    assert!(emulator.read(OWN_PASSES)? >= passes + 3 * 9, "the loader misses calls");
    assert_applied(&mut emulator)
}

#[test]
fn a_list_with_only_a_master_code_runs_beside_the_loaders_cheats() -> Result<()> {
    assert_both_apply(&format!("\"Test\"\n{}{CAR_AND_MONEY}", master_code(HOOK)))
}

#[test]
fn so_does_one_with_a_serial_and_a_master_code() -> Result<()> {
    assert_both_apply(&format!("\"Test /ID TEST_000.01\"\n{}{CAR_AND_MONEY}", master_code(HOOK)))
}

#[test]
fn so_does_one_with_only_a_serial() -> Result<()> {
    assert_both_apply(&format!("\"Test /ID TEST_000.01\"\n{CAR_AND_MONEY}"))
}
