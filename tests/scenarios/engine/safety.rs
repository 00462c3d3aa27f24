//! What the engine must leave alone.

use super::{master_code, tick_all, wait_frames};
use anyhow::Result;
use ps2cheat_abi::map::{CORE, PAGE, PAGE_END};
use ps2cheat_abi::resident::Mode;
use ps2cheat_engine::{Line, Selected, plan};
use testbed::disc::TestDisc;
use testbed::emulator::{Buttons, Console, Cpu};
use testbed::mailbox::registers::{CHANGED, FLAG, HOOK};
use testbed::rig::Rig;

#[test]
fn a_bad_pointer_skips_its_code_and_reaches_nothing() -> Result<()> {
    const TABLE: u32 = 0x40_0000;
    const GOOD: u32 = 0x41_0000;
    const MARK: u32 = 0x5EED_1E55;
    let kernel = [0x100, 0x8000_0100, 0xA000_0100, 0x7_FFFC, CORE, PAGE, 0x2008_0000, 0x8_1FFC];
    let hardware = [0x1000_F010, 0x1200_0000, 0x7000_0000, 0xB000_F010, 0xBC00_0000, 0xBFC0_0000];
    let nowhere = [0, 0x200_0000, 0x2200_0000, 0x4040_0000, 0xFFFF_8000, u32::MAX];
    let pointers = [&kernel[..], &hardware, &nowhere].concat();
    let through = |place: u32, offsets: &[u32]| {
        let head = [0x6000_0000 | place, MARK, 0x2_0000 | offsets.len() as u32];
        let words = [&head, offsets, &[0]].concat();
        Selected::from(
            words.as_chunks().0.iter().map(|&[a, b]| Line::new(a, b)).collect::<Vec<_>>(),
        )
    };
    let table: Vec<_> = (TABLE..).step_by(4).zip(pointers).map(<[u32; 2]>::from).collect();
    let mut cheats: Vec<_> =
        table.iter().flat_map(|&[at, _]| [through(at, &[0]), through(at, &[0, 0])]).collect();
    cheats.extend([[6], [GOOD.wrapping_neg()], [12]].map(|offset| through(GOOD, &offset)));

    // The interpreter raises the exceptions that the recompiler only logs.
    let mut rig = Rig::start(Cpu::InterpreterWithCache)?;
    rig.load(&plan(&cheats)?)?;
    rig.0.write(&[&table[..], &[[GOOD, GOOD]]].concat())?;
    rig.run(8)?;
    assert_eq!(rig.0.read_words(GOOD, 4)?, [GOOD, 0, 0, MARK]);
    let vectors = rig.0.read_words(0, 0x400)?;
    let ours = [rig.0.read_words(CORE, 0x400)?, rig.0.read_words(PAGE - 4, PAGE_END / 64)?];
    assert!(![vectors, ours.concat()].concat().contains(&MARK));
    Ok(())
}

#[test]
fn no_bit_of_any_register_changes() -> Result<()> {
    let cheats = format!(
        "{}Everything\n2{FLAG:07X} 00000001\n30000001 00278000\n40278100 01200001\n\
         00000001 00000001\n50278000 00000021\n00278801 00000000\n20278004 00278900\n60278004 00000001\n\
         00020001 00000000\nD0278000 00700000\n70278008 00400001\n",
        master_code(HOOK)
    );
    let console = super::console(&cheats)?;
    let console = Console { disc: Some(TestDisc::booting("registers")?), ..console };
    for mode in [Mode::Automatic, Mode::Vsync, Mode::Hook] {
        let mut emulator = tick_all(&console)?;
        emulator.set_mode(mode)?;
        emulator.press(Buttons::START)?;
        emulator.wait_for_game()?;
        // Each of the game's rounds lasts until a pass.
        wait_frames(&mut emulator, 20)?;
        assert_eq!(emulator.read(HOOK[0])? != HOOK[1], mode == Mode::Hook);
        assert_eq!(emulator.read(CHANGED)?, 0, "{mode:?}");
        assert_eq!(emulator.read(0x27_8900)?, 1);
    }
    Ok(())
}
