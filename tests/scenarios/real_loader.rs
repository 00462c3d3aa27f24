//! The retail-like game, started from USB by OPL and by NHDDL with neutrino. `PCSX2-testing.md`
//! says what these need.

use anyhow::{Result, ensure};
use testbed::emulator::Buttons;
use testbed::product::{build_text, build_with};
use testbed::real_loader::{Installation, RealLoader, start_the_game};
use testbed::retail::*;

const SWITCH_FOR_ALL: Buttons = Buttons::L1.union(Buttons::SELECT).union(Buttons::CIRCLE);
/// The first line of a list for the test game.
const WITH_SERIAL: &str = "\"Harbour Run /ID TEST_000.01\"\n";
const WITHOUT_SERIAL: &str = "\"Harbour Run\"\n";

/// A game of Cheat Device's list. It has no serial, so only its master code identifies it.
const TITLE: &str = "Kinetica";
const MASTER_CODE: [u32; 2] = [0x901A_CF94, 0x0C07_076B];
/// One of its cheats puts a number of laps in the instruction at this address.
const LAPS: u32 = 0x0012_B138;
const NO_LAPS: u32 = 0x2406_0000;
/// A second list for it, by which the game counts passes.
const MONEY: &str = "\"Counting\"\nMoney\n30400000 00276000\n00000001 00000000\n";

/// There is no free driver for libpad2, so the late generation has libpad here.
fn habits(generation: Generation) -> Habits {
    match generation {
        Generation::Late => Habits { pads: Pads::Libpad, ..Habits::of(generation) },
        _ => Habits::of(generation),
    }
}

/// Switches on every cheat of a `list` for "Harbour Run", and starts the game.
fn play_with_all(
    installation: Installation,
    release: &RetailRelease,
    list: &str,
) -> Result<RetailGame> {
    let loader = installation.loader();
    let mut emulator = installation.start(build_text(list)?, release)?;
    emulator.open_game("Harbour Run")?;
    emulator.switch_all()?;
    emulator.start_loader(loader.path())?;
    start_the_game(emulator)
}

/// A value is picked from a real list, holds in every frame, is switched off and on, and is changed
/// in the in-game menu.
fn main_job(loader: RealLoader, generation: Generation) -> Result<()> {
    let Some(installation) = Installation::of(loader)? else { return Ok(()) };
    let Some(stock) = testbed::shared("corpus/cheat-device/stock.txt") else { return Ok(()) };
    let money = tempfile::Builder::new().suffix(".txt").tempfile()?;
    std::fs::write(&money, MONEY)?;
    let options = ["--link", &format!("{TITLE}=Counting"), "--game", TITLE, "--fold"];
    let elf = build_with(&[&stock, money.path()], &options)?;
    let habits = Habits { car: LAPS, own_car: NO_LAPS + 3, ..habits(generation) };
    let release = RetailRelease { master_code: Some(MASTER_CODE), ..habits.into() };

    let mut emulator = installation.start(elf, &release)?;
    emulator.open_game(TITLE)?;
    emulator.turn_on_panel("For this game")?;
    emulator.choose("All Races Are")?;
    emulator.choose("5 Laps")?;
    emulator.choose("Money")?;
    emulator.screenshot(&format!("{loader:?}-{generation:?}-menu"))?;
    emulator.start_loader(loader.path())?;

    let mut game = start_the_game(emulator)?;
    game.wait_frames(120)?;
    let tally = game.tally()?;
    ensure!(tally.patched >= tally.frames, "not every frame from the first was patched: {tally:?}");
    game.expect_cheats(120)?;
    assert_eq!(game.latest()?.car, NO_LAPS + 5);

    game.tap(SWITCH_FOR_ALL)?;
    game.expect_no_cheats(20)?;
    game.tap(SWITCH_FOR_ALL)?;
    game.expect_cheats(20)?;

    game.open_panel()?;
    game.move_in_panel("5 Laps")?;
    game.press_in_panel(&[Buttons::RIGHT])?;
    game.screenshot(&format!("{loader:?}-{generation:?}-panel"))?;
    game.close_panel()?;
    game.wait_frames(4)?;
    game.expect_cheats(20)?;
    assert_eq!(game.latest()?.car, NO_LAPS + 10);
    game.screenshot(&format!("{loader:?}-{generation:?}-game")).map(drop)
}

