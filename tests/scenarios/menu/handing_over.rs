//! What the menu finds of a launcher's, and what it leaves for a game.

use anyhow::Result;
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console};
use testbed::mailbox::probe::{DONE, HOLDS_INTERRUPTS, LAUNCH_CARELESSLY, MENU_PATH};
use testbed::probe::RunningProbe;
use testbed::product::build_text;
use testbed::rom::ConsoleModel;

fn menu() -> Result<Vec<u8>> {
    build_text("\"Test /ID TEST_000.01\"\nMark\n20279000 00000001\n")
}

fn start_disc(probe: &mut RunningProbe) -> Result<()> {
    probe.emulator.open_game("Test")?;
    probe.emulator.press(Buttons::START)?;
    probe.emulator.wait_for_word(DONE, 1)
}

#[test]
fn a_game_finds_the_iop_as_the_kernels_loader_leaves_it() -> Result<()> {
    for (model, argument) in
        [(ConsoleModel::Usual, "rom0:UDNL rom0:EELOADCNF"), (ConsoleModel::First, "")]
    {
        let console = Console { model, ..Console::new(menu()?, TestDisc::booting("probe")?) };
        let mut probe = RunningProbe { emulator: console.start()? };
        start_disc(&mut probe)?;
        let found =
            [probe.finding("the IOP's boot flag is left set")?, probe.last_reboot_argument()?];
        assert_eq!(found, ["false", argument]);
    }
    Ok(())
}

#[test]
fn interrupts_that_a_launcher_leaves_unmasked_reach_neither_the_menu_nor_the_game() -> Result<()> {
    for (model, holds_interrupts) in [(ConsoleModel::Usual, 0), (ConsoleModel::First, 1)] {
        let console =
            Console { model, disc: Some(TestDisc::booting("probe")?), ..Console::default() };
        let mut probe = RunningProbe::start("probe", console.with_file(MENU_PATH, menu()?))?;
        probe.emulator.write(&[[HOLDS_INTERRUPTS, holds_interrupts]])?;
        probe.request(LAUNCH_CARELESSLY)?;
        start_disc(&mut probe)?;
        assert_eq!(probe.finding("unmasked lines and channels")?, "[1002, 0]");
        assert_eq!(probe.finding("interrupts are allowed")?, "true");
    }
    Ok(())
}
