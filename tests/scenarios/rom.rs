//! The stand-in ROM is as strict as it claims, in both its readings.

use anyhow::Result;
use testbed::emulator::Console;
use testbed::mailbox::probe::*;
use testbed::probe::RunningProbe;
use testbed::rom::{ConsoleModel, KernelReading};

/// A finding's name, and its value under the first and the second reading.
type RomFinding = (&'static str, [&'static str; 2]);

const READINGS: [KernelReading; 2] = [KernelReading::First, KernelReading::Second];

fn start(program: &str, reading: KernelReading) -> Result<RunningProbe> {
    RunningProbe::start(program, Console { reading, ..Console::default() })
}

fn assert_found(
    probe: &RunningProbe,
    reading: KernelReading,
    findings: &[RomFinding],
) -> Result<()> {
    for (name, values) in findings {
        assert_eq!(probe.finding(name)?, values[reading as usize], "{name}, {reading:?}");
    }
    Ok(())
}

const CALLS_AND_INTERRUPTS: &[RomFinding] = &[
    ("a search finds the table", ["true"; 2]),
    ("a positive call returns by its frame", ["true", "false"]),
    ("a positive call's stack, mode and number", ["[80018E70, 0, 20C]"; 2]),
    ("mode after a call", ["11"; 2]),
    ("a negative call returns by its frame", ["true", "false"]),
    ("a negative call's depth, mode and number", ["[10, 13, 20C]"; 2]),
    ("PollSema and SignalSema return to a hook", ["[true, false]"; 2]),
    ("PollSema and SignalSema keep scratch registers", ["[false, true]", "[false, false]"]),
    ("GetGsVParam, and GetCop0 of Config", ["[0, 73000]"; 2]),
    ("order of handlers", ["abs", "sab"]),
    ("a handler's stack, mode and pending line", ["[81FC0, 10, 0]"; 2]),
    ("the vsync flag is set once, with the GS's status", ["(1, true)"; 2]),
    ("ResetEE masks the vblank", ["true"; 2]),
    ("alarms that ring after a delay", ["ab"; 2]),
    ("and when the timer has gone round", ["c"; 2]),
    ("a program's own timer handler: line, mode, callback's mode", ["[C, 0, 10]"; 2]),
    ("pad service before and after its module", ["[false, true]"; 2]),
];

#[test]
fn calls_interrupts_and_alarms_are_no_kinder_than_a_consoles() -> Result<()> {
    for reading in READINGS {
        let mut probe = start("probe", reading)?;
        probe.ask(EXAMINE)?;
        assert_found(&probe, reading, CALLS_AND_INTERRUPTS)?;
        if reading == KernelReading::First {
            probe.ask(LATER_ALARM_CALLS)?;
            assert_eq!(probe.finding("alarms by the later calls")?, "bd");
            assert!(probe.fault(UNMASK_WITHOUT_HANDLER).contains("no handler: Line(3)"));
        } else {
            assert!(probe.fault(LATER_ALARM_CALLS).contains("unknown system call FC"));
        }
    }
    Ok(())
}

const AFTER_LOAD_EXEC: &[RomFinding] = &[
    ("mode at the start", ["11"; 2]),
    ("interrupts are allowed", ["true"; 2]),
    ("unmasked lines and channels", ["[1002, 0]"; 2]),
    ("status of thread 2, and result of polling semaphore 0", ["[0, FFFFFFFF]"; 2]),
    ("a library's timer handler and call remain", ["[false, true]"; 2]),
    ("marks in spared and in low memory", ["[1, 0]"; 2]),
    ("the IOP's boot flag is left set", ["false"; 2]),
    ("the EE's flags", ["10000"; 2]),
    ("arguments after the path", [r#"["-one", "two", ""]"#; 2]),
];

const AFTER_ANY_EXEC: &[RomFinding] = &[
    ("marks in spared and in low memory", ["[1, 1]"; 2]),
    ("$a0 is the entry, and $sp the caller's", ["[true, true]"; 2]),
    ("$a1 and $gp", ["[1111, 2222]", "[1111, 1111]"]),
];

const AFTER_EXEC: &[RomFinding] = &[
    ("unmasked lines and channels", ["[1002, 20]"; 2]),
    ("status of thread 2, and result of polling semaphore 0", ["[0, FFFFFFFF]"; 2]),
    ("a library's timer handler and call remain", ["[false, true]"; 2]),
];

const AFTER_EXEC_ON_THE_FIRST_ROM: &[RomFinding] = &[
    ("unmasked lines and channels", ["[100A, 24]"; 2]),
    ("status of thread 2, and result of polling semaphore 0", ["[10, 0]"; 2]),
    ("a library's timer handler and call remain", ["[true, true]"; 2]),
];

#[test]
fn programs_inherit_what_they_do_on_a_console() -> Result<()> {
    let consoles = [
        (ConsoleModel::Usual, KernelReading::First, "rom0:UDNL rom0:EELOADCNF", AFTER_EXEC),
        (ConsoleModel::First, KernelReading::Second, "", AFTER_EXEC_ON_THE_FIRST_ROM),
    ];
    for (model, reading, reboot_argument, after_exec) in consoles {
        let mut probe =
            RunningProbe::start("probe", Console { model, reading, ..Console::default() })?;
        probe.ask(LOAD_EXEC)?;
        assert_found(&probe, reading, AFTER_LOAD_EXEC)?;
        assert_eq!(probe.last_reboot_argument()?, reboot_argument);
        probe.ask(EXEC)?;
        assert_found(&probe, reading, &[AFTER_ANY_EXEC, after_exec].concat())?;
        probe.request(EXIT)?;
        probe.emulator.wait("the browser", |e| Ok(e.log()?.contains("The program has ended.")))?;
    }
    Ok(())
}

#[test]
fn low_memory_is_unmapped_and_an_unknown_call_is_a_fault() -> Result<()> {
    assert!(start("probe", KernelReading::First)?.fault(READ_LOW_MEMORY).contains("TLB Miss"));
    let fault = start("probe", KernelReading::First)?.fault(CALL_UNKNOWN);
    assert!(fault.contains("ROM FAULT: unknown system call 3"));
    Ok(())
}

const THREADS: &[RomFinding] = &[
    ("turns", ["aubvce!wdz"; 2]),
    ("waking a better thread", ["!tm"; 2]),
    ("waking it outside a handler", ["!mt"; 2]),
    ("waking an equal and rotating", ["!mt"; 2]),
    ("waking an equal and lowering oneself", ["!tm"; 2]),
    ("waking a worse thread and raising it", ["!mt", "!tm"]),
    // 0xC is `syscall`.
    ("a sleeper's state, the instruction before its place, and its stack", ["[4, C, 60A000]"; 2]),
];

#[test]
fn the_most_urgent_thread_runs_but_a_handler_seldom_changes_which() -> Result<()> {
    for reading in READINGS {
        assert_found(&start("threads", reading)?, reading, THREADS)?;
    }
    Ok(())
}
