//! Folders of small disc images, for timing `--against`.

use anyhow::{Context, Result};
use ps2cheat_list::Serial;
use std::fs;
use std::path::Path;
use testbed::disc::{TestDisc, elf};
use testbed::output;
use testbed::product::optimised_ps2cheat;

const BASE: u32 = 0x10_0000;
const PROGRAM_SIZE: usize = 4 << 20;

fn write_disc(path: &Path, boot_file: &str, program: Vec<u8>) -> Result<()> {
    let settings = format!("BOOT2 = cdrom0:\\{boot_file};1\r\n");
    let disc = TestDisc::ps1().with("SYSTEM.CNF", settings);
    fs::create_dir_all(path.parent().context("a disc has a folder")?)?;
    Ok(fs::write(path, disc.with(boot_file, elf(BASE, &[(BASE, program)])).image()?)?)
}

/// Fills `folder` with `count` discs that have the serials and the master codes of every fifth game in `lists`.
pub fn of_real_games(folder: &Path, lists: &Path, count: usize) -> Result<()> {
    let mut command = std::process::Command::new(optimised_ps2cheat()?);
    let games: Vec<serde_json::Value> =
        serde_json::from_str(&output(command.arg("list").arg(lists).arg("--json"))?)?;
    let facts = games.iter().step_by(5).filter_map(|game| {
        let (first, second) = game["hooks"][0].as_str()?.split_once(' ')?;
        let [address, word] = [first, second].map(|digits| u32::from_str_radix(digits, 16).ok());
        let offset = (address? & 0x0FFF_FFFF).checked_sub(BASE)? as usize;
        Some((Serial::parse(game["serial"].as_str()?)?, offset, word?))
            .filter(|_| offset < PROGRAM_SIZE)
    });
    for (serial, offset, word) in facts.take(count) {
        let mut program = vec![0; PROGRAM_SIZE];
        program[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
        write_disc(&folder.join(format!("{serial}.iso")), &serial.file_name(), program)?;
    }
    Ok(())
}

/// Fills `folder` with `count` discs that are all called `title`.
pub fn of_one_title(folder: &Path, title: &str, count: u32) -> Result<()> {
    for number in 0..count {
        let boot_file = format!("SLUS_{}.{:02}", 200 + number / 100, number % 100);
        write_disc(
            &folder.join(format!("{number}/{title}.iso")),
            &boot_file,
            number.to_le_bytes().into(),
        )?;
    }
    Ok(())
}
