//! The cipher of Action Replay and GameShark 1 and 2, which MAX applies to the codes inside its own.

use crate::dialect::{Dialect, to_raw};
use alloc::vec::Vec;
use ps2cheat_engine::Line;

/// The first word of a line whose second is a new key.
pub const KEY_CHANGE: u32 = 0xDEAD_FACE;

/// The device's constants: four bytes for each seed.
const SEEDS: [u32; 32] = [
    0x0000_0000,
    0x1FAE_E325,
    0x9BF3_A26D,
    0x697B_454F,
    0xA512_40C5,
    0x80C9_E0CA,
    0x9083_0904,
    0xB2F0_EA39,
    0xD7A9_423A,
    0x4457_657D,
    0xEC50_1C0D,
    0x7508_C1F1,
    0x3B04_EB43,
    0x6281_B005,
    0x0C02_6971,
    0xA321_1466,
    0xA696_0182,
    0xE409_D231,
    0x1F0F_8E21,
    0x4C90_FBD8,
    0x05C3_FAFE,
    0xE462_864D,
    0x4427_09C2,
    0x6E21_95C8,
    0xD93B_1BCC,
    0x5B22_6109,
    0x344E_14A0,
    0xE688_0E06,
    0x08F5_9949,
    0x31C5_21D5,
    0x9175_ECF1,
    0x7291_4083,
];

/// A method and a seed for a line's first word, then the same for its second.
#[derive(Clone, Copy)]
pub struct ActionReplayKey(pub u32);

impl ActionReplayKey {
    /// The only key of version 1, in which later versions write their key lines.
    pub const FIRST: Self = Self(0x0510_0518);
    /// The key that most lists for version 2 set, and that MAX starts with.
    pub const COMMON: Self = Self(0x0403_0209);
    /// The bits that a key can have: methods go up to 7, and seeds to 31.
    const BITS: u32 = 0x071F_071F;

    pub fn decipher(self, [first, second]: [u32; 2]) -> [u32; 2] {
        let [a, b, c, d] = self.0.to_be_bytes();
        [word(first, a, b.into()), word(second, c, d.into())]
    }
}

/// A device that is reading a list.
pub struct Device {
    key: ActionReplayKey,
    has_seen_key: bool,
}

impl Device {
    pub fn new(key: ActionReplayKey) -> Self {
        Self { key, has_seen_key: false }
    }

    /// The raw lines of a cheat, and whether the list has had a key line.
    pub fn read(&mut self, written: &[Line]) -> Option<(Vec<Option<Line>>, bool)> {
        let mut lines = Vec::with_capacity(written.len());
        for line in written {
            let words = [line.first, line.second];
            match (ActionReplayKey::FIRST.decipher(words), self.key.decipher(words)) {
                ([KEY_CHANGE, key], _) | (_, [KEY_CHANGE, key])
                    if key & !ActionReplayKey::BITS == 0 =>
                {
                    *self = Self { key: ActionReplayKey(key), has_seen_key: true };
                    lines.push(None);
                }
                (_, [first, second]) => lines.push(Some(Line::new(first, second))),
            }
        }
        Some((to_raw(Dialect::ActionReplay, lines)?, self.has_seen_key))
    }
}

fn word(word: u32, method: u8, seed: usize) -> u32 {
    let constant = |seed: usize, which: usize| SEEDS[seed % 32].to_be_bytes()[which % 4];
    let bytes = word.to_be_bytes();
    u32::from_be_bytes(core::array::from_fn(|place| {
        let byte = bytes[place];
        let k = |which| constant(seed, which);
        match method {
            0 => byte ^ k(place),
            7 if seed.is_multiple_of(2) => !byte,
            1 | 7 => byte.rotate_left(4) ^ k([0, 2, 3, 1][place]),
            2 => byte.wrapping_add(k(place)),
            3 => byte.wrapping_sub(k(3 - place)),
            4 => (byte ^ k([0, 3, 1, 2][place])).wrapping_add(k([0, 3, 1, 2][place])),
            5 => byte.wrapping_sub(k(place + 1)) ^ k(place),
            6 if place.is_multiple_of(2) => byte.wrapping_add(constant(seed + place, place)),
            6 => byte.wrapping_sub(constant(seed + place, place)),
            _ => byte,
        }
    }))
}
