//! Tests that no line can express hold just when they should.

use fastrand::Rng;
use ps2cheat_engine::guards::{Part, assemble};
use ps2cheat_engine::{
    Comparison::*, Conditions, Line, Memory, RAM_SIZE, RamImage, Test, Width, plan,
};

#[test]
fn words_and_odd_halfwords_are_compared_in_halves() {
    const RESULT: u32 = 0x30_0100;
    let mut rng = Rng::with_seed(1);
    let mut bytes = vec![0; RAM_SIZE as usize];
    for _ in 0..4000 {
        let (address, width) =
            if rng.bool() { (0x30_0001, Width::Half) } else { (0x30_0000, Width::Word) };
        let mut number =
            || u32::from_le_bytes([(); 4].map(|()| [0, 0, 1, 0xFF][rng.usize(..4)])) & width.mask();
        let held = number();
        let value = number();
        let (comparison, holds) = [
            (Equal, held == value),
            (Unequal, held != value),
            (Less, held < value),
            (Greater, held > value),
            (Nand, held & value == 0),
            (And, held & value != 0),
            (Nor, held | value == 0),
            (Or, held | value != 0),
        ][rng.usize(..8)];
        let test = Test { address, width, comparison, value };
        let store = Part::Lines(vec![Line::store(RESULT, Width::Byte, 1)]);
        let lines = assemble(vec![(0, Part::Guard { test, end: 2 }), (1, store)], 2).unwrap();
        bytes[address as usize..][..4].copy_from_slice(&held.to_le_bytes());
        bytes[RESULT as usize] = 0;
        let mut memory = RamImage::new(&mut bytes).unwrap();
        plan(&[lines.into()]).unwrap().runner().pass(&mut memory, &Conditions::default());
        assert_eq!(memory.load(RESULT, Width::Byte) == 1, holds, "{test:X?} on {held:X}");
    }
}
