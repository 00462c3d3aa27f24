//! The stand-in ROM is as strict as it claims.

use anyhow::Result;
use testbed::emulator::{Console, Emulator};
use testbed::mailbox::{REQUEST, probe::*};
use testbed::programs::test_program;

const USER_MODE: u32 = 0x10;

fn probe() -> Result<Emulator> {
    let mut emulator = Console { elf: test_program("probe")?, ..Console::default() }.start()?;
    emulator.wait_for_word(DONE, 1)?;
    Ok(emulator)
}

fn restart(emulator: &mut Emulator, request: u32) -> Result<()> {
    emulator.write(&[[DONE, 0], [REQUEST, request]])?;
    emulator.wait_for_word(DONE, 1)
}

fn fault(mut emulator: Emulator, request: u32) -> Result<String> {
    emulator.write(&[[REQUEST, request]])?;
    Ok(format!("{:#}", emulator.wait("a fault", |_| Ok(false)).expect_err("it ends in an error")))
}

#[test]
fn programs_get_only_what_a_console_gives_them() -> Result<()> {
    let mut emulator = probe()?;
    assert_eq!(emulator.read_words(MODES, 3)?, [USER_MODE; 3]);
    assert_eq!(emulator.read(PENDING_IN_HANDLER)? & 8, 0, "the line is acknowledged first");
    assert_eq!(emulator.read_words(PAD_SERVICE, 2)?, [0, 1]);
    assert_ne!(emulator.read(HANDLER_CALLS)?, 0);

    restart(&mut emulator, EXEC)?;
    assert_eq!(emulator.read(HANDLER_CALLS)?, 0, "ExecPS2 empties the handler lists");
    assert_eq!([emulator.read(STARTS)?, emulator.read(WIPED)?], [2, 1]);

    restart(&mut emulator, LOAD_EXEC)?;
    assert_eq!([emulator.read(STARTS)?, emulator.read(WIPED)?, emulator.read(SPARED)?], [1, 0, 1]);

    assert!(fault(emulator, CALL_UNKNOWN)?.contains("ROM FAULT: unknown system call 3"));
    Ok(())
}

#[test]
fn low_memory_is_unmapped() -> Result<()> {
    assert!(fault(probe()?, READ_LOW_MEMORY)?.contains("TLB Miss"));
    Ok(())
}

#[test]
fn the_most_urgent_thread_runs_and_equals_take_turns_only_when_asked() -> Result<()> {
    const TRACE_LENGTH: u32 = 0x0050_0000;
    let mut emulator = Console { elf: test_program("threads")?, ..Console::default() }.start()?;
    emulator.wait_for_word(DONE, 1)?;
    let length = emulator.read(TRACE_LENGTH)?;
    let letters = emulator.read_words(TRACE_LENGTH + 4, length)?;
    assert_eq!(String::from_iter(letters.into_iter().filter_map(char::from_u32)), "aubvce!wdz");
    Ok(())
}
