//! Learning which words are data.

use crate::cheat;
use crate::ram::Ram;
use ps2cheat_engine::{Plan, plan};

const HEALTH: u32 = 0x30_0010;

/// The first of 20 corrections after which the word is taken for data.
fn learnt_after(plan: &mut Plan, neighbours: [u32; 2], is_in_a_row: bool) -> Option<usize> {
    let mut ram = Ram::with([(HEALTH - 8, neighbours[0]), (HEALTH + 4, neighbours[1])]);
    (1..=20).find(|_| {
        ram.set(HEALTH, 4, 5);
        let is_data = plan.runner().correct_run(&mut ram, 0, is_in_a_row);
        assert_eq!(ram.get(HEALTH, 4), 99);
        is_data
    })
}

#[test]
fn only_a_word_that_changes_in_every_pass_and_lies_among_no_code_is_data() {
    let fresh = plan(&[cheat("20300010 00000063")]).unwrap();
    let numbers = [100.0_f32.to_bits(), (-7_i32).cast_unsigned()];
    assert_eq!(learnt_after(&mut fresh.clone(), numbers, true), Some(8));
    assert_eq!(learnt_after(&mut fresh.clone(), numbers, false), None);
    assert_eq!(learnt_after(&mut fresh.clone(), [0x27BD_FFF0, 0x8C82_0010], true), None);
    assert_eq!(learnt_after(&mut fresh.clone(), [0, 0x03E0_0008], true), None);
}

#[test]
fn data_is_not_put_back_and_a_new_start_forgets_it() {
    let fresh = plan(&[cheat("20300010 00000063")]).unwrap();
    let mut used = fresh.clone();
    learnt_after(&mut used, [0, 0], true);
    let mut ram = Ram::with([(HEALTH, 99)]);
    used.runner().undo(&mut ram, None);
    assert_eq!(ram.get(HEALTH, 4), 99);
    used.runner().rewind();
    assert_eq!(used, fresh);
}
