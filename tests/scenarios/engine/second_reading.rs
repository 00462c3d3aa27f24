//! The engine on a kernel that does the other thing wherever the descriptions of Sony's differ.

use super::*;
use testbed::emulator::Buttons;
use testbed::rom::KernelReading;

#[test]
fn cheats_apply_in_a_game_that_polls_and_in_one_with_handlers_from_disc_and_loader() -> Result<()> {
    let console =
        Console { reading: KernelReading::Second, ..with_loader(console(CAR_AND_MONEY)?)? };
    let mut emulator = tick_all(&console)?;
    emulator.press(Buttons::START)?;
    emulator.wait_for_game()?;
    assert_applied(&mut emulator)?;
    ask(&mut emulator, request::ADD_HANDLERS)?;
    assert_applied(&mut emulator)?;

    emulator.write(&[[REQUEST, request::MENU]])?;
    emulator.open_game("Test")?;
    emulator.switch_all()?;
    emulator.start_loader("host:LOADER.ELF")?;
    load_game(&mut emulator, 1)?;
    assert_applied(&mut emulator)
}
