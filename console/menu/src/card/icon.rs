//! What the console's browser shows for the save folder: the logo on a cube.

use crate::draw::atlas::{LOGO, MASK};
use crate::draw::theme::{GOOD, NIGHT, SKY};
use alloc::vec::Vec;
use bytemuck::cast_slice;

const MODEL: &str = "ps2cheat.icn";
const TITLE: [&str; 2] = ["ps2cheat", "Choices"];
/// One, in the model's fixed point.
const ONE: i16 = 4096;
const TEXTURE_SIDE: usize = 128;

/// Each file's name and contents. `icon.sys` comes last, since it refers to the other.
pub fn files() -> [(&'static str, Vec<u8>); 2] {
    [(MODEL, model()), ("icon.sys", description())]
}

fn description() -> Vec<u8> {
    let mut bytes = b"PS2D".to_vec();
    bytes.extend(cast_slice(&[0, 2 * TITLE[0].len() as u16]));
    bytes.extend(cast_slice(&[0_u32, 0x60]));
    for corner in [SKY, SKY, NIGHT, NIGHT] {
        let [red, green, blue, _] = corner.0.map(u32::from);
        bytes.extend(cast_slice(&[red, green, blue, 0]));
    }
    let directions = [[0.5, 0.5, 0.5, 0.0], [0.0, -0.4, -0.1, 0.0], [-0.5, -0.5, 0.5, 0.0]];
    let lights = [0.4, 0.3, 0.2, 0.6].map(|level| [level, level, level, 0.0]);
    bytes.extend(cast_slice::<[f32; 4], u8>(&directions));
    bytes.extend(cast_slice::<[f32; 4], u8>(&lights));
    // The browser wants Shift JIS's full-width letters, which have their own row.
    let wide = |letter: u8| [0x82, letter + if letter.is_ascii_lowercase() { 0x20 } else { 0x1F }];
    let title: Vec<_> = TITLE.concat().bytes().flat_map(wide).collect();
    let name = MODEL.as_bytes();
    for (field, size) in [(&title[..], 68), (name, 64), (name, 64), (name, 64), (&[], 512)] {
        bytes.extend(field.iter().copied().chain(core::iter::repeat(0)).take(size));
    }
    bytes
}

fn model() -> Vec<u8> {
    const RUN_LENGTH_TEXTURE: u32 = 0x0F;
    const UNIT: u32 = 1.0_f32.to_bits();
    // Each face's outward, rightward and downward directions. Down is +y, and the floor is at 0.
    const FACES: [[[i16; 3]; 3]; 6] = [
        [[0, 0, -1], [1, 0, 0], [0, 1, 0]],
        [[1, 0, 0], [0, 0, 1], [0, 1, 0]],
        [[0, 0, 1], [-1, 0, 0], [0, 1, 0]],
        [[-1, 0, 0], [0, 0, -1], [0, 1, 0]],
        [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
        [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    ];
    const HALF: i16 = ONE + ONE / 4;
    let mut bytes = cast_slice(&[0x1_0000, 1, RUN_LENGTH_TEXTURE, UNIT, 36]).to_vec();
    for [out, right, down] in FACES {
        for [u, v] in [[0, 0], [1, 0], [0, 1], [0, 1], [1, 0], [1, 1]] {
            let along = |i: usize| HALF * (out[i] + (2 * u - 1) * right[i] + (2 * v - 1) * down[i]);
            bytes.extend(cast_slice(&[along(0), along(1) - HALF, along(2), 0]));
            bytes.extend(cast_slice(&[ONE * out[0], ONE * out[1], ONE * out[2], 0]));
            bytes.extend(cast_slice(&[ONE * u, ONE * v]));
            bytes.extend([0x80; 4]);
        }
    }
    // An animation of one frame, with one key that shows the only shape.
    bytes.extend(cast_slice(&[1, 1, UNIT, 0, 1, 0, 1, 0, UNIT]));
    let pixels: Vec<_> = (0..TEXTURE_SIDE * TEXTURE_SIDE).map(texel).collect();
    let runs = pixels.chunk_by(|a, b| a == b).flat_map(|run| [run.len() as u16, run[0]]);
    let runs: Vec<_> = runs.collect();
    bytes.extend((size_of_val(&runs[..]) as u32).to_le_bytes());
    bytes.extend(cast_slice(&runs));
    bytes
}

/// A pixel of the texture, with five bits for each colour.
fn texel(index: usize) -> u16 {
    let [u, v, side, _] = LOGO.0.map(|number| number as usize);
    let [x, y] = [index % TEXTURE_SIDE, index / TEXTURE_SIDE].map(|at| at * side / TEXTURE_SIDE);
    let colour = if MASK[(v + y) * 512 + u + x] < 128 { SKY } else { GOOD };
    let [red, green, blue, _] = colour.0.map(|level| u16::from(level >> 3));
    0x8000 | blue << 10 | green << 5 | red
}
