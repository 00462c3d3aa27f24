//! What the test games show.

use ps2cheat_sys::gs::{FrameBuffers, Sprite};

/// Shows each word in seven-segment hex.
pub fn draw(screen: &mut FrameBuffers, words: [u32; 2]) {
    const DIGITS: [u8; 16] = [
        0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79,
        0x71,
    ];
    const SEGMENTS: [[i32; 4]; 7] = [
        [0, 0, 44, 8],
        [36, 0, 8, 44],
        [36, 36, 8, 44],
        [0, 72, 44, 8],
        [0, 36, 8, 44],
        [0, 0, 8, 44],
        [0, 36, 44, 8],
    ];
    let mut fill =
        |position, size, colour| screen.draw(Sprite { position, size, colour, mask: None });
    fill([0, 0], [640, 448], [16, 64, 56, 255]);
    for (word, top) in words.into_iter().zip([100, 260]) {
        for (place, left) in (0..8).rev().zip((88..).step_by(60)) {
            let lit = DIGITS[(word >> (4 * place) & 15) as usize];
            for (_, [x, y, w, h]) in (0..).zip(SEGMENTS).filter(|(bit, _)| lit >> bit & 1 != 0) {
                fill([left + x, top + y], [w, h], [240, 240, 200, 255]);
            }
        }
    }
}
