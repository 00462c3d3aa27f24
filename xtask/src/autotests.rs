//! Other people's programs on the stand-in ROM: a folder of ELFs, each beside the `.expected` output of
//! a real console, as ps2autotests has them.

use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use testbed::disc::{BOOT_FILE, TestDisc};
use testbed::emulator::{Buttons, Console, Emulator};
use testbed::product::build_text;

const FIRST_LINE: &str = "-- TEST BEGIN";
const LAST_LINE: &str = "-- TEST END";
/// Where the cheat writes: above any of those programs, and below its stack.
const HELD: u32 = 0x01A0_0000;
const VALUE: u32 = 0x1234_5678;

/// Runs each program below `folder`, and says how many print what the console did. If `as_game`, each is
/// started from the menu, and must also have a cheat held.
pub fn run(folder: &Path, as_game: bool) -> Result<()> {
    let mut programs = Vec::new();
    find_programs(folder, &mut programs)?;
    programs.sort();
    let mut matching = 0;
    for program in &programs {
        let name = program.strip_prefix(folder)?.display();
        match check(program, as_game) {
            Ok(()) => {
                matching += 1;
                println!("{name}: matches");
            }
            Err(error) => println!("{name}: {}", format!("{error:#}").lines().next().unwrap_or("")),
        }
    }
    println!("{matching} of {} match", programs.len());
    Ok(())
}

fn find_programs(folder: &Path, programs: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_programs(&path, programs)?;
        } else if path.extension().is_some_and(|suffix| suffix == "elf") {
            programs.push(path);
        }
    }
    Ok(())
}

fn check(program: &Path, as_game: bool) -> Result<()> {
    let elf = fs::read(program)?;
    let mut emulator = if as_game {
        start_as_game(elf)?
    } else {
        Console { elf, ..Console::default() }.start()?
    };
    emulator.wait("its last line", |e| Ok(e.log()?.contains(LAST_LINE)))?;
    if as_game {
        for _ in 0..3 {
            emulator.write(&[[HELD, 0]])?;
            emulator.wait_for_word(HELD, VALUE)?;
        }
    }
    let expected = fs::read_to_string(program.with_extension("expected"))?;
    let expected: Vec<_> =
        expected.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let log = emulator.log()?;
    let mut printed = printed_lines(&log);
    // PCSX2's own remarks come between the program's lines.
    let missing = expected.iter().find(|&&line| !printed.any(|found| found == line));
    ensure!(missing.is_none(), "differs from the console at {:?}", missing.unwrap_or(&""));
    Ok(())
}

fn start_as_game(elf: Vec<u8>) -> Result<Emulator> {
    let list = format!("\"Test /ID {BOOT_FILE}\"\nHold\n{:08X} {VALUE:08X}\n", 0x2000_0000 | HELD);
    let disc = TestDisc::booting("game")?.with(BOOT_FILE, staying(elf));
    let mut emulator = Console::new(build_text(&list)?, disc).start()?;
    emulator.choose("Hold")?;
    emulator.press(Buttons::START)?;
    Ok(emulator)
}

/// `elf` with a sleep in the place of each `Exit`, which would wipe memory and end the cheats.
fn staying(mut elf: Vec<u8>) -> Vec<u8> {
    /// `li $v1, 4` and `syscall`.
    const EXIT: [u8; 8] = [4, 0, 3, 0x24, 0xC, 0, 0, 0];
    const SLEEP_THREAD: u8 = 0x32;
    for offset in (0..elf.len()).step_by(4) {
        if elf[offset..].starts_with(&EXIT) {
            elf[offset] = SLEEP_THREAD;
        }
    }
    elf
}

/// The lines of PCSX2's log from the program's first on, without their times.
fn printed_lines(log: &str) -> impl Iterator<Item = &str> {
    let lines = log.lines().map(|line| line.split_once("] ").map_or(line, |(_, text)| text).trim());
    lines.skip_while(|&line| line != FIRST_LINE)
}
