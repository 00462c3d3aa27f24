//! Learning which words are data.

use crate::cheat;
use crate::ram::SparseRam;
use ps2cheat_engine::{
    Memory, Plan, RAM_SIZE, RamImage, Review, Reviewed, Width, longest_data, plan,
};

const HEALTH: u32 = 0x30_0010;

/// The first of 20 corrections after which the word is taken for data.
fn learnt_after(plan: &mut Plan, neighbours: [u32; 2], is_in_a_row: bool) -> Option<usize> {
    let mut ram = SparseRam::with([(HEALTH - 8, neighbours[0]), (HEALTH + 4, neighbours[1])]);
    (1..=20).find(|_| {
        ram.set(HEALTH, 4, 5);
        let is_data = plan.runner().correct_run(&mut ram, 0..1, is_in_a_row);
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
    let mut ram = SparseRam::with([(HEALTH, 99)]);
    used.runner().undo(&mut ram, None);
    assert_eq!(ram.get(HEALTH, 4), 99);
    used.runner().rewind();
    assert_eq!(used, fresh);
}

#[test]
fn a_review_makes_the_store_and_keeps_only_what_still_changes_among_no_code() {
    let mut learnt = plan(&[cheat("20300010 00000063")]).unwrap();
    learnt_after(&mut learnt, [0, 0], true);
    let cases = [
        (5, 0, Review::Thorough, Reviewed::SameData),
        (99, 0, Review::Brief, Reviewed::NoData),
        (5, 0x03E0_0008, Review::Brief, Reviewed::SameData),
        (5, 0x03E0_0008, Review::Thorough, Reviewed::NoData),
    ];
    for (health, neighbour, depth, expected) in cases {
        let mut plan = learnt.clone();
        // A review stores even what is in place, for the sake of the caches.
        let mut bytes = vec![0; RAM_SIZE as usize];
        let mut ram = RamImage::new(&mut bytes).unwrap();
        ram.store(HEALTH, Width::Word, health);
        ram.store(HEALTH + 4, Width::Word, neighbour);
        assert_eq!(plan.runner().review(&mut ram, depth), expected);
        assert_eq!(ram.load(HEALTH, Width::Word), 99);
        if expected == Reviewed::NoData {
            assert_eq!(learnt_after(&mut plan, [0, 0], true), Some(1));
        }
    }
}

#[test]
fn the_longest_stretch_of_data_has_nothing_else_and_no_longer_rival() {
    const DATA: u32 = 1 << 31;
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let marks: Vec<_> = (0..rng.usize(..40)).map(|_| rng.u32(DATA / 2..)).collect();
        let found = &marks[longest_data(&marks)];
        let longest = marks.split(|&mark| mark < DATA).map(<[u32]>::len).max();
        assert!(found.iter().all(|&mark| mark >= DATA));
        assert_eq!(Some(found.len()), longest);
    }
}
