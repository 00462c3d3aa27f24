//! Games that a loader in the manner of OPL starts.

use super::*;
use testbed::emulator::Buttons;
use testbed::mailbox::loader::*;

const ROUTINE: u32 = 0xC_0000;
const ROUTINE_CALL: u32 = 0x27_9000;
/// A cheat that parks a routine in low memory, and one that reaches the loader by a pointer.
const LOW_CHEATS: &str = "Routine\n200C0000 03E00008\n20279000 0C030000\n\
    Pointer\n20279004 00098000\n60279004 00000001\n00020001 00000000\n";

/// Starts the game through the loader, whose modules reach to `modules_end`.
fn load(emulator: &mut Emulator, modules_end: u32) -> Result<()> {
    let untouched = |emulator: &mut Emulator| {
        wait_frames(emulator, 10)?;
        assert_eq!([emulator.read(CAR)?, emulator.read(MONEY)?], [0, 0]);
        anyhow::Ok(())
    };
    let loaders_memory = |emulator: &mut Emulator| {
        let code = emulator.read_words(CORE_START, 0x800)?;
        anyhow::Ok([code, emulator.read_words(MODULES, (modules_end - MODULES) / 4)?])
    };
    emulator.wait_for_word(PROGRAM, FRONT)?;
    untouched(emulator)?;
    go_to(emulator, modules_end, CORE)?;
    untouched(emulator)?;
    let before = loaders_memory(emulator)?;
    go_to(emulator, 1, GAME)?;
    assert_applied(emulator)?;
    assert!(loaders_memory(emulator)? == before, "the loader was written over");

    let calls = emulator.read(CALLS_SEEN)?;
    ask(emulator, request::RESET_IOP)?;
    assert!(emulator.read(CALLS_SEEN)? > calls, "the loader's hooks were lost");
    Ok(())
}

fn load_with_low_cheats(modules_end: u32) -> Result<[u32; 2]> {
    let mut emulator = tick_all(&with_loader(console(&[CAR_AND_MONEY, LOW_CHEATS].concat())?)?)?;
    emulator.start_loader("host:LOADER.ELF")?;
    emulator.wait_for_text("needs more memory than usual")?;
    emulator.press(Buttons::CROSS)?;
    load(&mut emulator, modules_end)?;
    Ok([emulator.read(ROUTINE)?, emulator.read(ROUTINE_CALL)?])
}

#[test]
fn a_list_with_only_a_serial_works_and_may_use_the_low_memory_that_is_free() -> Result<()> {
    assert_eq!(load_with_low_cheats(0xB_0000)?, [0x03E0_0008, 0x0C03_0000]);
    Ok(())
}

#[test]
fn a_cheat_that_needs_the_loaders_memory_stays_off_whole() -> Result<()> {
    assert_eq!(load_with_low_cheats(0xD_0000)?, [u32::from_le_bytes(*b".IRX"), 0]);
    Ok(())
}

#[test]
fn a_list_with_only_a_master_code_works() -> Result<()> {
    let elf = build_text(&format!("\"Test\"\n{}{CAR_AND_MONEY}", master_code(HOOK)))?;
    let mut emulator = tick_all(&with_loader(Console { elf, ..console(CAR_AND_MONEY)? })?)?;
    emulator.start_loader("host:LOADER.ELF")?;
    load(&mut emulator, 0xB_0000)
}

#[test]
fn a_list_with_neither_gets_a_warning_before_launch() -> Result<()> {
    let elf = build_text(&format!("\"Test\"\n{CAR_AND_MONEY}"))?;
    let mut emulator = tick_all(&with_loader(Console { elf, ..Console::default() })?)?;
    emulator.start_loader("host:LOADER.ELF")?;
    emulator.wait_for_text("cannot be recognised")
}
