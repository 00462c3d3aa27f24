//! What switching off puts back, and what a loader keeps off.

use crate::cheat;
use crate::ram::SparseRam;
use ps2cheat_engine::{Conditions, Selected, Switch, Switches, plan};

const CODE: u32 = 0x20_0000;
const INSTRUCTION: u32 = 0x2442_FFFF;

#[test]
fn patched_code_is_put_back_and_patched_again() {
    let cheats =
        ["20200000 00000000", "10200004 00000063", "A0200008 00000001", "7020000E 00300000"]
            .map(cheat);
    let original = SparseRam::with([0, 4, 8, 12].map(|offset| (CODE + offset, INSTRUCTION)));
    let mut plan = plan(&cheats).unwrap();
    let mut ram = original.clone();
    for _ in 0..2 {
        for _ in 0..3 {
            ram.pass(&mut plan);
        }
        assert_eq!(
            ram,
            SparseRam::with([(CODE + 4, 0x2442_0063), (CODE + 8, 1), (CODE + 12, 0xFFFF)])
        );
        plan.runner().undo(&mut ram, None);
        assert_eq!(ram, original);
    }
}

#[test]
fn code_that_is_loaded_late_is_put_back_too() {
    let mut plan = plan(&[cheat("20200000 24020001")]).unwrap();
    let mut ram = SparseRam::default();
    ram.pass(&mut plan);
    ram.set(CODE, 4, INSTRUCTION);
    ram.pass(&mut plan);
    plan.runner().undo(&mut ram, None);
    assert_eq!(ram.get(CODE, 4), INSTRUCTION);
}

#[test]
fn a_value_that_the_game_has_been_changing_is_not_rolled_back() {
    let mut plan = plan(&[cheat("20200000 00000064")]).unwrap();
    let mut ram = SparseRam::default();
    for health in [80, 97, 91] {
        ram.set(CODE, 4, health);
        ram.pass(&mut plan);
    }
    plan.runner().undo(&mut ram, None);
    assert_eq!(ram.get(CODE, 4), 100);
}

#[test]
fn an_injected_routine_stays_while_the_jump_to_it_goes() {
    for routine in [0xC_0000, 0x1F0_0000] {
        let address = 0x2000_0000 | routine;
        let jump = 0x0C00_0000 | routine >> 2;
        let lines =
            format!("{address:X} 24020001 / {:X} 03E00008 / 20200000 {jump:X}", address + 4);
        let mut plan = plan(&[cheat(&lines)]).unwrap();
        let mut ram = SparseRam::with([(CODE, INSTRUCTION)]);
        ram.pass(&mut plan);
        plan.runner().undo(&mut ram, None);
        let kept = [(CODE, INSTRUCTION), (routine, 0x2402_0001), (routine + 4, 0x03E0_0008)];
        assert_eq!(ram, SparseRam::with(kept));
    }
}

#[test]
fn a_switch_affects_only_its_own_cheat() {
    let switched = |n: usize| Selected {
        switch: Switch::new(n),
        ..cheat(&format!("{:X} 00000001", 0x2020_0000 + 4 * n))
    };
    let cheats: Vec<_> = (0..=Switch::COUNT).map(switched).collect();
    let words = |off| SparseRam::with((0..9).map(|n| (CODE + 4 * n, if n == off { 7 } else { 1 })));
    for n in 0..Switch::COUNT as u32 {
        let mut plan = plan(&cheats).unwrap();
        let mut ram = SparseRam::default();
        for word in 0..9 {
            ram.set(CODE + 4 * word, 4, 7);
        }
        ram.pass(&mut plan);
        let off = Switches(1 << n);
        plan.runner().undo(&mut ram, Some(off));
        assert_eq!(ram, words(n));
        plan.runner().pass(&mut ram, &Conditions { off, ..Conditions::default() });
        assert_eq!(ram, words(n));
    }
}

#[test]
fn a_cheat_that_needs_a_loaders_memory_stays_off_whole() {
    let lines = [
        "200C0000 03E00008 / 20200000 0C030000",
        "200F0000 00000001",
        "60200010 00000001 / 00020001 00000000",
    ];
    let cheats = lines.map(|lines| Selected { beside_loader: true, ..cheat(lines) });
    let mut plan = plan(&cheats).unwrap();
    let mut ram = SparseRam::with([(CODE + 16, 0x9_0000)]);
    let conditions = Conditions { taken: 0x8_4000..0xD_0000, ..Conditions::default() };
    plan.runner().pass(&mut ram, &conditions);
    assert_eq!(ram, SparseRam::with([(0xF_0000, 1), (CODE + 16, 0x9_0000)]));
    assert!(plan.runner().is_crowded_out(&conditions));
    let below = Conditions { taken: 0x8_4000..0xC_0000, ..conditions };
    assert!(!plan.runner().is_crowded_out(&below));
}
