//! Discs and drives at their strictest.

use super::*;
use testbed::disc::BOOT_FILE;

/// The list has a master code, so the menu reads the program's file as well as booting it.
fn console() -> Result<Console> {
    let release = RetailRelease::from(Habits {
        waiting: Waiting::Callback,
        ..Habits::of(Generation::Middle)
    });
    Ok(fast(release.console(&(release.master_code_cheat() + CAR_AND_MONEY))?))
}

#[test]
fn the_game_starts_from_a_drive_that_reads_only_whole_sectors() -> Result<()> {
    let console = console()?.with_file("host:drive.whole", "");
    RetailGame::start(&console, Emulator::switch_all)?.expect_cheats(20)
}

/// The drive finds no file by a path that lacks it.
#[test]
fn the_game_starts_by_a_boot_path_with_no_backslash() -> Result<()> {
    let mut console = console()?;
    let settings = format!("BOOT2 = cdrom0:{BOOT_FILE};1\r\nVER = 1.00\r\n");
    console.disc = console.disc.map(|disc| disc.with("SYSTEM.CNF", settings));
    RetailGame::start(&console, Emulator::switch_all)?.expect_cheats(20)
}
