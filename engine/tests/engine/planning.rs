//! Planning never changes the result.

use crate::model::LineByLine;
use crate::ram::SparseRam;
use crate::random::Dice;
use fastrand::Rng;
use ps2cheat_engine::{
    Conditions, Line, PassOutcome, Programs, Selected, Switch, Switches, WRITABLE, plan,
};

fn agrees(cheats: &[Selected], dice: &mut Dice, seed: u64) {
    let mut plan = plan(cheats).unwrap();
    let mut expected = SparseRam::with(dice.memory().into_iter().map(Into::into));
    let mut actual = expected.clone();
    let mut model = LineByLine::default();
    for pass in 0..4 {
        let off = Switches(dice.rng.u8(..4));
        let absent = Programs::numbered(dice.rng.usize(..3));
        let conditions = Conditions { off, absent, ..Conditions::default() };
        if plan.runner().pass(&mut actual, &conditions) == PassOutcome::Idle {
            let before = plan.clone();
            assert_eq!(plan.runner().pass(&mut actual, &conditions), PassOutcome::Idle);
            assert_eq!((&actual, &plan), (&expected, &before), "seed {seed}: it was not idle");
        }
        model.pass(cheats, &conditions, &mut expected);
        assert_eq!(actual, expected, "seed {seed}, pass {pass}: {cheats:08X?}");
        // The game changes some values between passes.
        for [address, word] in dice.memory().into_iter().filter(|_| dice.rng.u8(..6) == 0) {
            actual.set(address, 4, word);
            expected.set(address, 4, word);
        }
    }
}

#[test]
fn a_plan_leaves_the_same_memory_as_its_lines() {
    for seed in 0..4000 {
        // At the bottom of memory, negative offsets lead out of it.
        let base = if seed % 2 == 0 { 0x40_0000 } else { WRITABLE.start };
        let mut dice = Dice { rng: Rng::with_seed(seed), base, portable: false };
        let mut cheats: Vec<Selected> = (0..1 + seed % 7).map(|_| dice.cheat().into()).collect();
        for cheat in &mut cheats {
            cheat.switch = Switch::new(dice.rng.usize(..32));
            if seed % 5 < 2 {
                cheat.program = Some(Programs::numbered(dice.rng.usize(..2)));
            }
        }
        if seed % 3 == 0 {
            cheats[0].covers = dice.rng.usize(..cheats.len());
        }
        agrees(&cheats, &mut dice, seed);
    }
}

#[test]
fn so_does_a_plan_of_many_stores_through_one_pointer() {
    for seed in 0..2000 {
        let base = [0x40_0000, WRITABLE.start, WRITABLE.end - 0x100][seed as usize % 3];
        let mut dice = Dice { rng: Rng::with_seed(seed), base, portable: false };
        let reach = if seed % 4 == 0 { 0x100 } else { 0x18 };
        let mut store = |_| {
            let rng = &mut dice.rng;
            let width = if seed % 5 == 0 { rng.u32(..3) } else { seed as u32 / 3 % 3 };
            let offset = rng.i32(-8..reach) & if rng.u8(..20) == 0 { -1 } else { -1 << width };
            let head = Line::new(0x6000_0000 | base, base + 4 * rng.u32(..4));
            vec![head, Line::new(width << 16 | 1, offset.cast_unsigned())].into()
        };
        let cheats: Vec<_> = (0..2 + seed % 9).map(&mut store).collect();
        agrees(&cheats, &mut dice, seed);
    }
}

/// [`SparseRam`] fails on any access outside the game's memory.
#[test]
fn no_line_at_all_reaches_outside_the_games_memory() {
    let mut rng = Rng::with_seed(1);
    let edges = [0, 0x8_0000, WRITABLE.start, WRITABLE.end, 0x1000_0000];
    let word = |rng: &mut Rng| {
        let near = edges[rng.usize(..edges.len())].wrapping_add_signed(rng.i32(-8..8));
        (rng.u32(..16) << 28).wrapping_add(if rng.u8(..4) == 0 { rng.u32(..4) << 16 } else { near })
    };
    let mut usable = 0;
    for _ in 0..100_000 {
        let lines: Vec<_> = (0..2).map(|_| Line::new(word(&mut rng), word(&mut rng))).collect();
        if let Ok(mut plan) = plan(&[lines.into()]) {
            let near = [WRITABLE.start, WRITABLE.start + 4, WRITABLE.end - 8, WRITABLE.end - 4];
            SparseRam::with(near.map(|address| (address, word(&mut rng)))).pass(&mut plan);
            usable += 1;
        }
    }
    assert!(usable > 500, "{usable}");
}
