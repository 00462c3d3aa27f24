//! What the game finds as it starts.

use super::*;

const RICH: u32 = 0x0010_0000;
/// A code that runs in every pass, and one that runs once.
const CHEATS: &str = "Car\n20275FB4 24040084\nStart Rich\nA0276000 00100000\n";

fn start(release: &RetailRelease) -> Result<StartUp> {
    RetailGame::start(&fast(release.console(CHEATS)?), Emulator::switch_all)?.start_up()
}

fn expect_patched(found: CarAndMoney) -> Result<()> {
    ensure!(found == CarAndMoney { car: STINGER, money: RICH }, "the game found {found:08X?}");
    Ok(())
}

#[test]
fn patches_are_in_place_before_the_constructors() -> Result<()> {
    let mut findings = FailedCases::default();
    let games = [
        (Generation::Early, YesOrNo::No),
        (Generation::Middle, YesOrNo::Yes),
        (Generation::Late, YesOrNo::No),
    ];
    for (generation, video_first) in games {
        let found = start(&Habits { video_first, ..Habits::of(generation) }.into())?;
        let moments = [
            ("its constructors", found.at_constructors),
            ("its first RPC", found.at_first_rpc),
            ("SetGsCrt", found.at_video),
        ];
        for (moment, sighting) in moments {
            findings.note(format!("{generation:?}, at {moment}"), expect_patched(sighting));
        }
    }
    findings.verdict()
}

/// Until it talks to the IOP, so small a program may be an unpacker.
#[test]
fn a_small_game_has_them_by_its_first_rpc() -> Result<()> {
    let found = start(&RetailRelease { program: SMALL, ..Generation::Middle.into() })?;
    expect_patched(found.at_first_rpc).context("at its first RPC")?;
    expect_patched(found.at_video).context("at SetGsCrt")
}

/// It clears the flag of a finished reboot only after its wait, so the menu must not leave that set.
#[test]
fn an_early_game_waits_for_its_iop_to_reboot() -> Result<()> {
    let lines = start(&Generation::Early.into())?.reboot_lines;
    ensure!(lines > REBOOT_LINES, "its wait ended after {lines} scan lines");
    Ok(())
}