/// With no master code, a cheat runs at `free` and stays off at `taken`, and the game can still
/// reboot the IOP, for which the loader needs its memory.
fn low_memory(loader: RealLoader, taken: [u32; 2], free: u32) -> Result<()> {
    const MARK: u32 = 0x600D_C0DE;
    let Some(installation) = Installation::of(loader)? else { return Ok(()) };
    let mut list = format!("{WITH_SERIAL}{CAR_AND_MONEY}");
    for address in taken.into_iter().chain([free]) {
        list += &format!("At {address:X}\n2{address:07X} {MARK:08X}\n");
    }
    let habits = habits(Generation::Middle);
    let mut game = play_with_all(installation, &habits.into(), &list)?;
    game.adopt(Habits { ports: Ports::Reversed, ..habits })?;
    for address in taken {
        assert_ne!(game.read(address)?, MARK, "a cheat wrote to the loader's {address:X}");
    }
    assert_eq!(game.read(free)?, MARK);
    game.expect_cheats(120)
}

mod opl {
    use super::*;

    #[test]
    fn starts_an_early_game() -> Result<()> {
        main_job(RealLoader::Opl, Generation::Early)
    }

    #[test]
    fn starts_a_middle_game() -> Result<()> {
        main_job(RealLoader::Opl, Generation::Middle)
    }

    #[test]
    fn starts_a_late_game() -> Result<()> {
        main_job(RealLoader::Opl, Generation::Late)
    }

    #[test]
    fn keeps_its_low_memory() -> Result<()> {
        low_memory(RealLoader::Opl, [0x9_7000, 0xA_0000], 0xC_0000)
    }

    #[test]
    fn runs_its_own_cheats_beside_a_list_with_a_serial() -> Result<()> {
        both_sets_hold(WITH_SERIAL)
    }

    #[test]
    fn runs_its_own_cheats_beside_a_list_with_only_the_same_master_code() -> Result<()> {
        both_sets_hold(WITHOUT_SERIAL)
    }

    /// OPL redirects the master code's call to its own engine.
    fn both_sets_hold(heading: &str) -> Result<()> {
        const THEIR_ADDRESS: u32 = 0x0027_7000;
        const THEIR_WORD: u32 = 0x0000_600D;
        let Some(installation) = Installation::of(RealLoader::Opl)? else { return Ok(()) };
        let release = RetailRelease::from(habits(Generation::Middle));
        let master_code = release.master_code_cheat();
        let theirs = format!("{master_code}Theirs\n2{THEIR_ADDRESS:07X} {THEIR_WORD:08X}\n");
        let ours = format!("{heading}{master_code}{CAR_AND_MONEY}");
        let mut game = play_with_all(installation.with_opl_cheats(&theirs), &release, &ours)?;
        for _ in 0..10 {
            game.write(&[[THEIR_ADDRESS, 0]])?;
            game.wait_frames(2)?;
            assert_eq!(game.read(THEIR_ADDRESS)?, THEIR_WORD, "OPL's cheat does not hold");
        }
        game.expect_cheats(120)
    }
}

mod neutrino {
    use super::*;

    #[test]
    fn starts_an_early_game() -> Result<()> {
        main_job(RealLoader::Neutrino, Generation::Early)
    }

    #[test]
    fn starts_a_middle_game() -> Result<()> {
        main_job(RealLoader::Neutrino, Generation::Middle)
    }

    #[test]
    fn starts_a_late_game() -> Result<()> {
        main_job(RealLoader::Neutrino, Generation::Late)
    }

    /// It sums the 128 KiB from 0x95000, blank pages too, and stops if they have changed.
    #[test]
    fn keeps_its_low_memory() -> Result<()> {
        low_memory(RealLoader::Neutrino, [0xA_0000, 0xB_4FFC], 0xB_5000)
    }
}
