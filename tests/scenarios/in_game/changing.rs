//! Changing cheats during play.

use anyhow::Result;
use testbed::emulator::Buttons;
use testbed::mailbox::scene::*;
use testbed::mailbox::*;
use testbed::scene::{Scene, console};

const CHEATS: &str = "[Car]\n82=Dockside Van\n83=Ferry Taxi\n84=Stinger\n85=Container Truck\n86=Estate\n\
    87=Coastguard\n88=Tug (Boat)\n\nSpawn a Car\n20275FB4 2404$Car\nInfinite Boost\n2027B000 00000064\n";

#[test]
fn thin() -> Result<()> {
    let mut scene = Scene::start(&console(CHEATS)?, |emulator| {
        emulator.choose("Spawn a Car")?;
        emulator.choose("Stinger")
    })?;
    scene.play(Video::Ntsc, Habit::Plain)?;
    scene.open_panel()?;
    println!("{}", scene.panel()?);
    scene.screenshot("panel")?;
    scene.press_in_panel(&[Buttons::RIGHT])?;
    scene.close_panel()?;
    scene.wait_frames(2)?;
    assert_eq!(scene.read(CAR_SEEN)?, 0x2404_0085);
    println!("{}", scene.compare_with_unpaused()?);
    Ok(())
}
